// The C core, compiled to WebAssembly. This is the only file that sees its pointers; web/host/ has the other side.
import createCore, { type Core } from "gummy-core";
import wasmBinary from "gummy-core.wasm";

/** What `gummy state` prints. The readings after `hash` are the toy's own. */
export type State = { t: number; hash: string } & Record<string, number | string | boolean | number[] | null>;

/** Degrees from the toy's default view, and a magnification. */
export type Orbit = readonly [yaw: number, pitch: number, zoom: number];

/** What the controls show. */
export interface Panel {
  settings: Record<string, string | number>;
  speed: number;
  orbit: Orbit;
  duration: number;
  recording: boolean;
}

// In the order of the enums in render/render.h.
export const QUALITIES = ["draft", "standard", "film", "truth"] as const;
const PASSES = ["beauty", "candy", "thickness", "depth", "normal"] as const;
const BACKGROUNDS = ["set", "transparent", "colour"] as const;

export type Quality = (typeof QUALITIES)[number];

/** The software renderer's settings, as `gummy render` names them. */
export interface Picture {
  width: number;
  height: number;
  quality: Quality;
  samples?: number;
  pass?: (typeof PASSES)[number];
  background?: (typeof BACKGROUNDS)[number];
  backgroundColour?: number;
  /** The page's own: quicker, and as good where the picture is too small to show the candy's relief. */
  coarse?: boolean;
  /** It heeds `cover` and `spare`, as the GPU's pictures do. */
  live?: boolean;
}

/** What the quality scaler can spare the GL renderer. */
export interface GpuQuality {
  lazyShadows: boolean;
  post: boolean;
}

export const SOUND_RATE = 48000;
export const MAX_SEED = 2 ** 32 - 1;

export class Engine {
  private constructor(private readonly core: Core) {}

  /** The toy at rest, with an empty take that live input adds to. */
  static async start(toy: string): Promise<Engine> {
    const engine = new Engine(await createCore({ wasmBinary }));
    engine.expect("session_start", toy);
    return engine;
  }

  private call(name: string, ...args: (number | string)[]): number {
    const types = args.map((arg) => (typeof arg === "string" ? "string" : "number"));
    return this.core.ccall(name, "number", types, args);
  }

  /** For entry points that return JSON, which the toy that calls them describes. */
  json<Shape>(name: string, ...args: (number | string)[]): Shape {
    return JSON.parse(this.text(name, ...args)) as Shape;
  }

  private text(name: string, ...args: (number | string)[]): string {
    return this.core.UTF8ToString(this.call(name, ...args));
  }

  /** For entry points that return NULL, or what went wrong. */
  private expect(name: string, ...args: (number | string)[]): void {
    const cause = this.text(name, ...args);
    if (cause) throw new Error(cause);
  }

  playDemo(): void {
    this.call("session_play_demo");
  }

  get takeLimit(): number {
    return this.call("session_text_capacity");
  }

  /** Plays a take of at most `takeLimit` bytes. A bad one throws `NAME:LINE: cause` and changes nothing. */
  openTake(name: string, bytes: Uint8Array): void {
    this.core.HEAPU8.set(bytes, this.call("session_text"));
    const problem = this.text("session_open", bytes.length);
    if (problem) throw new Error(`${name}:${problem}`);
  }

  /** The release that recorded the take, when it is not this one. */
  get otherRelease(): string {
    return this.text("session_other_release");
  }

  /** As `--set`, from the start. */
  override(assignment: string): void {
    this.expect("session_override", assignment);
  }

  /** As `--seed`, from the start. */
  reseed(seed: number): void {
    this.call("session_reseed", seed);
  }

  seek(seconds: number): void {
    this.call("session_seek", seconds);
  }

  advance(seconds: number): void {
    this.call("session_advance", seconds);
  }

  /** A take's line without its time, word by word. Numbers are written as a take keeps them. */
  input(...words: (string | number)[]): void {
    const written = words.map((word) => (typeof word === "number" ? Number(word.toFixed(4)) : word));
    this.expect("session_input", written.join(" "));
  }

  startOver(): void {
    this.call("session_start_over");
  }

  take(): string {
    return this.text("session_take");
  }

  state(): State {
    return this.json("report_state");
  }

  panel(): Panel {
    return this.json("report_panel");
  }

  /** Whether a press at this point of a take would take hold of something. */
  touches(x: number, y: number): boolean {
    return this.call("session_touches", x, y) !== 0;
  }

  /** The page's labels cover this much of the top of its picture, as a share of the centred square. */
  cover(share: number): void {
    this.call("session_cover", share);
  }

  /** Leaves out this share of the toy's effects. The take does not know of it. */
  spare(share: number): void {
    this.call("session_spare", share);
  }

  /** Whether a picture would differ from one made when this was last asked. */
  lookHasChanged(): boolean {
    return this.call("session_look_has_changed") !== 0;
  }

  /** The oldest announcement not yet read, or "". */
  nextToast(): string {
    return this.text("cues_next_toast");
  }

  /** While this is off, cues make no sound. */
  listen(on: boolean): void {
    this.call("cues_listen", Number(on));
  }

  /** Up to half a second more of sound, as pairs of left and right. The view lasts until the next call. */
  sound(count: number): Float32Array {
    return new Float32Array(this.core.HEAPU8.buffer, this.call("cues_sound", count), 2 * count);
  }

  /** Readies the WebGL2 context of the document's first canvas, when it is new and whenever it has been restored. */
  attachGpu(): void {
    this.expect("gpu_attach");
  }

  drawOnGpu(width: number, height: number, { lazyShadows, post }: GpuQuality): void {
    this.call("gpu_draw", width, height, Number(lazyShadows), Number(post));
  }

  /** The present instant from the software renderer, as RGBA. The view lasts until the next call. */
  picture(picture: Picture, extra: Orbit = [0, 0, 1]): Uint8ClampedArray<ArrayBuffer> {
    const { width, height, quality, samples = 0, pass = "beauty", background = "set", backgroundColour = 0 } = picture;
    const choices = [QUALITIES.indexOf(quality), PASSES.indexOf(pass), BACKGROUNDS.indexOf(background)];
    this.expect("picture_prepare", width, height, ...choices, samples, backgroundColour);
    const pixels = this.call("picture_draw", ...extra, Number(picture.coarse ?? false), Number(picture.live ?? false));
    return new Uint8ClampedArray(this.core.HEAPU8.buffer, pixels, 4 * width * height);
  }
}
