// The toy, in the page's own instance of the C core.
import packedCore from "gummy-core.gz";
import { Calls } from "./calls";
import { draw, type Orbit, Packer, type Picture, type Pixels, pose } from "./picture";
import type { Opening } from "./worker";

/** What `gummy state` prints. The readings after `hash` are the toy's own. */
export type State = { t: number; hash: string } & Record<string, number | string | boolean | number[] | null>;

/** What the controls show. */
export interface Panel {
  settings: Record<string, string | number>;
  speed: number;
  orbit: Orbit;
  duration: number;
  recording: boolean;
}

/** What the quality scaler can spare the GL renderer. */
export interface GpuQuality {
  lazyShadows: boolean;
  post: boolean;
}

export const SOUND_RATE = 48000;
export const MAX_SEED = 2 ** 32 - 1;

async function unpack(gzip: Uint8Array<ArrayBuffer>): Promise<Uint8Array> {
  const stream = new Response(gzip).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export class Engine {
  private constructor(
    private readonly core: Calls,
    /** What a painter's worker starts from. */
    readonly opening: Opening,
  ) {}

  /** The toy at rest, with an empty take that live input adds to. */
  static async start(toy: string): Promise<Engine> {
    const wasmBinary = await unpack(packedCore);
    const core = await Calls.load(wasmBinary);
    core.expect("session_start", toy);
    return new Engine(core, { toy, wasmBinary });
  }

  /** For entry points that return JSON, which the toy that calls them describes. */
  json<Shape>(name: string, ...args: (number | string)[]): Shape {
    return JSON.parse(this.core.text(name, ...args)) as Shape;
  }

  playDemo(): void {
    this.core.call("session_play_demo");
  }

  get takeLimit(): number {
    return this.core.call("session_text_capacity");
  }

  /** Plays a take of at most `takeLimit` bytes. A bad one throws `NAME:LINE: cause` and changes nothing. */
  openTake(name: string, bytes: Uint8Array): void {
    this.core.memory.set(bytes, this.core.call("session_text"));
    const problem = this.core.text("session_open", bytes.length);
    if (problem) throw new Error(`${name}:${problem}`);
  }

  /** The release that recorded the take, when it is not this one. */
  get otherRelease(): string {
    return this.core.text("session_other_release");
  }

  /** As `--set`, from the start. */
  override(assignment: string): void {
    this.core.expect("session_override", assignment);
  }

  /** As `--seed`, from the start. */
  reseed(seed: number): void {
    this.core.call("session_reseed", seed);
  }

  seek(seconds: number): void {
    this.core.call("session_seek", seconds);
  }

  advance(seconds: number): void {
    this.core.call("session_advance", seconds);
  }

  /** A take's line without its time, word by word. Numbers are written as a take keeps them. */
  input(...words: (string | number)[]): void {
    const written = words.map((word) => (typeof word === "number" ? Number(word.toFixed(4)) : word));
    this.core.expect("session_input", written.join(" "));
  }

  startOver(): void {
    this.core.call("session_start_over");
  }

  take(): string {
    return this.core.text("session_take");
  }

  state(): State {
    return this.json("report_state");
  }

  panel(): Panel {
    return this.json("report_panel");
  }

  /** Whether a press at this point of a take would take hold of something. */
  touches(x: number, y: number): boolean {
    return this.core.call("session_touches", x, y) !== 0;
  }

  /** The page's labels cover this much of the top of its picture, as a share of the centred square. */
  cover(share: number): void {
    this.core.call("session_cover", share);
  }

  /** Leaves out this share of the toy's effects. The take does not know of it. */
  spare(share: number): void {
    this.core.call("session_spare", share);
  }

  /** Whether a picture would differ from one made when this was last asked. */
  lookHasChanged(): boolean {
    return this.core.call("session_look_has_changed") !== 0;
  }

  /** The oldest announcement not yet read, or "". */
  nextToast(): string {
    return this.core.text("cues_next_toast");
  }

  /** While this is off, cues make no sound. */
  listen(on: boolean): void {
    this.core.call("cues_listen", Number(on));
  }

  /** Up to half a second more of sound, as pairs of left and right. The view lasts until the next call. */
  sound(count: number): Float32Array {
    const samples = this.core.call("cues_sound", count);
    return new Float32Array(this.core.memory.buffer, samples, 2 * count);
  }

  /** Readies the WebGL2 context of the document's first canvas, when it is new and whenever it has been restored. */
  attachGpu(): void {
    this.core.expect("gpu_attach");
  }

  drawOnGpu(width: number, height: number, { lazyShadows, post }: GpuQuality): void {
    this.core.call("gpu_draw", width, height, Number(lazyShadows), Number(post));
  }

  /** The present instant from the software renderer, as RGBA. The view lasts until the next call. */
  picture(picture: Picture, extra?: Orbit): Pixels {
    pose(this.core, picture, extra);
    return draw(this.core, picture);
  }

  packer(): Packer {
    return new Packer(this.core);
  }
}
