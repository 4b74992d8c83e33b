import type { Panel, State } from "./engine";
import type { Hold } from "./hold";
import type { Play } from "./play";
import type { Speaker } from "./speaker";
import type { Studio } from "./studio";
import type { ToyPage } from "./toy";
import type { View } from "./view";

/** What the controls act on. They keep no state of their own, so keys, takes and the test hook all show in them. */
export interface Parts {
  toy: ToyPage;
  play: Play;
  view: View;
  hold: Hold;
  speaker: Speaker;
  studio: Studio;
  /** Has `show` called several times a second. */
  watch: (show: (state: State, panel: Panel) => void) => void;
}
