import type { Panel, State } from "./engine";
import type { Keys } from "./keys";
import type { Toasts } from "./labels";
import type { Play } from "./play";
import type { Pointers } from "./pointers";
import type { Screen } from "./screen";
import type { Speaker } from "./speaker";
import type { Studio } from "./studio";
import type { View } from "./view";

/** What the controls act on. They keep no state of their own, so keys, takes and the test hook all show in them. */
export interface Parts {
  title: string;
  stage: HTMLElement;
  screen: Screen;
  play: Play;
  view: View;
  keys: Keys;
  pointers: Pointers;
  speaker: Speaker;
  studio: Studio;
  toasts: Toasts;
  /** Has `show` called several times a second. */
  watch: (show: (state: State, panel: Panel) => void) => void;
}

/** Builds one piece of the interface. A piece that is only a key or a rule gives "". */
export type Control = (parts: Parts) => HTMLElement | "";

export const build = (parts: Parts, controls: Control[]) => controls.map((control) => control(parts));
