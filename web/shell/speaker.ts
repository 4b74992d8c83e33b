// Plays the samples that the core synthesises: each frame queues a block to start exactly where the last one ends.
import { clamp } from "./dom";
import { type Engine, SOUND_RATE } from "./engine";

// How far ahead sound is queued, in seconds: a little more than the longest recent frame.
const LEAD_MARGIN = 0.025;
const LONGEST_LEAD = 0.3;
const LEAD_DECAY = 0.98;
/** After a gap, sound starts again this many samples ahead, so that the audio thread is not already past it. */
const RESTART = 512;

/** A device that is missing or fails costs the sound, and nothing else. */
function quietly(use: () => void): void {
  try {
    use();
  } catch {
    // The next gesture or frame tries again.
  }
}

export class Speaker {
  muted = false;
  /** From 0 to 1. The gain is its square, which is heard as even steps. */
  volume = 1;
  private context?: AudioContext;
  private queuedTo = 0;
  private longestFrame = 0;

  constructor(private readonly engine: Engine) {
    for (const gesture of ["pointerdown", "pointerup", "keydown"]) {
      addEventListener(gesture, (event) => event.isTrusted && quietly(() => this.wake()), { capture: true });
    }
    document.addEventListener("visibilitychange", () => this.resume());
  }

  private wake(): void {
    // A finger going down, or a lone Shift, does not yet allow sound.
    if (!this.context && navigator.userActivation.hasBeenActive) {
      this.context = new AudioContext({ sampleRate: SOUND_RATE });
      this.context.addEventListener("statechange", () => this.resume());
    }
    this.resume();
  }

  /** The browser may refuse, as during a phone call; the next gesture asks again. */
  private resume(): void {
    if (!document.hidden && this.context?.state !== "running") this.context?.resume().catch(() => undefined);
  }

  /** Runs `play`, which advances the toy by a frame of `seconds`, and queues what it sounds like. */
  hear(seconds: number, play: () => void): void {
    const context = this.context;
    this.engine.listen(context !== undefined && !this.muted && !this.isHeldUp(context));
    play();
    if (!context) return;

    this.longestFrame = Math.max(seconds, this.longestFrame * LEAD_DECAY);
    const now = Math.round(context.currentTime * SOUND_RATE);
    const lead = clamp(this.longestFrame + LEAD_MARGIN, 0, LONGEST_LEAD);
    if (this.queuedTo < now) this.queuedTo = now + RESTART;
    const count = now + Math.round(lead * SOUND_RATE) - this.queuedTo;
    if (count <= 0) return;
    const samples = this.engine.sound(count);
    if (!this.muted && samples.some((sample) => sample !== 0)) quietly(() => this.queue(context, samples));
    this.queuedTo += count;
  }

  /** A context that is still starting keeps the first gesture's sound. One that has stopped must not store up more. */
  private isHeldUp(context: AudioContext): boolean {
    return context.state !== "running" && context.currentTime > 0;
  }

  private queue(context: AudioContext, samples: Float32Array): void {
    const buffer = context.createBuffer(2, samples.length / 2, SOUND_RATE);
    for (const channel of [0, 1]) {
      const to = buffer.getChannelData(channel);
      for (let i = 0; i < to.length; i++) to[i] = samples[2 * i + channel] * this.volume ** 2;
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.queuedTo / SOUND_RATE);
  }
}
