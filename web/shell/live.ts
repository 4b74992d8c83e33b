// The page as people play it: the controls, and what each frame does.
import { buildCard } from "./card";
import type { Panel, State } from "./engine";
import type { Update } from "./frames";
import { Hold } from "./hold";
import { listenToKeys } from "./keys";
import { Overlay, Toasts } from "./overlay";
import type { Parts } from "./parts";
import type { Play } from "./play";
import { Pointers } from "./pointers";
import { type Rung, Scaler } from "./scaler";
import type { Screen } from "./screen";
import { Speaker } from "./speaker";
import { FILM_FPS, Studio } from "./studio";
import type { ToyPage } from "./toy";
import { View } from "./view";

/** A longer frame loses the rest of its time, so that a stall or a hidden tab never makes the world jump. Seconds. */
const LONGEST_FRAME = 0.1;
/** Seconds between updates of the controls. */
const REFRESH = 0.08;
/** The toy itself is lightened only when frames take this many seconds with the picture at its plainest. */
const CRAWLING_FRAME = 1 / 10;

/** The screen's rungs, and under them the toy's. Those are input, so they wait while an opened take plays. */
function ladder({ load }: ToyPage, play: Play, screen: Screen): Rung[] {
  const [full, ...lighter] = load.values;
  let current = full;
  const carry = (value: number) => {
    if (value === current || play.isReplaying) return;
    play.input("set", load.setting, (current = value));
  };
  return [
    ...screen.rungs.map((rung) => ({ ...rung, apply: () => (rung.apply(), carry(full)) })),
    ...lighter.map((value) => ({
      slowerThan: CRAWLING_FRAME,
      helps: () => !play.isReplaying && Number(play.engine.state()[load.reading]) > value,
      apply: () => carry(value),
    })),
  ];
}

/** Builds the interface. */
export function startLive(toy: ToyPage, play: Play, screen: Screen, stage: HTMLElement): Update {
  const { engine } = play;
  const watchers: ((state: State, panel: Panel) => void)[] = [];
  const toasts = new Toasts();
  const parts: Parts = {
    toy,
    play,
    view: new View(play, toy.orbit),
    hold: new Hold(play, toy.main),
    speaker: new Speaker(engine),
    studio: new Studio(toy.name, play, toasts),
    watch: (show) => watchers.push(show),
  };
  const overlay = new Overlay(parts, screen, toasts);
  const pointers = new Pointers(stage, play, parts.view, { shiftTap: toy.main.tap, onUse: () => overlay.countUse() });
  const scaler = new Scaler(ladder(toy, play, screen), screen.firstRung);
  document.body.append(overlay.element, buildCard(parts));
  listenToKeys(parts);

  let sinceRefresh = 0;
  function refresh(): void {
    const [state, panel] = [engine.state(), engine.panel()];
    parts.studio.checkLength(panel.recording);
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
      parts.view.update(seconds / slices);
      play.advance(seconds / slices);
    }
  }

  return (seconds, lastWasDrawn) => {
    pointers.update();
    parts.speaker.hear(seconds, () => advance(Math.min(seconds, LONGEST_FRAME)));
    if (lastWasDrawn && !screen.pinned) scaler.observe(seconds);
    sinceRefresh += seconds;
    if (sinceRefresh > REFRESH) refresh();
  };
}
