import assert from "node:assert/strict";
import { test } from "node:test";
import { Engine } from "../../build/wasm/engine.mjs";
import { assertClearAtEverySize, assertNear, give, openToy, PHONE, QUICK } from "./browser.mjs";
import { gummy } from "./native.mjs";

const openSumo = (t, query = QUICK, options = {}) => openToy(t, query, { toy: "sumo", ...options });
const inCard = (toy, name) => toy.frame.locator(".card").getByRole("button", { name, exact: true });
const nativeTally = (matches, seed) => JSON.parse(gummy("tally", "--matches", matches, "--seed", seed, "--json"));

/** Plays the toy at its top speed until a reading has this value, and pauses it there. */
async function hurryTo(toy, name, value) {
  await toy.frame.evaluate(() => __toy.input("speed 8"));
  const pauseThere = ([name, value]) =>
    __toy.getState()[name] === value &&
    (__toy.input("speed 1"), dispatchEvent(new KeyboardEvent("keydown", { key: " " })), true);
  await toy.until(pauseThere, [name, value]);
}

/** A paused round before its charge, and the place of a wrestler's belly. */
async function standStill(toy) {
  await toy.frame.evaluate(() => __toy.input("set show off"));
  await toy.page.keyboard.press("Space");
  await toy.reads("phase", "ready");
  const { t } = await toy.state();
  const engine = await Engine.start("sumo");
  engine.openTake("page", Buffer.from(await toy.frame.evaluate(() => __toy.take())));
  engine.seek(t);
  const row = Array.from({ length: 50 }, (_, i) => i / 100).filter((x) => engine.touches(x, 0.5));
  return toy.at(row[row.length >> 1], 0.5);
}

test("every control and key sends its action and shows its state", async (t) => {
  const toy = await openSumo(t);
  const { keyboard } = toy.page;
  await toy.frame.getByText("Tap a wrestler to poke it. It won't change the round.").waitFor();
  for (const name of ["Shove", "Rematch", "Reset score"]) await inCard(toy, name).click();
  await toy.frame.getByText("Drag a wrestler to push it. Assisted rounds don't count.").waitFor();
  for (const name of ["Show", "Auto rematch", "Slow motion", "X-ray"]) await toy.switch(name).click();
  await toy.slider("Wobble").press("End");
  await toy.slider("Ring size").press("Home");
  for (const key of ["1", "2", "3", "Enter"]) await keyboard.press(key);
  await toy.frame.getByText("Grab a wrestler and throw it.").waitFor();
  const settings = ["set show off", "set auto off", "speed 0.25", "set xray on", "set wobble 1", "set ring 1"];
  const keyed = ["tool poke", "tool shove", "tool fling", "rematch"];
  assert.deepEqual(await toy.actions(), ["tool shove", "rematch", "clear", ...settings, ...keyed]);
  assert.equal(await toy.frame.getByLabel("Seed", { exact: true }).inputValue(), "3");

  await keyboard.press("m");
  await toy.frame.getByText("MUTED").click();
  await toy.frame.getByText("ON", { exact: true }).waitFor();
  await keyboard.press("Space");
  await toy.frame.getByText("SOFTWARE · PAUSED").waitFor();
  await toy.button("Resume").click();
  await toy.frame.getByText("SOFTWARE · LIVE").waitFor();
  await keyboard.press("r");
  assert.deepEqual((await toy.actions()).sort(), settings.sort());
});

test("the Sound slider sets the level, and at nothing it is silent", async (t) => {
  const toy = await openSumo(t);
  await toy.slider("Sound").press("Home");
  const blocks = await toy.frame.evaluate(() => heard.blocks);
  await inCard(toy, "Rematch").click();
  await toy.play(1);
  assert.equal(await toy.frame.evaluate(() => heard.blocks), blocks);
  await toy.slider("Sound").press("End");
  await toy.until((before) => heard.blocks > before, blocks);
});

