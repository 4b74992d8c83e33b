// All that the shell knows of a toy: its words, and which line of a take each control sends.
import type { State } from "./engine";

export interface Tool {
  /** As the `tool` action names it. */
  name: string;
  label: string;
  /** An SVG path in a box of 24, drawn as a stroke. */
  icon: string;
  hint: string;
  isChosen(state: State): boolean;
}

/** The big round button. */
export interface MainButton {
  label: string;
  key: string;
  /** With Shift held, a tap on the picture sends this too, followed by the point. */
  tap: string;
  hold: string;
  letGo: string;
  /** A reading from 0 to 1, drawn as a ring, and its name. */
  level: { reading: string; label: string };
}

/** One with no label is a key alone. */
export interface Command {
  label?: string;
  key: string;
  line: string;
}

/** A setting from 0 to 1. */
export interface Slider {
  setting: string;
  label: string;
  ends: [string, string];
}

export interface Pills {
  setting: string;
  label: string;
  options: { value: string; label: string; swatch: string[] }[];
}

/** A setting that is `on` or `off`. */
export interface Switch {
  setting: string;
  label: string;
}

/** What the test hook's functions act through. */
export interface Hands {
  input(...words: (string | number)[]): void;
  /** From CSS pixels to a take's point. */
  point(x: number, y: number): [number, number];
}

export interface ToyPage {
  name: string;
  title: string;
  subtitle: string;
  card: string;
  /** Their keys are 1, 2 and so on. */
  tools: Tool[];
  main: MainButton;
  commands: Command[];
  sliders: Slider[];
  pills: Pills[];
  switches: Switch[];
  counter(state: State): string;
  /** The view's limits, which keep the subject in frame. */
  orbit: { pitch: [number, number]; zoom: [number, number] };
  /** The quality scaler's last resort: a setting that limits a reading, and its values from the best down. */
  load: { setting: string; reading: string; values: number[] };
  hook(hands: Hands): Record<string, (...args: number[]) => void>;
}
