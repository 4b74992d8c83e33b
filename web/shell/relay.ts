// Painters that take frames in turn, so that the software renderer has more than one core.
import type { Engine } from "./engine";
import type { Monitor } from "./monitor";
import { Painter } from "./painter";
import type { Picture } from "./picture";

/** Two cores need three: one is always waiting for the page's thread to simulate. Each more shows a frame later. */
const MOST_PAINTERS = 3;
/** Frames start at least this share of an even spacing apart. Painters that fell into step would show them in bursts. */
const SPACING = 0.75;
/** A painter's first picture also makes meshes and lights the set. This one does that while the page is laid out. */
const WARM_UP: Picture = { width: 1, height: 1, quality: "draft", hasty: true, coarse: true };

export class Relay {
  private readonly idle: Painter[] = [];
  private readonly running = new Set<Promise<void>>();
  private painters = 0;
  private started = 0;
  private shown = 0;
  /** Milliseconds */
  private lastStart = 0;
  private quickest = 0;

  constructor(
    private readonly engine: Engine,
    private readonly monitor: Monitor,
  ) {
    this.hire();
  }

  private hire(): void {
    this.painters++;
    this.run(new Painter(this.engine), WARM_UP, () => undefined);
  }

  private run(painter: Painter, picture: Picture, use: (pixels: ImageData) => void): void {
    const job = painter.paint(picture).then((pixels) => {
      this.running.delete(job);
      this.idle.push(painter);
      use(pixels);
    });
    this.running.add(job);
  }

  /** Draws the engine's present instant, and shows it unless a later one has overtaken it. Wait for `ready` first. */
  start(picture: Picture): void {
    const [number, began] = [++this.started, (this.lastStart = performance.now())];
    this.run(this.idle.splice(-1)[0], picture, (pixels) => {
      this.quickest = Math.min(performance.now() - began, 1.2 * this.quickest + 1);
      if (number < this.shown) return;
      this.shown = number;
      this.monitor.show(pixels);
    });
  }

  /** Settles when the next picture may start. It fails if a picture has. */
  async ready(): Promise<void> {
    if (!this.idle.length && this.shown && this.painters < MOST_PAINTERS) this.hire();
    if (!this.idle.length) await this.anyDone();
    const early = this.lastStart + (SPACING * this.quickest) / this.painters - performance.now();
    if (early > 0) await new Promise((resume) => setTimeout(resume, early));
  }

  /** Settles when one of the pictures under way is done. */
  anyDone(): Promise<void> {
    return Promise.race(this.running);
  }
}
