// The page's address, as in `bear.html?demo=1&t=1.5&renderer=software&size=256&quality=standard`.
import { MAX_SEED } from "./engine";
import { QUALITIES, type Quality } from "./picture";

const MAX_SECONDS = 3600;
export const MAX_SIZE = 2048;

export interface Flags {
  demo: boolean;
  test: boolean;
  /** Freezes the demo at this time. */
  t?: number;
  seed?: number;
  renderer?: "gl" | "software";
  size?: number;
  quality?: Quality;
  /** Either renderer keeps to its plainest. */
  low: boolean;
}

/** Each throws for a value that makes no sense. Names that nobody asks for are the host's business. */
export class FlagReader {
  private readonly query: URLSearchParams;

  constructor(search: string) {
    this.query = new URLSearchParams(search);
  }

  choice<Word extends string>(name: string, words: readonly Word[]): Word | undefined {
    const text = this.query.get(name);
    if (text === null) return undefined;
    const word = words.find((known) => known === text.toLowerCase());
    if (!word) throw new Error(`${name}=${text}: expected one of ${words.join(", ")}`);
    return word;
  }

  number(name: string, low: number, high: number, whole = false): number | undefined {
    const text = this.query.get(name);
    if (text === null) return undefined;
    const value = text.trim() ? Number(text) : NaN;
    if (value >= low && value <= high && (!whole || Number.isInteger(value))) return value;
    throw new Error(`${name}=${text}: expected a ${whole ? "whole " : ""}number from ${low} to ${high}`);
  }

  /** A 0 or a 1, as a switch's word. */
  onOff(name: string): "on" | "off" | undefined {
    const digit = this.choice(name, ["0", "1"]);
    return digit && (digit === "1" ? "on" : "off");
  }
}

export function commonFlags(read: FlagReader): Flags {
  const t = read.number("t", 0, MAX_SECONDS);
  const quality = read.choice("quality", ["low", ...QUALITIES]);
  return {
    demo: read.onOff("demo") === "on" || t !== undefined,
    test: read.onOff("test") === "on",
    t,
    seed: read.number("seed", 0, MAX_SEED, true),
    renderer: read.choice("renderer", ["gl", "software"]),
    size: read.number("size", 1, MAX_SIZE, true),
    quality: quality === "low" ? "draft" : quality,
    low: quality === "low",
  };
}
