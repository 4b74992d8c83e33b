// Walks a ladder of qualities to keep the frame rate. It looks at frame times alone, and knows nothing of the rungs.

export interface Rung {
  /** The scaler comes down to this rung when frames take longer than this many seconds. */
  slowerThan: number;
  /** Whether coming down to it would save anything just now; always, if absent. */
  helps?(): boolean;
  apply(): void;
}

/** Seconds of frames behind each decision. */
const WINDOW = 0.6;
const FEWEST_FRAMES = 3;
/** Frames must be this much quicker than the limit before a better rung is tried. */
const HEADROOM = 0.8;
/** Windows to wait before that. The display's rate hides spare time, so it is a trial; each failure doubles the wait. */
const FIRST_PATIENCE = 3;

export class Scaler {
  private times: number[] = [];
  private calmWindows = 0;
  private patience = FIRST_PATIENCE;
  private onTrial = false;

  /** Rungs go from the best down, and each one's `apply` sets everything that any of them changes. */
  constructor(
    private readonly rungs: Rung[],
    private place: number,
  ) {
    rungs[place].apply();
  }

  observe(seconds: number): void {
    this.times.push(seconds);
    if (this.times.length < FEWEST_FRAMES || this.times.reduce((sum, time) => sum + time) < WINDOW) return;
    // A mean of the quicker three quarters: one stall means nothing, but every third frame missed does.
    const quick = this.times.sort((a, b) => a - b).slice(0, Math.floor(this.times.length * 0.75));
    this.times = [];
    this.decide(quick.reduce((sum, time) => sum + time) / quick.length);
  }

  private decide(typical: number): void {
    const below = this.rungs.at(this.place + 1);
    const tooSlow = below !== undefined && typical > below.slowerThan && (below.helps?.() ?? true);
    if (tooSlow && this.onTrial) this.patience *= 2;
    this.calmWindows = typical < HEADROOM * this.rungs[this.place].slowerThan ? this.calmWindows + 1 : 0;
    this.onTrial = !tooSlow && this.place > 0 && this.calmWindows >= this.patience;
    if (!tooSlow && !this.onTrial) return;
    this.place += tooSlow ? 1 : -1;
    this.calmWindows = 0;
    this.rungs[this.place].apply();
  }
}
