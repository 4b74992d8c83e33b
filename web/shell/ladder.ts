// The qualities that the scaler walks, from the best down.
import type { Play } from "./play";
import type { Rung } from "./scaler";
import type { Screen } from "./screen";
import type { ToyPage } from "./toy";

/** Shares of a toy's effects that are spared while the picture is still at its best. Below that, all are. */
const SPARED = [0, 0.5];
/** The toy itself is lightened only when frames take this many seconds with the picture at its plainest. The scaler
 * overlooks the slowest frames, so this is what keeps the true rate above 20 a second. */
const CRAWLING_FRAME = 1 / 24;

function and(rung: Rung, more: () => void): Rung {
  return { ...rung, apply: () => (rung.apply(), more()) };
}

function withEffects(rungs: Rung[], { engine }: Play): Rung[] {
  const [best] = rungs;
  return [
    ...SPARED.map((share) => and(best, () => engine.spare(share))),
    ...rungs.map((rung) => and(rung, () => engine.spare(1))),
  ];
}

/** These are input, so they wait while an opened take plays. */
function withLoad(rungs: Rung[], play: Play, load: NonNullable<ToyPage["load"]>): Rung[] {
  const [full, ...lighter] = load.values;
  let current = full;
  const carry = (value: number) => {
    if (value === current || play.isReplaying) return;
    play.input("set", load.setting, (current = value));
  };
  return [
    ...rungs.map((rung) => and(rung, () => carry(full))),
    ...lighter.map((value) => ({
      slowerThan: CRAWLING_FRAME,
      helps: () => !play.isReplaying && Number(play.engine.state()[load.reading]) > value,
      apply: () => carry(value),
    })),
  ];
}

/** The rungs, and the one to start at. */
export function ladder(toy: ToyPage, play: Play, screen: Screen): [Rung[], number] {
  const rungs = toy.hasEffects ? withEffects(screen.rungs, play) : screen.rungs;
  const first = screen.firstRung && screen.firstRung + rungs.length - screen.rungs.length;
  return [toy.load ? withLoad(rungs, play, toy.load) : rungs, first];
}
