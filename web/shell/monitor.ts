// Puts pictures on a 2D canvas. With no GPU, the browser's stretching of what has changed costs as much as the toy's
// physics, so only that part is put.
import { resizeCanvas } from "./screen";

/** Shadows stir the dither far from the candy. A pixel may be this many levels behind until its neighbours change. */
const UNSEEN = 1;

export function put(canvas: HTMLCanvasElement, pixels: ImageData): void {
  resizeCanvas(canvas, pixels.width, pixels.height);
  canvas.getContext("2d", { alpha: false })?.putImageData(pixels, 0, 0);
}

/** Left, top, right and bottom of the pixels that differ; inside out for none. */
function changedBox(was: Uint8ClampedArray, now: Uint8ClampedArray, width: number): number[] {
  const apart = (at: number) => Math.abs(was[at] - now[at]) > UNSEEN;
  const differs = (pixel: number) => apart(4 * pixel) || apart(4 * pixel + 1) || apart(4 * pixel + 2);
  const [wasWords, nowWords] = [was, now].map(({ buffer }) => new Int32Array(buffer));
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
  for (let y = 0, row = 0; row < nowWords.length; y++, row += width) {
    let [first, end] = [row, row + width];
    while (first < end && (wasWords[first] === nowWords[first] || !differs(first))) first++;
    if (first === end) continue;
    while (wasWords[end - 1] === nowWords[end - 1] || !differs(end - 1)) end--;
    [left, top, right, bottom] = [Math.min(left, first - row), Math.min(top, y), Math.max(right, end - row), y + 1];
  }
  return [left, top, right, bottom];
}

export class Monitor {
  private shown?: ImageData;

  constructor(private readonly canvas: HTMLCanvasElement) {
    canvas.addEventListener("contextrestored", () => this.shown && put(canvas, this.shown));
  }

  /** It may keep the pixels. */
  show(pixels: ImageData): void {
    const { width, height, data } = pixels;
    if (this.shown?.width !== width || this.shown.height !== height) return put(this.canvas, (this.shown = pixels));
    const [left, top, right, bottom] = changedBox(this.shown.data, data, width);
    if (left > right) return;
    for (let row = top * width; row < bottom * width; row += width)
      this.shown.data.set(data.subarray(4 * (row + left), 4 * (row + right)), 4 * (row + left));
    this.canvas.getContext("2d")?.putImageData(pixels, 0, 0, left, top, right - left, bottom - top);
  }
}
