// Where frames are drawn. Either kind of screen fills the stage, and keeps the picture's centred square in its middle.
import type { Rung } from "./scaler";

export interface Screen {
  readonly canvas: HTMLCanvasElement;
  readonly name: "webgl2" | "software";
  /** Its qualities from the best down, and the one to start at. */
  readonly rungs: Rung[];
  readonly firstRung: number;
  /** The address asked for this very size, so the scaler leaves everything alone. */
  readonly pinned?: boolean;
  /** Draws the engine's present instant for a stage of this many CSS pixels. False if it cannot just now. */
  draw(width: number, height: number): boolean;
  /** The same at its best, for a picture that has come to rest. */
  sharpen?(width: number, height: number): void;
}

/** Gives the canvas the stage's shape, at `scale` pixels to a CSS pixel. */
export function fitCanvas(canvas: HTMLCanvasElement, width: number, height: number, scale: number): void {
  const [across, down] = [width, height].map((side) => Math.max(Math.round(side * scale), 1));
  if (canvas.width !== across) canvas.width = across;
  if (canvas.height !== down) canvas.height = down;
}

/** From the viewport's CSS pixels to fractions of the centred square, as a take has them. */
export function pointOn(stage: Element, x: number, y: number): [number, number] {
  const box = stage.getBoundingClientRect();
  const side = Math.min(box.width, box.height);
  return [0.5 + (x - box.left - box.width / 2) / side, 0.5 + (y - box.top - box.height / 2) / side];
}