test("cinema leaves only the picture until a tap, the card collapses, and reduced motion calms it", async (t) => {
  const toy = await openSumo(t, QUICK, { reducedMotion: "reduce" });
  const stageWidth = async () => (await toy.frame.locator(".stage").boundingBox()).width;
  await toy.page.keyboard.press("c");
  assert.equal(await toy.frame.locator("body").innerText(), "");
  await toy.page.mouse.click(300, 300);
  await toy.frame.getByText("POKEABLE · SPECIMEN 005").waitFor();
  assert.deepEqual(await toy.actions(), ["set calm on", "set cinema on", "set cinema off"]);
  await toy.button("Hide controls").click();
  assert.equal(await stageWidth(), toy.page.viewportSize().width);
  await toy.button("Show controls").click();
  assert.ok((await stageWidth()) < toy.page.viewportSize().width - 240);
});

test("the seed field plays its seed, and keeps the last good one against nonsense", async (t) => {
  const toy = await openSumo(t);
  const field = toy.frame.getByLabel("Seed", { exact: true });
  const enter = async (text) => (await field.fill(""), await field.pressSequentially(text), field.press("Enter"));
  await enter("4294967295");
  for (const nonsense of ["<b>12 scr", "-1", "1.5", "4294967296", ""]) {
    await enter(nonsense);
    assert.ok((await toy.frame.getByRole("alert").innerText()).startsWith(`“${nonsense}” is not a seed.`));
    assert.equal(await field.inputValue(), "4294967295");
  }
  assert.deepEqual(await toy.actions(), ["watch 4294967295"]);
  await toy.button("Random seed").click();
  assert.equal(await field.inputValue(), String((await toy.state()).seed));
  assert.match((await toy.actions())[1], /^watch \d{1,6}$/);
});

test("Fair fight shows the simulation's parameters for both, and How it fights explains", async (t) => {
  const toy = await openSumo(t);
  await toy.frame.getByText("Fair fight").click();
  const parameters = (await Engine.start("sumo")).json("sumo_parameters");
  const values = parameters.flatMap(({ value }) => [String(value), String(value)]);
  assert.deepEqual(await toy.frame.locator("table > tr > td").allInnerTexts(), values);
  await toy.frame.getByText("How it fights").press("Enter");
  await toy.frame.getByText(/^One controller drives both/).waitFor();
  assert.deepEqual(await toy.actions(), []);
});

test("Enter skips a replay, and the winner screen scores the match and offers a rematch", async (t) => {
  const toy = await openSumo(t);
  await toy.switch("Auto rematch").click();
  await hurryTo(toy, "phase", "replay");
  await toy.page.keyboard.press("Enter");
  assert.equal((await toy.actions()).at(-1), "skip");
  assert.equal(await toy.frame.locator(".again").isVisible(), false);
  await toy.switch("Show").click();
  await toy.button("Resume").click();
  await hurryTo(toy, "phase", "winner");

  const { wins, rounds, draws } = nativeTally(1, 1);
  assert.deepEqual(await toy.frame.locator(".score b").allInnerTexts(), [wins[0], draws, wins[1]].map(String));
  for (const [who, tint] of ["claude", "chatgpt"].entries()) {
    assert.equal(await toy.frame.locator(`.score li.${tint}:not(.assisted)`).count(), rounds[who]);
  }
  await toy.frame.locator(".again button").click();
  assert.equal((await toy.state()).seed, 2);
});

test("a second finger does not break a fling, and its round is hollow in the history", async (t) => {
  const toy = await openSumo(t, QUICK, PHONE);
  await toy.button("Fling").tap();
  const [x, y] = await standStill(toy);
  await toy.touch("touchStart", [x, y]);
  await toy.reads("held", true);
  await toy.touch("touchStart", [x, y], [300, 300]);
  await toy.touch("touchMove", [x, y - 90], [200, 350]);
  await toy.page.keyboard.press("Space");
  await toy.play(0.5);
  assert.equal((await toy.state()).held, true);
  assert.match((await toy.actions()).join(), /,press [\d. ]+,move [\d. ]+$/);
  await toy.touch("touchEnd");
  await toy.frame.evaluate(() => __toy.input("speed 8"));
  await toy.frame.locator(".score li.assisted").waitFor();
});

