// The main button, which does one thing on a tap and another for as long as a pointer or its key holds it.
import type { Play } from "./play";
import type { MainButton } from "./toy";

const HOLD_AFTER_MS = 250;

export class Hold {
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
