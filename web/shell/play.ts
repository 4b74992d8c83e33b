// Live play: what is sent to the toy, and what the page remembers that the toy does not.
import type { Engine } from "./engine";

export class Play {
  paused = false;
  /** The film time at which Record was pressed, until Stop. */
  markedFrom?: number;
  private replayLeft = 0;

  constructor(readonly engine: Engine) {}

  /** An opened take is playing. Any input ends that, and play goes on from there. */
  get isReplaying(): boolean {
    return this.replayLeft > 0;
  }

  input(...words: (string | number)[]): void {
    this.engine.input(...words);
    this.replayLeft = 0;
  }

  advance(seconds: number): void {
    if (this.paused) return;
    this.engine.advance(seconds);
    this.replayLeft -= seconds;
  }

  /** Starts a new take, unless that would throw away a recording. */
  reset(): void {
    if (this.markedFrom !== undefined) return this.input("reset");
    this.engine.startOver();
    this.replayLeft = 0;
  }

  open(name: string, bytes: Uint8Array): void {
    this.engine.openTake(name, bytes);
    this.replayLeft = this.engine.panel().duration;
    this.paused = false;
  }
}
