import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClearAtEverySize, assertNear, openToy, PHONE, QUICK } from "./browser.mjs";

const openBag = (t, query = QUICK, options = {}) => openToy(t, query, { toy: "bag", ...options });

test("every control and key sends its action", async (t) => {
  const toy = await openBag(t);
  for (const name of ["One more", "Pour all", "Tidy up", "Grape"]) await toy.button(name).click();
  for (const name of ["Hops", "Sugar grain"]) await toy.switch(name).click();
  await toy.slider("Wobble").press("End");
  await toy.page.keyboard.press("ArrowRight");
  for (const key of ["1", "p"]) await toy.page.keyboard.press(key);
  await toy.frame.getByText("SOFTWARE · PAUSED").waitFor();
  const settings = ["set colours grape", "set hops off", "set sugar off", "set wobble 1"];
  assert.deepEqual(await toy.actions(), ["pour 1", "pour 48", "fade 0.7", ...settings, "pour 1"]);

  for (const key of ["p", "r", "Space"]) await toy.page.keyboard.press(key);
  await toy.frame.getByText(/^Bears: ([89]|\d\d) of 48$/).waitFor();
  assert.equal(await toy.frame.locator("[aria-pressed=true]").innerText(), "Grape");
});

test("the cursor shows what can be grabbed, a drag holds a bear, and the background orbits", async (t) => {
  const toy = await openBag(t, `${QUICK}&bears=1`);
  const { mouse } = toy.page;
  const cursorIs = (name) =>
    toy.until((name) => getComputedStyle(document.querySelector("canvas")).cursor === name, name);
  await toy.frame.evaluate(() => (gummy.params.hops = false));
  await toy.reads("asleep", true);
  await mouse.move(...(await toy.at(0.61, 0.6)));
  await cursorIs("grab");
  await mouse.down();
  await cursorIs("grabbing");
  assert.equal((await toy.state()).held, true);
  await mouse.up();

  const [x, y] = await toy.at(0.2, 0.8);
  await mouse.move(x, y);
  await cursorIs("auto");
  await mouse.down();
  await mouse.move(x + 100, y);
  await mouse.up();
  assertNear((await toy.view())[0], -30, 0.1);
  await mouse.dblclick(x, y);
  assert.deepEqual(await toy.view(), [0, 0, 1, 0.4]);
});

test("its flags reach the toy, and window.gummy drives it", async (t) => {
  const toy = await openBag(t, "renderer=software&bears=7&wobble=20&still=1&flat=1&quality=low");
  const { bears, wobble, still, flat } = await toy.frame.evaluate(() => ({ ...gummy.params }));
  assert.deepEqual([bears, wobble, still, flat], [7, 0.2, "on", "on"]);
  const { hash } = await toy.state();
  await toy.until((frames) => gummy.frames() > frames + 40, await toy.frame.evaluate(() => gummy.frames()));
  assert.equal((await toy.state()).hash, hash);
  assert.equal(await toy.frame.evaluate(() => document.querySelector("canvas").height), 320);

  await assert.rejects(
    toy.frame.evaluate(() => (gummy.params.wobble = 7)),
    /0 to 1/,
  );
  await toy.frame.evaluate(() => ((gummy.params.still = false), gummy.pour(2)));
  await toy.reads("bears", 9);
  assert.equal(await toy.frame.evaluate(() => (gummy.reset(), __toy.getState().bears)), 7);
});

test("a flag out of range is refused with its range", async (t) => {
  const toy = await openBag(t, "bears=49", { ready: false });
  assert.match(await toy.frame.getByRole("alert").innerText(), /bears=49: expected a whole number from 1 to 48/);
});

test("at every size the controls are clear of the bears, and Pour is in reach", async (t) => {
  const toy = await openBag(t, `${QUICK}&still=1`, PHONE);
  const parts = [".card", "hgroup", ".status", ".counter", ".hint"];
  // prettier-ignore
  await assertClearAtEverySize(toy, parts, [[0.15, 0.3], [0.85, 0.75]], "Pour");
});
