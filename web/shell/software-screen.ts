// The software renderer's pixels on a 2D canvas.
import { element } from "./dom";
import type { Engine } from "./engine";
import { type Flags, MAX_SIZE } from "./flags";
import { Monitor, put } from "./monitor";
import type { Picture } from "./picture";
import { Relay } from "./relay";
import { canvasSize, type Screen } from "./screen";

/** Pixels along the stage's shorter side, which the browser then stretches. */
const SIDES = [900, 720, 600, 500, 420, 360, 320];
const FIRST_SIDE = 320;
/** Up to this, a moving picture is drawn in haste. */
const HASTY_SIDE = 420;
const FROZEN_SIDE = 1080;
const SLOW_FRAME = 1 / 24;

/** Unless it is `relayed`, each picture is drawn on the page's own thread before `draw` returns. */
export function softwareScreen(engine: Engine, flags: Flags, relayed: boolean): Screen {
  const canvas = element("canvas", flags.size ? { class: "square" } : {});
  const relay = relayed ? new Relay(engine, new Monitor(canvas)) : undefined;
  const frozen = flags.t !== undefined;
  const quality = flags.quality ?? (frozen ? "standard" : "draft");
  const sides = frozen ? [FROZEN_SIDE] : SIDES;
  let side = 0;

  function pictureFor(pixels: number, stageWidth: number, stageHeight: number): Picture {
    if (flags.size) return { width: flags.size, height: flags.size, quality, live: true };
    const [shorter, longer] = [Math.min(stageWidth, stageHeight), Math.max(stageWidth, stageHeight)];
    const scale = Math.min(pixels / shorter, devicePixelRatio, MAX_SIZE / longer);
    const [width, height] = canvasSize(stageWidth, stageHeight, scale);
    const hasty = quality === "draft" && pixels <= HASTY_SIDE;
    return { width, height, quality, hasty, coarse: pixels === SIDES.at(-1), live: true };
  }

  function drawAt(pixels: number, width: number, height: number): boolean {
    const picture = pictureFor(pixels, width, height);
    if (relay) relay.start(picture);
    else put(canvas, new ImageData(engine.picture(picture), picture.width, picture.height));
    return true;
  }

  return {
    canvas,
    name: "software",
    rungs: sides.map((pixels) => ({ slowerThan: SLOW_FRAME, apply: () => (side = pixels) })),
    firstRung: frozen ? 0 : SIDES.indexOf(FIRST_SIDE),
    pinned: flags.size !== undefined,
    relay,
    draw: (width, height) => drawAt(side, width, height),
    sharpen: flags.size || flags.demo ? undefined : (width, height) => drawAt(SIDES[0], width, height),
  };
}
