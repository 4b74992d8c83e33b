// The page's WebAssembly, under node, against the goldens and the native program.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parseArgs } from "node:util";
import { Engine, SOUND_RATE } from "../../build/wasm/engine.mjs";
import { TOYS } from "./chromium.mjs";
import { assertSamePixels, gummy, readPng, root, saved, scratch } from "./native.mjs";

const golden = join(root, "golden");
const engines = Object.fromEntries(await Promise.all(TOYS.map(async (toy) => [toy, await Engine.start(toy)])));
const engine = engines.bear;

/** The engine of the take's toy, playing it. */
function playing(path) {
  const bytes = readFileSync(path);
  const engine = engines[/^toy (\w+)/m.exec(bytes)[1]];
  engine.openTake(path, bytes);
  return engine;
}

function renderCase(args) {
  const names = ["t", "size", "quality", "samples", "pass", "background", "camera", "take", "seed"];
  const options = Object.fromEntries(names.map((name) => [name, { type: "string" }]));
  options.set = { type: "string", multiple: true, default: [] };
  // Only when it is not strict does parseArgs take a value that starts with a minus.
  const { values, positionals } = parseArgs({ args, options, strict: false });
  for (const name of Object.keys(values)) assert.ok(name in options, `this test does not know --${name}`);

  const engine = values.take ? playing(join(golden, values.take)) : engines[positionals[0] ?? "bear"];
  if (!values.take) engine.playDemo();
  if (values.seed) engine.reseed(Number(values.seed));
  for (const assignment of values.set) engine.override(assignment);
  engine.seek(Number(values.t ?? 0));

  const [width, height = width] = (values.size ?? "1080").split("x").map(Number);
  const colour = values.background?.match(/^#(.*)/);
  const picture = {
    width,
    height,
    quality: values.quality ?? "standard",
    samples: Number(values.samples ?? 0),
    pass: values.pass,
    background: colour ? "colour" : values.background,
    backgroundColour: colour ? parseInt(colour[1], 16) : 0,
  };
  return engine.picture(picture, values.camera?.split(",").map(Number));
}

for (const line of readFileSync(join(golden, "cases.txt"), "utf8").split("\n")) {
  const [name, ...args] = (line.match(/"[^"]*"|'[^']*'|\S+/g) ?? []).map((word) => word.replace(/^["']|["']$/g, ""));
  if (!name || name.startsWith("#")) continue;
  test(`golden ${name}`, () => assertSamePixels(renderCase(args), readPng(join(golden, `${name}.png`)).data));
}

function assertStatesMatch(engine, ...options) {
  const lines = gummy("state", "--fps", 2, ...options).trim();
  for (const expected of lines.split("\n").map(JSON.parse)) {
    engine.seek(expected.t);
    const rounded = (state) =>
      Object.entries(state).map(([name, x]) => [name, [x].flat().map((y) => (y?.toFixed ? Math.fround(y) : y))]);
    assert.deepEqual(rounded(engine.state()), rounded(expected));
  }
}

for (const toy of TOYS) {
  test(`the ${toy} demo has the native states`, () => {
    engines[toy].playDemo();
    assertStatesMatch(engines[toy], toy);
  });
}

for (const name of readdirSync(join(root, "examples")).filter((file) => file.endsWith(".take"))) {
  test(`${name} has the native states`, () => {
    const path = join(root, "examples", name);
    assertStatesMatch(playing(path), "--take", path);
  });
}

test("a take has the native sound", async () => {
  // Its first cue is at 0, where live sound and film agree.
  const take =
    "gummy-take 1\ntoy bear\nduration 1.5\n0 shake\n0.1 pour 40\n0.7 bite 0.5 0.6\n1 speed 0.25\n1 poke 0.5 0.3\n";
  gummy("render", "--take", saved("sound.take", take), "-o", "sound.wav", "--quiet");
  const wav = readFileSync(join(scratch, "sound.wav"));
  const fresh = await Engine.start("bear");
  fresh.listen(true);
  fresh.openTake("sound.take", Buffer.from(take));
  fresh.seek(1.5);
  const samples = [0, 1, 2].flatMap(() => [...fresh.sound(SOUND_RATE / 2)]);
  const start = wav.length - 2 * samples.length;
  const error = samples.reduce((most, x, i) => Math.max(most, Math.abs(32767 * x - wav.readInt16LE(start + 2 * i))), 0);
  assert.ok(error <= 0.51, `a sample is ${error} steps from the program's`);
});

test("live sound starts with the next block, whatever the film's time", () => {
  engine.startOver();
  engine.advance(2);
  engine.listen(true);
  assert.ok(engine.sound(SOUND_RATE / 10).every((sample) => sample === 0));
  engine.input("shake");
  engine.advance(1 / 60);
  assert.ok(engine.sound(SOUND_RATE / 100).some((sample) => Math.abs(sample) > 0.05));
});

test("the look changes with anything that shows, and not at rest", () => {
  const changesAfter = (seconds) => {
    engine.lookHasChanged();
    engine.advance(seconds);
    return engine.lookHasChanged();
  };
  engine.startOver();
  for (const line of ["poke 0.5 0.6", "pour 1", "set colours sour", "set sugar on", "camera 5 0 1 1"]) {
    engine.advance(10);
    assert.equal(changesAfter(1), false, `before ${line}`);
    engine.input(line);
    assert.equal(changesAfter(0.2), true, line);
  }
});

test("a paused toy, or a bag at rest, is not drawn again", () => {
  const changesAfter = (engine, wait) => {
    engine.lookHasChanged();
    engine.picture({ width: 24, height: 16, quality: "draft" });
    wait();
    return engine.lookHasChanged();
  };
  const { sumo, bag } = engines;
  for (const engine of [sumo, bag]) engine.startOver();
  bag.input("set bears 2");
  bag.input("set hops off");
  for (const engine of [sumo, bag]) engine.advance(4);
  assert.equal(
    changesAfter(sumo, () => sumo.state()),
    false,
  );
  assert.equal(
    changesAfter(sumo, () => sumo.input("set xray on")),
    true,
  );
  assert.equal(
    changesAfter(bag, () => bag.advance(1)),
    false,
  );
});

test("play at changing sizes takes no more memory", () => {
  const memory = (side) => engine.picture({ width: side, height: side, quality: "draft" }).buffer.byteLength;
  engine.startOver();
  const before = memory(32);
  for (const [i, line] of ["pour 200", "bite 0.6 0.22", "feed 10", "shake", "empty", "reset"].entries()) {
    engine.input(line);
    engine.advance(1);
    engine.take();
    assert.equal(memory(64 * (i + 1)), before, line);
  }
});
