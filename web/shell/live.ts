// The page as people play it: the controls, and what each frame does.
import { element } from "./dom";
import type { Panel, State } from "./engine";
import type { Update } from "./frames";
import { Keys } from "./keys";
import { Toasts } from "./labels";
import { ladder } from "./ladder";
import { build, type Parts } from "./parts";
import type { Play } from "./play";
import { Pointers } from "./pointers";
import { Scaler } from "./scaler";
import type { Screen } from "./screen";
import { Speaker } from "./speaker";
import { FILM_FPS, Studio } from "./studio";
import type { ToyPage } from "./toy";
import { View } from "./view";

/** A longer frame loses the rest of its time, so that a stall or a hidden tab never makes the world jump. Seconds. */
const LONGEST_FRAME = 0.1;
/** Seconds between updates of the controls. */
const REFRESH = 0.08;

/** Builds the interface. */
export function startLive(toy: ToyPage, play: Play, screen: Screen, stage: HTMLElement): Update {
  const { engine } = play;
  const watchers: ((state: State, panel: Panel) => void)[] = [];
  const toasts = new Toasts();
  const view = new View(play, toy.orbit);
  const parts: Parts = {
    title: toy.title,
    stage,
    screen,
    play,
    view,
    keys: new Keys(play, view),
    pointers: new Pointers(stage, play, view, toy.shiftTap),
    speaker: new Speaker(engine),
    studio: new Studio(toy.name, play, toasts),
    toasts,
    watch: (show) => watchers.push(show),
  };
  const scaler = screen.pinned ? undefined : new Scaler(...ladder(toy, play, screen));
  document.body.append(element("div", { class: "overlay" }, ...build(parts, toy.labels)), ...build(parts, toy.panels));

  let sinceRefresh = 0;
  function refresh(): void {
    const [state, panel] = [engine.state(), engine.panel()];
    parts.studio.checkLength(panel.recording);
    parts.pointers.showCursor();
    document.body.classList.toggle("cinema", view.cinema);
    for (const show of watchers) show(state, panel);
    for (let toast = engine.nextToast(); toast; toast = engine.nextToast()) toasts.show(toast);
    sinceRefresh = 0;
  }
  refresh();
  for (const done of ["click", "keydown"]) addEventListener(done, refresh);

  /** In slices of a film's frame, so that a camera move filmed later is smooth however slow the page was. */
  function advance(seconds: number): void {
    const slices = Math.max(Math.round(seconds * FILM_FPS), 1);
    for (let i = 0; i < slices; i++) {
      view.update(seconds / slices);
      play.advance(seconds / slices);
    }
  }

  return (seconds, lastWasDrawn) => {
    parts.pointers.update();
    parts.speaker.hear(seconds, () => advance(Math.min(seconds, LONGEST_FRAME)));
    if (lastWasDrawn) scaler?.observe(seconds);
    sinceRefresh += seconds;
    if (sinceRefresh > REFRESH) refresh();
  };
}
