// The words over the picture: heading, status, counter, hint and toasts.
import { button, element, icon, write } from "./dom";
import type { State } from "./engine";
import { ICONS } from "./icons";
import type { Control } from "./parts";

const TOAST_MS = 2800;

export class Toasts {
  readonly element = element("div", { class: "toasts", role: "status" });

  show(text: string): void {
    if (this.element.lastChild?.textContent === text) return;
    const toast = this.element.appendChild(element("p", { style: `animation-duration: ${TOAST_MS}ms` }, text));
    setTimeout(() => toast.remove(), TOAST_MS);
  }
}

export const toasts: Control = (parts) => parts.toasts.element;

export function heading(subtitle: string): Control {
  const sentences = subtitle.split(/(?<=\. )/).map((sentence) => element("span", {}, sentence));
  return ({ title }) =>
    element("hgroup", {}, element("h1", {}, title, element("span", {}, ".")), element("p", {}, ...sentences));
}

export const status: Control = ({ play, screen, watch }) => {
  const made = element("span", { class: "status" });
  watch(() => {
    write(made, `${screen.name.toUpperCase()} · ${play.paused ? "PAUSED" : play.isReplaying ? "TAKE" : "LIVE"}`);
    made.classList.toggle("paused", play.paused);
    made.classList.toggle("recording", play.markedFrom !== undefined);
  });
  return made;
};

export function counter(text: (state: State) => string): Control {
  return ({ watch }) => {
    const made = element("span", { class: "counter" });
    watch((state) => write(made, text(state)));
    return made;
  };
}

/** Each text fades once the picture has been pressed `usesToFade` times while it showed. */
export function hint(text: (state: State) => string | undefined, usesToFade = 4): Control {
  return ({ pointers, watch }) => {
    const made = element("p", { class: "hint" });
    const uses = new Map<string, number>();
    let counted = 0;
    watch((state) => {
      const shown = text(state) ?? "";
      const used = (uses.get(shown) ?? 0) + pointers.presses - counted;
      counted = pointers.presses;
      uses.set(shown, used);
      write(made, shown);
      made.classList.toggle("faded", used >= usesToFade);
    });
    return made;
  };
}

/** The way out of cinema for those with no keyboard. */
export const leaveCinema: Control = ({ view }) =>
  button({ class: "round leave", "aria-label": "Leave cinema" }, () => (view.cinema = false), icon(ICONS.close));
