// What keeps the toy's picture in step with the page around it.
import { toggle } from "../../shell/controls";
import { button, element, icon, mark } from "../../shell/dom";
import type { State } from "../../shell/engine";
import { ICONS } from "../../shell/icons";
import { status } from "../../shell/labels";
import { build, type Control, type Parts } from "../../shell/parts";
import { MUTED, switchSetting } from "../../shell/values";

const SLIDERS = "M4 8h9M17 8h3M15 5.5v5M4 16h3M11 16h9M9 13.5v5";

/** The small labels along the top, which the HUD starts under. */
export const topBar: Control = (parts) => {
  const speaker = toggle(MUTED, { name: "speaker", label: "Sound", path: ICONS.mute, words: ["ON", "MUTED"] });
  const name = element("span", {}, "POKEABLE · SPECIMEN 005");
  const bar = element("div", { class: "top" }, name, ...build(parts, [status, speaker]));
  parts.watch(() => {
    const side = Math.min(parts.stage.clientWidth, parts.stage.clientHeight);
    parts.play.engine.cover(side && bar.offsetHeight / side);
  });
  return bar;
};

/** Keeps a switch of the toy's as the page wants it, except while an opened take plays. */
export function follow(setting: string, wanted: (parts: Parts) => boolean): Control {
  const value = switchSetting(setting);
  return (parts) => {
    parts.watch((_, panel) => {
      if (!parts.play.isReplaying && value.get(parts, panel) !== wanted(parts)) value.set(parts, wanted(parts));
    });
    return "";
  };
}

/** The tap does nothing else. */
export const tapLeavesCinema: Control = ({ view }) => {
  const cover = element("div", { class: "curtain" });
  cover.addEventListener("click", () => (view.cinema = false));
  return cover;
};

/** Puts the card away, or brings it back. */
export function collapser(collapses: boolean): Control {
  const [name, label] = collapses ? ["round collapse", "Hide controls"] : ["round expand", "Show controls"];
  return () => {
    const act = () => document.body.classList.toggle("collapsed", collapses);
    const made = button(
      { class: name, "aria-label": label, title: label },
      act,
      icon(collapses ? ICONS.close : SLIDERS),
    );
    mark(made, "aria-expanded", collapses);
    return made;
  };
}

function watched(control: Control, update: (made: HTMLElement, state: State) => void): Control {
  return (parts) => {
    const made = control(parts);
    if (made) parts.watch((state) => update(made, state));
    return made;
  };
}

/** It is there only while `isWanted`. */
export function only(isWanted: (state: State) => boolean, control: Control): Control {
  return watched(control, (made, state) => (made.hidden = !isWanted(state)));
}

/** It fades while the entrance's name cards, which the toy draws, lie under it. */
export function yielding(control: Control): Control {
  return watched(control, (made, state) => made.classList.toggle("yielded", state.phase === "entrance"));
}
