// The page's address, as in `bear.html?demo=1&t=1.5&renderer=software&size=256&quality=standard`.
import { QUALITIES, type Quality } from "./engine";

const MAX_SECONDS = 3600;
export const MAX_SIZE = 2048;

export interface Flags {
  demo: boolean;
  test: boolean;
  /** Freezes the demo at this time. */
  t?: number;
  renderer?: "gl" | "software";
  size?: number;
  quality?: Quality;
}

/** Throws for a value that makes no sense. Names that it does not know are the host's business. */
export function readFlags(search: string): Flags {
  const query = new URLSearchParams(search);

  function choice<Word extends string>(name: string, words: readonly Word[]): Word | undefined {
    const text = query.get(name);
    if (text === null) return undefined;
    const word = words.find((known) => known === text.toLowerCase());
    if (!word) throw new Error(`${name}=${text}: expected one of ${words.join(", ")}`);
    return word;
  }

  function number(name: string, whole: boolean, low: number, high: number): number | undefined {
    const text = query.get(name);
    if (text === null) return undefined;
    const value = text.trim() ? Number(text) : NaN;
    if (value >= low && value <= high && (!whole || Number.isInteger(value))) return value;
    throw new Error(`${name}=${text}: expected a ${whole ? "whole " : ""}number from ${low} to ${high}`);
  }

  const t = number("t", false, 0, MAX_SECONDS);
  return {
    demo: choice("demo", ["0", "1"]) === "1" || t !== undefined,
    test: choice("test", ["0", "1"]) === "1",
    t,
    renderer: choice("renderer", ["gl", "software"]),
    size: number("size", true, 1, MAX_SIZE),
    quality: choice("quality", QUALITIES),
  };
}
