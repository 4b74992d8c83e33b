// A WebGL2 canvas for the core's GL renderer.
import { element } from "./dom";
import type { Engine, GpuQuality } from "./engine";
import { canvasSize, resizeCanvas, type Screen } from "./screen";

/** Pixel ratio gives way first, then shadows, then post effects. Each ratio is a share of the display's. */
const QUALITIES: (GpuQuality & { ratio: number })[] = [
  ...[1, 0.8, 0.65, 0.5].map((ratio) => ({ ratio, lazyShadows: false, post: true })),
  { ratio: 0.5, lazyShadows: true, post: true },
  { ratio: 0.5, lazyShadows: true, post: false },
];
const SLOW_FRAME = 1 / 48;
/** A 4K display's. Every pixel takes some 60 bytes of the GPU's memory. */
const MOST_PIXELS = 3840 * 2160;
/** The first frames are drawn with no more than about this many, so that a weak GPU starts smoothly. */
const FIRST_PIXELS = 2.2e6;

/** Drivers that run on the CPU, where the core's own renderer is several times quicker. */
const EMULATED = /swiftshader|llvmpipe|softpipe|software|basic render/i;

const fullScale = (width: number, height: number) =>
  Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));

function isEmulated(gl: WebGL2RenderingContext): boolean {
  const names = gl.getExtension("WEBGL_debug_renderer_info");
  return EMULATED.test(String(gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER)));
}

/** Puts a canvas on the stage and readies it. Throws where there is no usable GPU; `insist` accepts an emulated one. */
export function glScreen(engine: Engine, stage: HTMLElement, insist: boolean): Screen {
  const canvas = element("canvas");
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  if (!gl) throw new Error("This browser has no WebGL2.");
  if (!insist && isEmulated(gl)) throw new Error("This browser's WebGL2 runs on the CPU.");
  const attach = () => {
    if (!gl.getExtension("EXT_color_buffer_float") && !gl.getExtension("EXT_color_buffer_half_float")) {
      throw new Error("This GPU cannot draw into floating-point textures.");
    }
    engine.attachGpu();
    attached = true;
  };
  let attached = false;
  stage.replaceChildren(canvas);
  attach();
  canvas.addEventListener("webglcontextlost", (event) => {
    // Without this the browser never restores it.
    event.preventDefault();
    attached = false;
  });
  canvas.addEventListener("webglcontextrestored", attach);

  let quality = QUALITIES[0];
  const fullPixels = innerWidth * innerHeight * fullScale(innerWidth, innerHeight) ** 2;
  return {
    canvas,
    name: "webgl2",
    rungs: QUALITIES.map((each) => ({ slowerThan: SLOW_FRAME, apply: () => (quality = each) })),
    firstRung: QUALITIES.findIndex(({ ratio }) => fullPixels * ratio ** 2 <= FIRST_PIXELS),
    lags: () => quality.lazyShadows,
    draw(width, height) {
      if (!attached || gl.isContextLost()) return false;
      resizeCanvas(canvas, ...canvasSize(width, height, fullScale(width, height) * quality.ratio));
      engine.drawOnGpu(gl.drawingBufferWidth, gl.drawingBufferHeight, quality);
      return true;
    },
  };
}
