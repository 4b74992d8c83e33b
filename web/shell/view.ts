// Orbit and zoom. The view eases towards where it was pushed, and reaches the toy as `camera` actions, so that a take
// has it too.
import { clamp } from "./dom";
import type { Play } from "./play";
import type { OrbitRules } from "./toy";

/** Seconds */
const EASE = 0.07;
const DIRECTOR_WAITS = 3;
const GLIDE = { reset: 0.4, handBack: 1.2 };
/** Degrees, and hundredths of a zoom's logarithm: a remainder too small to see. */
const ARRIVED = 0.01;
/** Degrees a second */
const CINEMA_TURN = { usual: 9, reducedMotion: 3 };

/** From -180 to 180, so that a glide back takes the short way. */
const wrapped = (degrees: number) => degrees - 360 * Math.round(degrees / 360);

export class View {
  cinema = false;
  /** A pointer is orbiting, though it may be still. */
  held = false;
  readonly reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  private toGo = [0, 0, 0];
  /** Seconds until the toy's director has the camera back, while the user has it. */
  private borrowedFor?: number;

  constructor(
    private readonly play: Play,
    readonly rules: OrbitRules,
  ) {}

  push(yaw: number, pitch: number, zoomFactor = 1): void {
    this.toGo = [this.toGo[0] + yaw, this.toGo[1] + pitch, this.toGo[2] + 100 * Math.log(zoomFactor)];
    if (!this.rules.director) return;
    if (this.borrowedFor === undefined) this.play.input("set", this.rules.director, "off");
    this.borrowedFor = DIRECTOR_WAITS;
  }

  /** Goes back to the toy's own view. */
  reset(seconds = GLIDE.reset): void {
    if (this.rules.director) this.play.input("set", this.rules.director, "on");
    this.play.input("camera", 0, 0, 1, this.play.paused ? 0 : seconds);
    this.toGo = [0, 0, 0];
    this.borrowedFor = undefined;
  }

  update(seconds: number): void {
    if (this.play.isReplaying) this.borrowedFor = undefined;
    else if (!this.play.paused) this.moveByItself(seconds);
    if (this.toGo.every((left) => Math.abs(left) < ARRIVED)) return;
    const moves = this.toGo.map((left) => left * (1 - Math.exp(-seconds / EASE)));
    this.toGo = this.toGo.map((left, axis) => left - moves[axis]);
    const [yaw, pitch, zoom] = this.play.engine.panel().orbit;
    this.play.input(
      "camera",
      wrapped(yaw + moves[0]),
      clamp(pitch + moves[1], ...this.rules.pitch),
      clamp(zoom * Math.exp(moves[2] / 100), ...this.rules.zoom),
    );
  }

  private moveByItself(seconds: number): void {
    if (this.cinema && !this.rules.director) {
      this.push(seconds * CINEMA_TURN[this.reducedMotion.matches ? "reducedMotion" : "usual"], 0);
    }
    if (this.borrowedFor === undefined) return;
    this.borrowedFor = this.held ? DIRECTOR_WAITS : this.borrowedFor - seconds;
    if (this.borrowedFor <= 0) this.reset(GLIDE.handBack);
  }
}
