import { card } from "../shell/card";
import { type Act, command, group, onOff, send, shortcut, slider, tiles, toggle, type Tool } from "../shell/controls";
import { MAX_SEED } from "../shell/engine";
import { hint, toasts } from "../shell/labels";
import { openPage } from "../shell/page";
import { CINEMA, MUTED, numberSetting, PAUSED, SLOW_MOTION, switchSetting, VOLUME } from "../shell/values";
import { fairFight, howItFights } from "./sumo/notes";
import { scoreboard } from "./sumo/score";
import { seedField } from "./sumo/seed";
import { Sim100 } from "./sumo/sim100";
import { collapser, follow, only, tapLeavesCinema, topBar, yielding } from "./sumo/staging";
import { runTally } from "./sumo/tally";

const TOOLS: Tool[] = [
  {
    name: "poke",
    label: "Poke",
    icon: "M9.5 15V8a1.5 1.5 0 0 1 3 0v4.5l4.3.8a2 2 0 0 1 1.7 2.2l-.6 4a2 2 0 0 1-2 1.7h-4.2a2 2 0 0 1-1.6-.8L6.3 15.7a1.3 1.3 0 0 1 1.9-1.7zM11 2v1.5M6 4l1.2 1.2M16 4l-1.2 1.2",
    hint: "Tap a wrestler to poke it. It won't change the round.",
  },
  {
    name: "shove",
    label: "Shove",
    icon: "M2.5 12h8M7.5 8.5L11 12l-3.5 3.5M15.5 6.3a6 6 0 1 1 0 11.4c-1-3.8-1-7.6 0-11.4z",
    hint: "Drag a wrestler to push it. Assisted rounds don't count.",
  },
  {
    name: "fling",
    label: "Fling",
    icon: "M17 3.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM3.5 19C4 13.5 6.5 10 10.5 8M8.5 20.5c.3-3.5 1.8-6.3 4.5-8.2",
    hint: "Grab a wrestler and throw it.",
  },
].map((tool) => ({ ...tool, isChosen: (state) => state.tool === tool.name }));

const sim = new Sim100();

const rematch: Act = (parts) => {
  sim.close(parts);
  parts.play.input("rematch");
};

const CARD = card("Ring", {
  header: [collapser(true)],
  front: [
    tiles(TOOLS),
    group(
      "commands",
      command("Rematch", rematch),
      command("Sim 100", (parts) => void sim.start(parts), "S"),
      command("Reset score", send("clear")),
      toggle(MUTED, { name: "plain", words: ["Mute", "Unmute"], key: "M" }),
    ),
  ],
  drawer: [
    only(
      () => sim.hasBest,
      command("Watch best bout", (parts) => sim.watchBest(parts), "B"),
    ),
    seedField,
    slider("Wobble", numberSetting("wobble")),
    slider("Ring size", numberSetting("ring"), { range: [1, 2], format: (radius) => radius.toFixed(2) }),
    slider("Sound", VOLUME),
    group(
      "switches",
      onOff("Show", switchSetting("show")),
      onOff("Auto rematch", switchSetting("auto")),
      onOff("Slow motion", SLOW_MOTION),
      onOff("X-ray", switchSetting("xray")),
      onOff("Cinema", CINEMA, "C"),
    ),
    toggle(PAUSED, { name: "strong", words: ["Pause", "Resume"], key: "Space" }),
  ],
});

const TOOL_HINT = hint((state) => TOOLS.find((tool) => tool.isChosen(state))?.hint, Infinity);

function whole(name: string, value: number, low: number, high: number): number {
  if (Number.isInteger(value) && value >= low && value <= high) return value;
  throw new RangeError(`${name} is ${value}: expected a whole number from ${low} to ${high}`);
}

openPage({
  name: "sumo",
  title: "Sumo Showdown",
  labels: [
    topBar,
    yielding(group("corner", TOOL_HINT, scoreboard)),
    group("notices", toasts),
    tapLeavesCinema,
    only((state) => state.phase === "winner", group("again", command("Rematch", rematch))),
    collapser(false),
    sim.control,
    shortcut("Enter", (parts) => (parts.play.engine.state().phase === "replay" ? send("skip") : rematch)(parts)),
    follow("cinema", ({ view }) => view.cinema),
    follow("calm", ({ view }) => view.reducedMotion.matches),
  ],
  panels: [group("side", CARD, group("notes", fairFight, howItFights))],
  orbit: { pitch: [-10, 45], zoom: [0.7, 1.8], byBackground: true, director: "director" },
  hasEffects: true,
  flags: (read) => ({ show: read.onOff("show") }),
  hook: (hands) => ({
    poke: (x, y) => (hands.input("tool poke"), hands.input("press", ...hands.point(x, y)), hands.input("release")),
    rematch: () => hands.input("rematch"),
    tally: async (matches = 100, seed = 1) =>
      runTally(hands.engine, {
        matches: whole("matches", matches, 1, 1e6),
        seed: whole("seed", seed, 0, MAX_SEED),
        ring: hands.engine.json("sumo_usual_ring"),
      }),
  }),
});