test("the background orbits and the wheel zooms, and then the director has the camera back", async (t) => {
  const toy = await openSumo(t);
  const { mouse } = toy.page;
  await toy.switch("Show").click();
  await mouse.move(60, 200);
  await mouse.down();
  await mouse.move(160, 200);
  await mouse.wheel(0, -3000);
  await toy.play(3);
  const [yaw, , zoom] = await toy.view();
  assertNear(yaw, -30, 0.1);
  assert.equal(zoom, 1.8);
  assert.equal((await toy.actions())[1], "set director off");
  await mouse.up();
  await toy.until(() => __toy.take().includes("set director on"));
  assert.deepEqual(await toy.view(), [0, 0, 1, 1.2]);
});

test("Sim 100 can be cancelled, has the program's figures, and leads to the best bout", async (t) => {
  const toy = await openSumo(t, `${QUICK}&seed=5`);
  const { keyboard } = toy.page;
  const sheet = toy.frame.getByRole("dialog", { name: "Sim 100" });
  await keyboard.press("b");
  await toy.frame.getByText("Run Sim 100 to find the best bout.").waitFor();
  await inCard(toy, "Sim 100").click();
  await sheet.getByText(/^[1-9]\d? of 100 matches$/).waitFor();
  await toy.button("Cancel").click();
  await toy.frame.getByText("SOFTWARE · LIVE").waitFor();
  assert.equal(await sheet.isVisible(), false);

  await toy.switch("Show").click();
  await keyboard.press("s");
  const { hash } = await toy.state();
  await sheet.getByText("100 matches · same body · same brain").waitFor();
  assert.equal((await toy.state()).hash, hash);
  const { wins, rounds, draws, moves, bestSeed } = nativeTally(100, 5);
  const [shownRounds, shownDraws, seed, move] = await sheet.locator("dd").allTextContents();
  assert.deepEqual(await sheet.locator("b").allInnerTexts(), wins.map(String));
  assert.deepEqual([shownRounds, shownDraws, seed], [rounds.join(" – "), String(draws), "5"]);
  assert.equal(moves[move.split(" ")[0]], Math.max(...Object.values(moves)));
  await keyboard.press("b");
  assert.deepEqual((await toy.actions()).slice(-2), ["set show on", `watch ${bestSeed}`]);
  await toy.frame.getByText("SOFTWARE · LIVE").waitFor();
});

test("__toy.tally gives the program's JSON, for runs that overlap too", async (t) => {
  const toy = await openSumo(t, `${QUICK}&t=0`);
  const runs = [
    [2, 4294967295],
    [1, 7],
  ];
  const rounded = (tally) => ({ ...tally, medianRoundSeconds: Math.fround(tally.medianRoundSeconds) });
  const found = await toy.frame.evaluate((runs) => Promise.all(runs.map((run) => __toy.tally(...run))), runs);
  assert.deepEqual(
    found.map(rounded),
    runs.map((run) => rounded(nativeTally(...run))),
  );
  await assert.rejects(
    toy.frame.evaluate(() => __toy.tally(0, 1)),
    /matches is 0: expected a whole number from 1/,
  );
});

test("an opened take keeps its own settings, and another toy's is refused", async (t) => {
  const toy = await openSumo(t);
  await give(toy, "paste", "gummy-take 1\ntoy sumo\nseed 9\nduration 60\n0 set cinema on\n");
  await toy.reads("seed", 9);
  await toy.play(0.3);
  assert.deepEqual(await toy.actions(), ["set cinema on"]);
  await give(toy, "paste", "gummy-take 1\ntoy bag\n");
  assert.match(await toy.frame.locator("dialog pre").innerText(), /open it in bag.html/);
});

test("at every size the controls are clear of the fight, and Rematch is in reach", async (t) => {
  const toy = await openSumo(t, QUICK, PHONE);
  await toy.page.keyboard.press("Space");
  // prettier-ignore
  await assertClearAtEverySize(toy, [".side", ".top", ".corner"], [[0.05, 0.2], [0.95, 0.75]], "Rematch");
});

test("the score and the hint give way to the entrance's name cards", async (t) => {
  const toy = await openSumo(t);
  const hasOpacity = (value) => getComputedStyle(document.querySelector(".corner")).opacity === value;
  await hurryTo(toy, "phase", "entrance");
  await toy.until(hasOpacity, "0");
  await toy.frame.evaluate(() => __toy.input("set show off"));
  await toy.until(hasOpacity, "1");
});
