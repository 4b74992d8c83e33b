import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClearAtEverySize, assertNear, centreOf, openToy, PHONE, QUICK } from "./browser.mjs";

test("every control sends its action and shows its state", async (t) => {
  const toy = await openToy(t);
  for (const name of ["Bite", "Hand", "Shake", "Feed 10", "Empty", "Sour", "Pastel"]) await toy.button(name).click();
  for (const name of ["Sugar coating", "Slow motion"]) await toy.switch(name).click();
  await toy.slider("Firmness").fill("0.8");
  await toy.slider("Wobble").press("Home");
  await toy.button("Pour").press("Enter");
  const settings = ["set colours pastel", "set sugar on", "speed 0.25", "set firmness 0.8", "set wobble 0"];
  const first = ["tool bite", "tool hand", "shake", "feed 10", "empty", "set colours sour"];
  assert.deepEqual(await toy.actions(), [...first, ...settings, "pour 25"]);
  assert.deepEqual(await toy.frame.locator("[aria-pressed=true]").allTextContents(), ["Hand1", "Pastel"]);
  assert.equal(await toy.frame.getByRole("switch", { checked: true }).count(), 2);
  await toy.frame.getByText("80%").waitFor();

  await toy.button("Reset").click();
  assert.deepEqual((await toy.actions()).sort(), settings.sort());
});

test("every key works", async (t) => {
  const toy = await openToy(t);
  const { keyboard } = toy.page;
  await toy.button("Hand").click();
  for (const key of ["2", "s", "F", "d", "e", "Control+e"]) await keyboard.press(key);
  await toy.frame.getByText("Tap to bite. Ears first?").waitFor();
  await keyboard.press("1");
  assert.deepEqual(await toy.actions(), ["tool hand", "tool bite", "shake", "feed 10", "drop", "empty", "tool hand"]);
  await keyboard.press("r");
  assert.deepEqual(await toy.actions(), []);

  await keyboard.down("p");
  await toy.frame.getByText(/^Bears: \d\d+ · Fed: 0$/).waitFor();
  await keyboard.up("p");
  await keyboard.press("Space");
  await toy.frame.getByText("SOFTWARE · PAUSED").waitFor();
  const { hash } = await toy.state();
  await toy.page.waitForTimeout(200);
  assert.equal((await toy.state()).hash, hash);
  await keyboard.press("Space");
  await toy.frame.getByText("SOFTWARE · LIVE").waitFor();

  await keyboard.press("c");
  assert.equal(await toy.button("Pour").isVisible(), false);
  assert.ok((await toy.view())[0] > 4);
  await keyboard.press("c");
  assert.equal(await toy.button("Pour").isVisible(), true);
});

test("cinema turns more slowly for reduced motion", async (t) => {
  const toy = await openToy(t, QUICK, { reducedMotion: "reduce" });
  await toy.button("Cinema").click();
  const from = (await toy.state()).t;
  const [yaw] = await toy.view();
  assertNear(yaw / ((await toy.state()).t - from), 3, 2.5);
  await toy.button("Leave cinema").click();
  await toy.button("Pour").waitFor();
});

test("the right button orbits and the wheel zooms, within limits", async (t) => {
  const toy = await openToy(t);
  const { mouse } = toy.page;
  await mouse.move(500, 600);
  await mouse.down({ button: "right" });
  await mouse.move(400, 20, { steps: 4 });
  await mouse.up({ button: "right" });
  await mouse.wheel(0, -3000);
  const [yaw, pitch, zoom] = await toy.view();
  assertNear(yaw, 30, 0.1);
  assert.deepEqual([pitch, zoom], [-14, 1.3]);
  assert.ok((await toy.actions()).every((action) => action.startsWith("camera")));
});

test("two fingers orbit and pinch, and do not bite", async (t) => {
  const toy = await openToy(t, QUICK, PHONE);
  await toy.button("Bite").tap();
  const [x, y] = await toy.at(0.5, 0.55);
  await toy.touch("touchStart", [x, y], [x + 100, y]);
  await toy.touch("touchMove", [x + 40, y], [x + 160, y]);
  await toy.touch("touchEnd");
  const [yaw, , zoom] = await toy.view();
  assertNear(yaw, -15, 0.1);
  assertNear(zoom, 1.2, 0.01);
  assert.equal((await toy.state()).bites, 0);
});

test("a drag is captured over the card, and Shift pours at the pointer", async (t) => {
  const toy = await openToy(t);
  const { mouse, keyboard } = toy.page;
  await mouse.move(...(await toy.at(0.5, 0.6)));
  await mouse.down();
  await mouse.move(...(await centreOf(toy.button("Shake"))));
  await mouse.up();
  await keyboard.down("Shift");
  await mouse.click(...(await toy.at(0.25, 0.1)));
  const actions = await toy.actions();
  assert.match(actions.join(), /^press 0.5 0.6,move [\d. ]+,release,pour 25 0.25 0.1$/);
});

test("a milestone is announced, and the hint fades with use", async (t) => {
  const toy = await openToy(t);
  for (let i = 0; i < 4; i++) await toy.page.mouse.click(...(await toy.at(0.1, 0.4)));
  await toy.frame.locator(".hint.faded").waitFor();
  await toy.frame.evaluate((at) => __toy.bite(...at), await toy.at(0.5, 0.6));
  await toy.frame.locator(".toasts p").waitFor();
});

test("at every size the controls are clear of the bear, and Pour is in reach", async (t) => {
  const toy = await openToy(t, QUICK, PHONE);
  const parts = [".card", "hgroup", ".status", ".counter", ".hint"];
  // prettier-ignore
  await assertClearAtEverySize(toy, parts, [[0.29, 0.15], [0.65, 0.79]], "Pour");
});
