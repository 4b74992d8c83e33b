import { card, playButtons } from "../shell/card";
import { command, group, onOff, pills, send, shortcut, slider, tiles, type Tool } from "../shell/controls";
import { counter, heading, hint, leaveCinema, status, toasts } from "../shell/labels";
import { mainButton } from "../shell/main-button";
import { openPage } from "../shell/page";
import { numberSetting, SLOW_MOTION, switchSetting } from "../shell/values";

const TOOLS: Tool[] = [
  {
    name: "hand",
    label: "Hand",
    icon: "M8 13.5V6a1.5 1.5 0 0 1 3 0v5V4a1.5 1.5 0 0 1 3 0v7V5.5a1.5 1.5 0 0 1 3 0V12V8.5a1.5 1.5 0 0 1 3 0V15c0 4-2.5 6.5-6.2 6.5-2.6 0-4.2-1-5.6-3L4.5 13a1.6 1.6 0 0 1 2.5-1.9z",
    hint: "Tap to poke. Drag to squish. Hold Pour.",
    isChosen: (state) => !state.biting,
  },
  {
    name: "bite",
    label: "Bite",
    icon: "M12.5 3.5a8.75 8.75 0 1 0 8.25 9.25 2.6 2.6 0 0 1-3.6-2.5 2.7 2.7 0 0 1-3-3.3 2.5 2.5 0 0 1-1.65-3.45zM7 12.5a5 5 0 0 0 3.5 4.3",
    hint: "Tap to bite. Ears first?",
    isChosen: (state) => Boolean(state.biting),
  },
];

const HANDFUL = "pour 25";

const CARD = card("Candy box", {
  header: playButtons("Space"),
  front: [
    tiles(TOOLS),
    mainButton({
      label: "Pour",
      key: "P",
      tap: HANDFUL,
      hold: "stream on",
      letGo: "stream off",
      level: { reading: "jar", label: "Jar" },
    }),
    group(
      "commands",
      command("Shake", send("shake"), "S"),
      command("Feed 10", send("feed 10"), "F"),
      command("Empty", send("empty"), "E"),
    ),
    shortcut("D", send("drop")),
  ],
  drawer: [
    slider("Firmness", numberSetting("firmness"), { note: "soft to firm" }),
    slider("Wobble", numberSetting("wobble"), { note: "calm to jiggly" }),
    pills("Colours", "colours", {
      rainbow: ["#e71d19", "#fd6c14", "#f0d010", "#1ea101", "#1f8dd7", "#701ca9"],
      pastel: ["#f7a8b8", "#fcc9a0", "#f8eaa0", "#b0e4b4", "#a6d4f2", "#cbb0ec"],
      sour: ["#7ed321", "#f5e31b", "#e0103c", "#7b2bb5"],
    }),
    group("switches", onOff("Sugar coating", switchSetting("sugar")), onOff("Slow motion", SLOW_MOTION)),
  ],
});

openPage({
  name: "bear",
  title: "Rainbow Jelly Bear",
  labels: [
    heading("One big bear. Two hundred small ones."),
    group(
      "notices",
      toasts,
      hint((state) => TOOLS.find((tool) => tool.isChosen(state))?.hint),
    ),
    group(
      "readout",
      status,
      counter((state) => `Bears: ${Number(state.smallBears)} · Fed: ${Number(state.fed)}`),
    ),
    leaveCinema,
  ],
  panels: [CARD],
  shiftTap: HANDFUL,
  orbit: { pitch: [-14, 32], zoom: [0.6, 1.3] },
  load: { setting: "cap", reading: "smallBears", values: [200, 140, 80] },
  hook: (hands) => ({
    poke: (x, y) => hands.input("poke", ...hands.point(x, y)),
    bite: (x, y) => hands.input("bite", ...hands.point(x, y)),
    pour: (count = 25) => hands.input("pour", count),
    feed: (count = 10) => hands.input("feed", count),
    shake: () => hands.input("shake"),
    drop: () => hands.input("drop"),
    empty: () => hands.input("empty"),
  }),
});
