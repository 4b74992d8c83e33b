// Orbit and zoom. The view eases towards where it was pushed, and reaches the toy as `camera` actions, so that a take
// has it too.
import { clamp } from "./dom";
import type { Play } from "./play";
import type { ToyPage } from "./toy";

/** Seconds */
const EASE = 0.07;
/** Degrees, and hundredths of a zoom's logarithm: a remainder too small to see. */
const ARRIVED = 0.01;
/** Degrees a second */
const CINEMA_TURN = { usual: 9, reducedMotion: 3 };

export class View {
  cinema = false;
  private toGo = [0, 0, 0];
  private readonly reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

  constructor(
    private readonly play: Play,
    private readonly limits: ToyPage["orbit"],
  ) {}

  push(yaw: number, pitch: number, zoomFactor = 1): void {
    this.toGo = [this.toGo[0] + yaw, this.toGo[1] + pitch, this.toGo[2] + 100 * Math.log(zoomFactor)];
  }

  update(seconds: number): void {
    if (this.cinema && !this.play.paused && !this.play.isReplaying) {
      this.push(seconds * CINEMA_TURN[this.reducedMotion.matches ? "reducedMotion" : "usual"], 0);
    }
    if (this.toGo.every((left) => Math.abs(left) < ARRIVED)) return;
    const moves = this.toGo.map((left) => left * (1 - Math.exp(-seconds / EASE)));
    this.toGo = this.toGo.map((left, axis) => left - moves[axis]);
    const [yaw, pitch, zoom] = this.play.engine.panel().orbit;
    this.play.input(
      "camera",
      (yaw + moves[0]) % 360,
      clamp(pitch + moves[1], ...this.limits.pitch),
      clamp(zoom * Math.exp(moves[2] / 100), ...this.limits.zoom),
    );
  }
}
