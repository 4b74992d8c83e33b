// The software renderer. One instance of the core poses a frame, and it or another draws it.
import type { Calls } from "./calls";

// In the order of the enums in render/render.h.
export const QUALITIES = ["draft", "standard", "film", "truth"] as const;
const PASSES = ["beauty", "candy", "thickness", "depth", "normal"] as const;
const BACKGROUNDS = ["set", "transparent", "colour"] as const;

export type Quality = (typeof QUALITIES)[number];

/** Degrees from the toy's default view, and a magnification. */
export type Orbit = readonly [yaw: number, pitch: number, zoom: number];

/** The settings, as `gummy render` names them. */
export interface Picture {
  width: number;
  height: number;
  quality: Quality;
  samples?: number;
  pass?: (typeof PASSES)[number];
  background?: (typeof BACKGROUNDS)[number];
  backgroundColour?: number;
  /** The page's own: a draft with half the samples, and rougher meshes and shadows. */
  hasty?: boolean;
  /** The page's own: quicker, and as good where the picture is too small to show the candy's relief. */
  coarse?: boolean;
  /** It heeds `cover` and `spare`, as the GPU's pictures do. */
  live?: boolean;
}

export type Pixels = Uint8ClampedArray<ArrayBuffer>;

/** A posed frame, for another instance. See web/host/parcel.c. */
export interface Parcel {
  picture: Picture;
  pieces: [at: number, size: number][];
  bytes: Uint8Array<ArrayBuffer>;
}

const PIECE_WORDS = 4;

function choose(core: Calls, picture: Picture): void {
  const { width, height, quality, samples = 0, pass = "beauty", background = "set", backgroundColour = 0 } = picture;
  const choices = [QUALITIES.indexOf(quality), PASSES.indexOf(pass), BACKGROUNDS.indexOf(background)];
  core.call("picture_choose", width, height, ...choices, samples, backgroundColour, Number(picture.hasty ?? false));
}

export function pose(core: Calls, picture: Picture, extra: Orbit = [0, 0, 1]): void {
  choose(core, picture);
  core.call("picture_pose", ...extra, Number(picture.coarse ?? false), Number(picture.live ?? false));
}

/** The posed frame as RGBA. The view lasts until the next call. */
export function draw(core: Calls, { width, height }: Picture): Pixels {
  core.expect("picture_prepare");
  const pixels = core.call("picture_draw");
  return new Uint8ClampedArray(core.memory.buffer, pixels, 4 * width * height);
}

/** Packs frames for one other instance, which must be given them all. It leaves out what that still holds. */
export class Packer {
  private held = new Set<string>();
  /** A parcel's bytes once they have been used, since fresh memory costs more than the copying does. */
  spare = new Uint8Array();

  constructor(private readonly core: Calls) {}

  pack(picture: Picture): Parcel {
    pose(this.core, picture);
    const pieces = this.newPieces();
    const total = pieces.reduce((sum, [, size]) => sum + size, 0);
    const bytes = this.spare.length >= total ? this.spare : new Uint8Array(total);
    let used = 0;
    for (const [at, size] of pieces) {
      bytes.set(this.core.memory.subarray(at, at + size), used);
      used += size;
    }
    return { picture, pieces, bytes };
  }

  private newPieces(): Parcel["pieces"] {
    const first = this.core.call("parcel_pieces");
    const words = new Uint32Array(this.core.memory.buffer, first);
    const [before, pieces]: [Set<string>, Parcel["pieces"]] = [this.held, []];
    this.held = new Set();
    for (let i = 0; words[i]; i += PIECE_WORDS) {
      const [at, size, ...key] = words.subarray(i, i + PIECE_WORDS);
      const name = [at, size, key].join();
      if (key.some(Boolean)) this.held.add(name);
      if (!before.has(name)) pieces.push([at, size]);
    }
    return pieces;
  }
}

/** On an instance that has called `parcel_make_room`. */
export function drawParcel(core: Calls, { picture, pieces, bytes }: Parcel): Pixels {
  let used = 0;
  for (const [at, size] of pieces) core.memory.set(bytes.subarray(used, (used += size)), at);
  choose(core, picture);
  return draw(core, picture);
}
