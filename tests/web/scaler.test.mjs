import assert from "node:assert/strict";
import { test } from "node:test";
import { ladder } from "../../build/wasm/ladder.mjs";
import { Scaler } from "../../build/wasm/scaler.mjs";

const LIMIT = 1 / 45;

/** Plays on a machine where rung i costs `costs[i]` seconds, behind a 60 Hz display. Returns the rungs visited. */
function play(costs, first, seconds, { limits = [], helps, stall = () => 0 } = {}) {
  const visits = [];
  const rungs = costs.map((_, i) => ({ slowerThan: limits[i] ?? LIMIT, helps, apply: () => visits.push(i) }));
  const scaler = new Scaler(rungs, first);
  for (let time = 0, frame = 0; time < seconds; frame++) {
    const taken = Math.ceil(costs[visits.at(-1)] * 60) / 60 + stall(frame);
    scaler.observe(taken);
    time += taken;
  }
  return visits;
}

test("it comes down to the first rung that is quick enough", () => {
  assert.deepEqual(play([0.1, 0.04, 0.01, 0.005], 0, 2.5), [0, 1, 2]);
});

test("it climbs when there is time to spare", () => {
  assert.deepEqual(play([0.01, 0.008, 0.004], 2, 10), [2, 1, 0]);
});

test("it tries a rung that failed less and less often", () => {
  const trials = play([0.03, 0.01], 1, 300).filter((rung) => rung === 0).length;
  assert.ok(trials >= 3 && trials <= 8, `${trials} trials`);
});

test("a stall now and then costs no quality", () => {
  assert.deepEqual(play([0.01, 0.005], 0, 60, { stall: (frame) => (frame % 100 === 50 ? 2 : 0) }), [0]);
});

test("a rung with a higher limit is kept for frames that crawl", () => {
  const limits = [LIMIT, LIMIT, 0.1];
  assert.deepEqual(play([0.05, 0.04, 0.01], 0, 20, { limits }), [0, 1]);
  assert.deepEqual(play([0.3, 0.2, 0.15], 0, 20, { limits }), [0, 1, 2]);
});

test("a rung that would save nothing is left alone", () => {
  assert.deepEqual(play([0.3, 0.2], 0, 20, { helps: () => false }), [0]);
});

test("a toy's effects are spared before its picture, and its load is lightened last", () => {
  const now = { cap: 48 };
  const screen = { firstRung: 1, rungs: [900, 400].map((side) => ({ apply: () => (now.side = side) })) };
  const play = { engine: { spare: (share) => (now.spared = share) }, input: (_, name, value) => (now[name] = value) };
  const [rungs, first] = ladder({ hasEffects: true, load: { setting: "cap", values: [48, 16] } }, play, screen);
  const walked = rungs.map((rung) => (rung.apply(), `${now.spared} ${now.side} ${now.cap}`));
  assert.deepEqual(walked, ["0 900 48", "0.5 900 48", "1 900 48", "1 400 48", "1 400 16"]);
  assert.equal(first, 3);
});
