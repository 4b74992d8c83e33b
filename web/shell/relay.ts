// Painters that take frames in turn, so that the software renderer has more than one core.
import type { Engine } from "./engine";
import type { Monitor } from "./monitor";
import { Painter } from "./painter";
import type { Picture } from "./picture";

/** Frames start at least this share of an even spacing apart. Painters that fell into step would show them in bursts. */
const SPACING = 0.75;

export class Relay {
  private readonly idle: Painter[];
  private readonly running = new Set<Promise<void>>();
  private started = 0;
  private shown = 0;
  /** Milliseconds */
  private lastStart = 0;
  private quickest = 0;

  constructor(
    engine: Engine,
    private readonly count: number,
    private readonly monitor: Monitor,
  ) {
    this.idle = Array.from({ length: count }, () => new Painter(engine));
  }

  /** Draws the engine's present instant, and shows it unless a later one has overtaken it. Call `ready` first. */
  start(picture: Picture): void {
    const [painter] = this.idle.splice(0, 1);
    const [number, began] = [++this.started, (this.lastStart = performance.now())];
    const job = painter.paint(picture).then((pixels) => {
      this.quickest = Math.min(performance.now() - began, 1.2 * this.quickest + 1);
      this.running.delete(job);
      this.idle.push(painter);
      if (number < this.shown) return;
      this.shown = number;
      this.monitor.show(pixels);
    });
    this.running.add(job);
  }

  /** Settles when the next picture may start. It fails if a picture has. */
  async ready(): Promise<void> {
    // A painter's first picture is slow, and the page's first should not wait for a second.
    if (!this.idle.length || (this.running.size && !this.shown)) await Promise.race(this.running);
    const early = this.lastStart + (SPACING * this.quickest) / this.count - performance.now();
    if (early > 0) await new Promise((resume) => setTimeout(resume, early));
  }

  /** Settles when one of the pictures under way is on the screen. */
  anyShown(): Promise<void> {
    return Promise.race(this.running);
  }
}
