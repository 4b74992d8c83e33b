// The control card, which is a bottom sheet on a narrow screen.
import { button, element, icon, mark, write } from "./dom";
import type { Panel, State } from "./engine";
import { ICONS } from "./icons";
import type { Parts } from "./parts";
import type { Pills, Slider, Tool } from "./toy";

const SLOW_MOTION = 0.25;

const percent = (share: number) => `${Math.round(share * 100)}%`;
const keycap = (key: string) => element("kbd", { "aria-hidden": "true" }, key.toUpperCase());

export function buildCard(parts: Parts): HTMLElement {
  const { toy, play } = parts;
  const commands = toy.commands.flatMap(({ label, key, line }) =>
    label ? [button({ class: "plain", "aria-keyshortcuts": key }, () => play.input(line), label, keycap(key))] : [],
  );
  return element(
    "aside",
    { class: "card", "aria-label": toy.card },
    heading(parts),
    element(
      "div",
      { class: "front" },
      element("div", { class: "tools" }, ...toy.tools.map((tool, index) => tile(parts, tool, String(index + 1)))),
      mainButton(parts),
      element("div", { class: "commands" }, ...commands),
    ),
    element(
      "div",
      { class: "drawer", id: "drawer" },
      ...toy.sliders.map((each) => slider(parts, each)),
      ...toy.pills.map((each) => pills(parts, each)),
      switches(parts),
      footer(parts),
    ),
  );
}

function heading(parts: Parts): HTMLElement {
  const { play, view, speaker } = parts;
  const toggle = (label: string, key: string, path: string, isOn: () => boolean, set: (on: boolean) => void) => {
    const attributes = { class: "round", "aria-label": label, "aria-keyshortcuts": key, title: `${label} (${key})` };
    const made = button(attributes, () => set(!isOn()), icon(path));
    parts.watch(() => mark(made, "aria-pressed", isOn()));
    return made;
  };
  const more = button(
    { class: "round more", "aria-label": "More controls", "aria-controls": "drawer", "aria-expanded": "false" },
    () => mark(more, "aria-expanded", document.body.classList.toggle("drawer-open")),
    icon(ICONS.more),
  );
  // prettier-ignore
  return element("header", {},
    element("h2", {}, parts.toy.card),
    toggle("Pause", "Space", ICONS.pause, () => play.paused, (on) => (play.paused = on)),
    toggle("Mute", "M", ICONS.mute, () => speaker.muted, (on) => (speaker.muted = on)),
    toggle("Cinema", "C", ICONS.cinema, () => view.cinema, (on) => (view.cinema = on)),
    more,
  );
}

function tile({ play, watch }: Parts, tool: Tool, key: string): HTMLElement {
  const choose = () => play.input("tool", tool.name);
  const made = button({ class: "tile", "aria-keyshortcuts": key }, choose, icon(tool.icon), tool.label, keycap(key));
  watch((state) => mark(made, "aria-pressed", tool.isChosen(state)));
  return made;
}

function mainButton({ toy: { main }, play, hold, watch }: Parts): HTMLElement {
  // A click that no pointer made comes from the keyboard or a screen reader.
  const tap = (event: MouseEvent) => event.detail === 0 && play.input(main.tap);
  const attributes = { "aria-keyshortcuts": main.key, title: `Tap, or hold (${main.key.toUpperCase()})` };
  const made = button(attributes, tap, main.label);
  made.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (event.isTrusted) made.setPointerCapture(event.pointerId);
    hold.down(event.pointerId, event);
  });
  for (const end of ["pointerup", "pointercancel", "lostpointercapture"] as const) {
    made.addEventListener(end, (event) => hold.up(event.pointerId, end === "pointerup" ? event : undefined));
  }
  made.addEventListener("contextmenu", (event) => event.preventDefault());

  const caption = element("span", { class: "level" });
  const ring = element("div", { class: "main" }, made, caption);
  watch((state) => {
    const level = percent(Number(state[main.level.reading]));
    ring.style.setProperty("--level", level);
    ring.classList.toggle("held", hold.isDown);
    write(caption, `${main.level.label} ${level}`);
  });
  return ring;
}

function slider({ play, watch }: Parts, { setting, label, ends }: Slider): HTMLElement {
  const input = element("input", { type: "range", min: "0", max: "1", step: "0.01", "aria-label": label });
  const value = element("b");
  const show = (share: number) => {
    input.valueAsNumber = share;
    input.style.setProperty("--share", String(share));
    write(value, percent(share));
  };
  input.addEventListener("input", () => {
    play.input("set", setting, input.valueAsNumber);
    show(input.valueAsNumber);
  });
  watch((_, panel) => show(Number(panel.settings[setting])));
  const caption = element("div", { class: "caption" }, label, element("small", {}, ends.join(" to ")), value);
  return element("div", { class: "slider" }, caption, input);
}

function pills({ play, watch }: Parts, { setting, label, options }: Pills): HTMLElement {
  const buttons = options.map(({ value, label, swatch }) => {
    const dot = element("i", { style: `background: linear-gradient(0deg, ${swatch.join()})` });
    const made = button({}, () => play.input("set", setting, value), dot, label);
    watch((_, panel) => mark(made, "aria-pressed", panel.settings[setting] === value));
    return made;
  });
  const group = element("div", { class: "pills", role: "group", "aria-label": label }, ...buttons);
  return element("div", {}, element("div", { class: "caption" }, label), group);
}

function switches({ toy, play, watch }: Parts): HTMLElement {
  const row = (label: string, isOn: (panel: Panel) => boolean, set: (on: boolean) => void) => {
    const made = button({ class: "switch", role: "switch" }, () => set(!isOn(play.engine.panel())), label);
    watch((_, panel) => mark(made, "aria-checked", isOn(panel)));
    return made;
  };
  // prettier-ignore
  return element("div", {},
    ...toy.switches.map(({ setting, label }) =>
      row(label, (panel) => panel.settings[setting] === "on", (on) => play.input("set", setting, on ? "on" : "off"))),
    row("Slow motion", (panel) => panel.speed < 1, (on) => play.input("speed", on ? SLOW_MOTION : 1)),
  );
}

function recordButton({ play, studio, watch }: Parts): HTMLElement {
  const label = element("span");
  const made = button({ class: "record" }, () => studio.toggleRecording(), element("i"), label);
  const elapsed = (state: State, from: number) => new Date((state.t - from) * 1000).toISOString().slice(14, 19);
  watch((state) => {
    made.classList.toggle("on", play.markedFrom !== undefined);
    write(label, play.markedFrom === undefined ? "Record" : `Stop ${elapsed(state, play.markedFrom)}`);
  });
  return made;
}

function footer(parts: Parts): HTMLElement {
  const { play, studio } = parts;
  return element(
    "footer",
    {},
    recordButton(parts),
    button({ class: "quiet" }, () => studio.takePhoto(), icon(ICONS.photo), "Photo"),
    button({ class: "quiet", title: "Or drop or paste a take" }, () => studio.pickTake(), icon(ICONS.open), "Open"),
    button({ class: "quiet", "aria-keyshortcuts": "R" }, () => play.reset(), icon(ICONS.reset), "Reset"),
  );
}
