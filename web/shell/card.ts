// The control card, which is a bottom sheet on a narrow screen.
import { toggle } from "./controls";
import { button, element, icon, mark, write } from "./dom";
import type { State } from "./engine";
import { ICONS } from "./icons";
import { build, type Control, type Parts } from "./parts";
import { CINEMA, MUTED, PAUSED } from "./values";

/** The sheet always shows its `header` and `front`, and its `drawer` when opened. Recording comes last. */
export function card(
  title: string,
  { header, front, drawer }: Record<"header" | "front" | "drawer", Control[]>,
): Control {
  return (parts) =>
    element(
      "aside",
      { class: "card", "aria-label": title },
      element("header", {}, element("h2", {}, title), ...build(parts, header), moreButton()),
      element("div", { class: "front" }, ...build(parts, front)),
      element("div", { class: "drawer", id: "drawer" }, ...build(parts, drawer), footer(parts)),
    );
}

/** Pause, mute and cinema as round buttons, for a header. */
export const playButtons = (pauseKey: string): Control[] => [
  toggle(PAUSED, { name: "round", label: "Pause", path: ICONS.pause, key: pauseKey }),
  toggle(MUTED, { name: "round", label: "Mute", path: ICONS.mute, key: "M" }),
  toggle(CINEMA, { name: "round", label: "Cinema", path: ICONS.cinema, key: "C" }),
];

function moreButton(): HTMLElement {
  const made = button(
    { class: "round more", "aria-label": "More controls", "aria-controls": "drawer", "aria-expanded": "false" },
    () => mark(made, "aria-expanded", document.body.classList.toggle("drawer-open")),
    icon(ICONS.more),
  );
  return made;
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
