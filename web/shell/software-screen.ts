// The software renderer's pixels on a 2D canvas.
import { element } from "./dom";
import type { Engine, Picture } from "./engine";
import { type Flags, MAX_SIZE } from "./flags";
import { fitCanvas, type Screen } from "./screen";

/** Pixels along the stage's shorter side, which the browser then stretches. */
const SIDES = [900, 720, 600, 500, 420, 360, 320];
const FIRST_SIDE = 360;
const FROZEN_SIDE = 1080;
const SLOW_FRAME = 1 / 24;

export function paint(engine: Engine, canvas: HTMLCanvasElement, how: Omit<Picture, "width" | "height">): void {
  const { width, height } = canvas;
  const pixels = new ImageData(engine.picture({ width, height, ...how }), width, height);
  canvas.getContext("2d", { alpha: false })?.putImageData(pixels, 0, 0);
}

export function softwareScreen(engine: Engine, flags: Flags): Screen {
  const canvas = element("canvas");
  const frozen = flags.t !== undefined;
  const quality = flags.quality ?? (frozen ? "standard" : "draft");
  const sides = frozen ? [FROZEN_SIDE] : SIDES;
  let side = 0;
  if (flags.size) {
    canvas.width = canvas.height = flags.size;
    canvas.className = "square";
  }
  const drawAt = (pixels: number, width: number, height: number) => {
    const scale = Math.min(pixels / Math.min(width, height), devicePixelRatio, MAX_SIZE / Math.max(width, height));
    if (!flags.size) fitCanvas(canvas, width, height, scale);
    paint(engine, canvas, { quality, coarse: !flags.size && pixels === SIDES.at(-1), live: true });
    return true;
  };
  return {
    canvas,
    name: "software",
    rungs: sides.map((pixels) => ({ slowerThan: SLOW_FRAME, apply: () => (side = pixels) })),
    firstRung: frozen ? 0 : SIDES.indexOf(FIRST_SIDE),
    pinned: flags.size !== undefined,
    draw: (width, height) => drawAt(side, width, height),
    sharpen: flags.size || flags.demo ? undefined : (width, height) => drawAt(SIDES[0], width, height),
  };
}
