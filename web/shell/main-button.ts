// The big round button, which does one thing on a tap and another for as long as a pointer or its key holds it.
import { button, element, percent, write } from "./dom";
import type { Control } from "./parts";
import type { Play } from "./play";

export interface MainButton {
  label: string;
  key: string;
  /** Lines of a take. */
  tap: string;
  hold: string;
  letGo: string;
  /** A reading from 0 to 1, drawn as a ring, and its name. */
  level: { reading: string; label: string };
}

const HOLD_AFTER_MS = 250;

class Hold {
  private readonly holders = new Set<number | string>();
  private timer = 0;
  private holding = false;
  private since = 0;

  constructor(
    private readonly play: Play,
    private readonly main: MainButton,
  ) {
    // The matching key-up or pointer-up may never come.
    const dropAll = () => this.holders.forEach((holder) => this.up(holder));
    addEventListener("blur", dropAll);
    document.addEventListener("visibilitychange", dropAll);
  }

  get isDown(): boolean {
    return this.holders.size > 0;
  }

  down(holder: number | string, event: Event): void {
    if (!this.isDown) {
      this.since = event.timeStamp;
      this.timer = setTimeout(() => {
        this.holding = true;
        this.play.input(this.main.hold);
      }, HOLD_AFTER_MS);
    }
    this.holders.add(holder);
  }

  /** A press that ends with no `release`, as a cancelled pointer's does, is no tap. */
  up(holder: number | string, release?: Event): void {
    if (!this.holders.delete(holder) || this.isDown) return;
    clearTimeout(this.timer);
    if (this.holding) this.play.input(this.main.letGo);
    // Behind a slow frame the timer can run before a release that came in time.
    if (release && (!this.holding || release.timeStamp - this.since < HOLD_AFTER_MS)) this.play.input(this.main.tap);
    this.holding = false;
  }
}

export function mainButton(main: MainButton): Control {
  return ({ play, keys, watch }) => {
    const hold = new Hold(play, main);
    keys.bind(main.key, (event) => hold.down("key", event), { up: (event) => hold.up("key", event) });
    // A click that no pointer made comes from the keyboard or a screen reader.
    const tap = (event: MouseEvent) => event.detail === 0 && play.input(main.tap);
    const made = button({ "aria-keyshortcuts": main.key, title: `Tap, or hold (${main.key})` }, tap, main.label);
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
  };
}
