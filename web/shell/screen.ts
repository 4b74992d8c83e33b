// Where frames are drawn. Either kind of screen fills the stage, and keeps the picture's centred square in its middle.
import type { Relay } from "./relay";
import type { Rung } from "./scaler";

export interface Screen {
  readonly canvas: HTMLCanvasElement;
  readonly name: "webgl2" | "software";
  /** Its qualities from the best down, and the one to start at. */
  readonly rungs: Rung[];
  readonly firstRung: number;
  /** The address asked for this very size, so the scaler leaves everything alone. */
  readonly pinned?: boolean;
  /** Where there is one, `draw` only starts a picture. */
  readonly relay?: Relay;
  /** Draws the engine's present instant for a stage of this many CSS pixels. False if it cannot just now. */
  draw(width: number, height: number): boolean;
  /** Whether a picture may keep a part of the one before, so that it takes two to show an instant whole. */
  lags?(): boolean;
  /** The same at its best, for a picture that has come to rest. */
  sharpen?(width: number, height: number): void;
}

/** The stage's shape, at `scale` pixels to a CSS pixel. */
export function canvasSize(width: number, height: number, scale: number): [number, number] {
  const [across, down] = [width, height].map((side) => Math.max(Math.round(side * scale), 1));
  return [across, down];
}

/** Setting a canvas's size clears it, even when it is the same. */
export function resizeCanvas(canvas: HTMLCanvasElement, width: number, height: number): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

/** From the viewport's CSS pixels to fractions of the centred square, as a take has them. */
export function pointOn(stage: Element, x: number, y: number): [number, number] {
  const box = stage.getBoundingClientRect();
  const side = Math.min(box.width, box.height);
  return [0.5 + (x - box.left - box.width / 2) / side, 0.5 + (y - box.top - box.height / 2) / side];
}
