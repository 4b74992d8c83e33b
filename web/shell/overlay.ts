// The words over the picture: heading, status, counter, hint and toasts.
import { button, element, icon, write } from "./dom";
import { ICONS } from "./icons";
import type { Parts } from "./parts";
import type { Screen } from "./screen";

const TOAST_MS = 2800;
/** A tool's hint fades once it has been used this often. */
const HINT_USES = 4;

export class Toasts {
  readonly element = element("div", { class: "toasts", role: "status" });

  show(text: string): void {
    if (this.element.lastChild?.textContent === text) return;
    const toast = this.element.appendChild(element("p", { style: `animation-duration: ${TOAST_MS}ms` }, text));
    setTimeout(() => toast.remove(), TOAST_MS);
  }
}

export class Overlay {
  readonly element: HTMLElement;
  private readonly uses = new Map<string, number>();
  private tool = "";

  constructor({ toy, play, view, watch }: Parts, screen: Screen, toasts: Toasts) {
    const status = element("span", { class: "status" });
    const counter = element("span", { class: "counter" });
    const hint = element("p", { class: "hint" });
    const sentences = toy.subtitle.split(/(?<=\. )/).map((sentence) => element("span", {}, sentence));
    const leave = { class: "round leave", "aria-label": "Leave cinema" };
    this.element = element(
      "div",
      { class: "overlay" },
      element("hgroup", {}, element("h1", {}, toy.title, element("span", {}, ".")), element("p", {}, ...sentences)),
      element("div", { class: "notices" }, toasts.element, hint),
      element("div", { class: "readout" }, status, counter),
      button(leave, () => (view.cinema = false), icon(ICONS.close)),
    );
    watch((state) => {
      const tool = toy.tools.find((each) => each.isChosen(state));
      const doing = play.paused ? "PAUSED" : play.isReplaying ? "TAKE" : "LIVE";
      this.tool = tool?.name ?? "";
      write(hint, tool?.hint ?? "");
      hint.classList.toggle("faded", (this.uses.get(this.tool) ?? 0) >= HINT_USES);
      write(status, `${screen.name.toUpperCase()} · ${doing}`);
      status.classList.toggle("paused", play.paused);
      status.classList.toggle("recording", play.markedFrom !== undefined);
      write(counter, toy.counter(state));
      document.body.classList.toggle("cinema", view.cinema);
    });
  }

  countUse(): void {
    this.uses.set(this.tool, (this.uses.get(this.tool) ?? 0) + 1);
  }
}
