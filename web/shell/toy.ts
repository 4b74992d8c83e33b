// All that the shell knows of a toy: its words, its controls, and which line of a take each of them sends.
import type { Engine } from "./engine";
import type { FlagReader } from "./flags";
import type { Control } from "./parts";

/** What a page's functions for scripts act through. */
export interface Hands {
  engine: Engine;
  input(...words: (string | number)[]): void;
  reset(): void;
  /** From CSS pixels to a take's point. */
  point(x: number, y: number): [number, number];
  /** How many frames the page has run. */
  frames(): number;
}

export interface OrbitRules {
  /** Limits that keep the subject in frame. */
  pitch: [number, number];
  zoom: [number, number];
  /** A drag that takes hold of nothing orbits, and a double click there goes back to the toy's own view. */
  byBackground?: boolean;
  /** The switch by which a toy moves its own camera. It is off from the user's orbit until a little after it. */
  director?: string;
}

export interface ToyPage {
  name: string;
  title: string;
  /** What lies over the picture. */
  labels: Control[];
  /** The card, and whatever else stands beside the picture. */
  panels: Control[];
  orbit: OrbitRules;
  /** With Shift held, a tap on the picture sends this, followed by the point. */
  shiftTap?: string;
  /** It has effects, which the quality scaler spares before anything else. */
  hasEffects?: boolean;
  /** The quality scaler's last resort: a setting that limits a reading, and its values from the best down. */
  load?: { setting: string; reading: string; values: number[] };
  /** The settings that its own flags ask for. */
  flags?(read: FlagReader): Record<string, string | number | undefined>;
  /** Its own functions of `window.__toy`. */
  hook(hands: Hands): Record<string, (...args: number[]) => unknown>;
  /** What it always adds to `window`. */
  globals?(hands: Hands): object;
}
