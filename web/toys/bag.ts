import { card, playButtons } from "../shell/card";
import { command, group, onOff, pills, send, slider } from "../shell/controls";
import { counter, heading, hint, leaveCinema, status, toasts } from "../shell/labels";
import { mainButton } from "../shell/main-button";
import { openPage } from "../shell/page";
import type { Hands } from "../shell/toy";
import { numberSetting, SLOW_MOTION, switchSetting } from "../shell/values";

const MOST_BEARS = 48;
const HANDFUL = 4;
const FLAVOURS = { cherry: "#dc1428", orange: "#fd6c14", lemon: "#f0d010", lime: "#36b010", grape: "#8a2cc4" };

const CARD = card("The bag", {
  header: playButtons("P"),
  front: [
    mainButton({
      label: "Pour",
      key: "Space",
      tap: `pour ${HANDFUL}`,
      hold: "stream on",
      letGo: "stream off",
      level: { reading: "bag", label: "Bag" },
    }),
    group(
      "commands",
      command("One more", send("pour 1"), "1"),
      command("Pour all", send(`pour ${MOST_BEARS}`), "A"),
      command("Tidy up", send("fade 0.7"), "T"),
    ),
  ],
  drawer: [
    slider("Wobble", numberSetting("wobble"), { note: "calm to jiggly" }),
    slider("Firmness", numberSetting("firmness"), { note: "soft to firm" }),
    pills("Flavour", "colours", {
      ...Object.fromEntries(Object.entries(FLAVOURS).map(([name, colour]) => [name, [colour, colour]])),
      mixed: Object.values(FLAVOURS),
    }),
    group(
      "switches",
      onOff("Hops", switchSetting("hops")),
      onOff("Sugar grain", switchSetting("sugar")),
      onOff("Slow motion", SLOW_MOTION),
    ),
  ],
});

/** The toy's settings, to read and to assign to. */
function params(hands: Hands): object {
  const made = {};
  for (const name of Object.keys(hands.engine.panel().settings)) {
    Object.defineProperty(made, name, {
      enumerable: true,
      get: () => hands.engine.panel().settings[name],
      set: (to: string | number | boolean) => hands.input("set", name, to === true ? "on" : to === false ? "off" : to),
    });
  }
  return Object.seal(made);
}

const pourWith =
  (hands: Hands) =>
  (count = HANDFUL) =>
    hands.input("pour", count);

openPage({
  name: "bag",
  title: "Bag of Bears",
  labels: [
    heading("Forty-eight bears. Every one soft."),
    group(
      "notices",
      toasts,
      hint(() => "Pull a paw. Flick to throw. Pour more."),
    ),
    group(
      "readout",
      status,
      counter((state) => `Bears: ${Number(state.bears)} of ${MOST_BEARS}`),
    ),
    leaveCinema,
  ],
  panels: [CARD],
  orbit: { pitch: [-16, 40], zoom: [0.7, 2], byBackground: true },
  load: { setting: "cap", reading: "bears", values: [MOST_BEARS, 32, 16] },
  flags(read) {
    const wobble = read.number("wobble", 0, 100);
    return {
      bears: read.number("bears", 1, MOST_BEARS, true),
      wobble: wobble && wobble / 100,
      still: read.onOff("still"),
      flat: read.onOff("flat"),
    };
  },
  hook: (hands) => ({ pour: pourWith(hands) }),
  globals: (hands) => ({
    gummy: { pour: pourWith(hands), reset: () => hands.reset(), params: params(hands), frames: () => hands.frames() },
  }),
});
