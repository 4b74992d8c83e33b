// Matches with no show, played a few milliseconds at a time so that the page goes on answering.
import type { Engine } from "../../shell/engine";

/** What `gummy tally --json` prints. */
export interface Tally {
  matches: number;
  seed: number;
  wins: [number, number];
  rounds: [number, number];
  draws: number;
  moves: Record<string, number>;
  medianRoundSeconds: number;
  bestSeed: number;
}

const CHUNK_MS = 12;
const STEPS_A_CALL = 60;

/** A timer would wait some milliseconds, and a whole second in a hidden tab. */
function giveWay(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((done) => (port1.onmessage = done)).finally(() => port1.close());
}

/** The core has room for one, so each waits for the last. */
let queue: Promise<unknown> = Promise.resolve();

/** `goOn` sees each chunk's progress, and can stop the tally short. */
export function runTally(
  engine: Engine,
  { matches, seed, ring }: { matches: number; seed: number; ring: number },
  goOn: (soFar: Tally) => boolean = () => true,
): Promise<Tally> {
  const run = queue.then(async () => {
    let tally = engine.json<Tally>("sumo_tally_start", seed, matches, ring);
    while (tally.matches < matches && goOn(tally)) {
      const end = performance.now() + CHUNK_MS;
      while (tally.matches < matches && performance.now() < end)
        tally = engine.json("sumo_tally_advance", STEPS_A_CALL);
      await giveWay();
    }
    return tally;
  });
  queue = run.catch(() => undefined);
  return run;
}
