// The faults that pages like this one have. Every test also fails on a console error, a request or a touch of storage.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertHeard, centreOf, findColour, isBlue, openToy, PHONE, QUICK } from "./browser.mjs";
import { assertSamePixels, gummy, nativePicture, saved } from "./native.mjs";

const BELLY = [0.5, 0.6];
const SMALL = { viewport: { width: 240, height: 240 } };

test("a lost WebGL context has a stand-in, and comes back with the same picture", async (t) => {
  const toy = await openToy(t, "renderer=gl&t=1.5", SMALL);
  const before = await toy.screenshot();
  assert.ok(findColour(before, isBlue).length > 200);
  const loser = await toy.frame.evaluateHandle(() =>
    document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context"),
  );
  const drawnBy = async (name) => {
    await toy.until((wanted) => __toy.getState().renderer === wanted, name);
    await toy.frame.evaluate(() => new Promise(requestAnimationFrame));
  };
  await loser.evaluate((context) => context.loseContext());
  await drawnBy("software");
  assert.ok(findColour(await toy.screenshot(), isBlue).length > 200);
  await loser.evaluate((context) => context.restoreContext());
  await drawnBy("webgl2");
  assert.ok((await toy.screenshot()).data.equals(before.data));
});

/** With no interface over the picture. */
async function openBare(t, query) {
  const toy = await openToy(t, query, { viewport: { width: 240, height: 400 } });
  await toy.frame.addStyleTag({ content: "body > :not(.stage) { opacity: 0 }" });
  return toy;
}

/** Acts, and gives the canvas once the page has had the frames to draw that. */
async function pictureAfter(toy, line) {
  await toy.frame.evaluate(async (line) => {
    __toy.input(line);
    for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame);
  }, line);
  return (await toy.screenshot()).data;
}

// The plainest WebGL2 draws its shadows on every other frame, so the same view is met on an odd one and an even one.
test("a picture that comes to rest has its own shadows", async (t) => {
  const toy = await openBare(t, "renderer=gl&quality=low");
  const pictures = [];
  for (const yaw of [60, 120, 180, 60]) pictures.push(await pictureAfter(toy, `camera ${yaw} 0 1`));
  assert.ok(!pictures[0].equals(pictures[1]));
  assertSamePixels(pictures[3], pictures[0]);
});

test("WebGL2 lights a tipped tray as draft does", async (t) => {
  const toy = await openBare(t, "renderer=gl");
  await toy.frame.evaluate(() => __toy.input("empty"));
  await toy.play(0.3);
  await toy.page.keyboard.press("Space");
  await toy.frame.evaluate(async () => {
    for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame);
  });
  const clip = await toy.frame.locator(".stage").boundingBox();
  saved("gl.png", await toy.page.screenshot({ clip }));
  const take = saved("tipped.take", await toy.frame.evaluate(() => __toy.take()));
  const size = `${Math.round(clip.width)}x${Math.round(clip.height)}`;
  nativePicture("--take", take, "--t", (await toy.state()).t, "--size", size, "--quality", "draft");
  t.diagnostic(gummy("diff", "gl.png", "native.png", "--metric", "flip", "--threshold", 0.06, "--json"));
});

// Every frame of these tests is slow. On the way down, the GPU's targets and its maps of shadows change their size.
test("a slow WebGL2 page comes down to the picture of one that starts at its plainest", async (t) => {
  const expected = await pictureAfter(await openBare(t, "renderer=gl&quality=low"), "reset");
  const toy = await openBare(t, "renderer=gl");
  await toy.until(() => (__toy.shake(), document.querySelector("canvas").width < 0.6 * innerWidth));
  await toy.until((end) => (__toy.shake(), __toy.getState().t > end), (await toy.state()).t + 2);
  assertSamePixels(await pictureAfter(toy, "reset"), expected);
});

test("sound returns after a suspension and after a hidden tab, with no new gesture", async (t) => {
  const toy = await openToy(t);
  const pour = () => toy.frame.evaluate(() => __toy.pour(10));
  await assertHeard(toy, () => toy.button("Shake").click());

  await toy.frame.evaluate(() => heard.contexts[0].suspend());
  await toy.until(() => heard.contexts[0].state === "running");
  await assertHeard(toy, pour);

  await toy.frame.evaluate(() => (setHidden(true), heard.contexts[0].suspend()));
  assert.equal(await toy.frame.evaluate(() => heard.contexts[0].state), "suspended");
  await toy.frame.evaluate(() => setHidden(false, 60));
  await toy.until(() => heard.contexts[0].state === "running");
  await assertHeard(toy, pour);
});

/** Finds the head in a screenshot, and bites just outside its left edge and then just inside. */
async function assertAim(toy, tap) {
  await toy.frame.evaluate(() => (__toy.reset(), __toy.input("tool bite")));
  await toy.play(0.3);
  // The jar, the card and the shadow have some blue too.
  const [[left, top], [right, bottom]] = [await toy.at(0.2, 0.1), await toy.at(0.6, 0.55)];
  const head = findColour(await toy.screenshot(), isBlue).filter(([x, y]) => x > left && y > top && y < bottom);
  const [x, y] = head.reduce((leftmost, pixel) => (pixel[0] < leftmost[0] ? pixel : leftmost));
  const margin = (right - left) / 16;
  for (const [bites, offset] of [-margin, margin].entries()) {
    await tap(x + offset, y);
    await toy.play(0.5);
    assert.equal((await toy.state()).bites, bites);
  }
}

test("the mouse hits at a pixel ratio of 2, and after a resize", async (t) => {
  const toy = await openToy(t, "renderer=software", { deviceScaleFactor: 2 });
  const click = (x, y) => toy.page.mouse.click(x, y);
  await assertAim(toy, click);
  await toy.page.setViewportSize({ width: 560, height: 700 });
  await assertAim(toy, click);
});

test("a finger hits at a pixel ratio of 3, and after a rotation", async (t) => {
  const toy = await openToy(t, "renderer=software", { ...PHONE, deviceScaleFactor: 3 });
  const tap = (x, y) => toy.page.touchscreen.tap(x, y);
  await assertAim(toy, tap);
  await toy.page.setViewportSize({ width: PHONE.viewport.height, height: PHONE.viewport.width });
  await assertAim(toy, tap);
});

test("ten minutes in a hidden tab are dropped, not simulated", async (t) => {
  const toy = await openToy(t);
  await toy.frame.evaluate(() => (__toy.pour(40), __toy.drop()));
  await toy.play(0.6);
  const [before, after] = await toy.frame.evaluate(async () => {
    setHidden(true);
    await new Promise((done) => setTimeout(done, 200));
    const hidden = __toy.getState();
    setHidden(false, 600);
    await new Promise(requestAnimationFrame);
    return [hidden, __toy.getState()];
  });
  assert.ok(after.t > before.t && after.t < before.t + 0.25, `from ${before.t} to ${after.t}`);
  await toy.play(1);
  const { volumeRatio, minDet, smallBears } = await toy.state();
  assert.ok(Math.abs(volumeRatio - 1) < 0.05 && minDet > 0 && smallBears > 30);
});

test("a cancelled pointer lets go of the bear", async (t) => {
  const toy = await openToy(t, QUICK, PHONE);
  await toy.touch("touchStart", await toy.at(...BELLY));
  await toy.touch("touchMove", await toy.at(0.62, 0.55));
  await toy.play(0.5);
  assert.match((await toy.actions()).at(-1), /^move/);
  await toy.touch("touchCancel");
  await toy.until(() => __toy.getState().asleep);
  assert.equal((await toy.actions()).at(-1), "release");
});

test("a cancelled pointer, or a hidden tab, lets go of Pour", async (t) => {
  const toy = await openToy(t, QUICK, PHONE);
  await toy.touch("touchStart", await centreOf(toy.button("Pour")));
  await toy.until(() => __toy.getState().smallBears > 3);
  await toy.touch("touchCancel");
  await toy.until(() => __toy.take().includes("stream off"));

  await toy.button("Pour").focus();
  await toy.page.keyboard.down("p");
  await toy.until(() => __toy.take().split("stream on").length === 3);
  await toy.frame.evaluate(() => (setHidden(true), setHidden(false)));
  assert.deepEqual(await toy.actions(), ["stream on", "stream off", "stream on", "stream off"]);
});

test("without WebAssembly it says so", async (t) => {
  const toy = await openToy(t, "", { ready: false, prepare: () => delete window.WebAssembly });
  assert.match(await toy.frame.getByRole("alert").innerText(), /needs WebAssembly/);
});

test("a bad flag is named, as text", async (t) => {
  const toy = await openToy(t, "size=<b>9</b>", { ready: false });
  assert.match(await toy.frame.getByRole("alert").innerText(), /size=<b>9<\/b>: expected a whole number from 1 to/);
});

test("with no real GPU it draws in software: 320 pixels or more in motion, and sharp at rest", async (t) => {
  const toy = await openToy(t, "");
  assert.equal((await toy.state()).renderer, "software");
  await toy.until(() => document.querySelector("canvas").height === innerHeight);
  await toy.frame.evaluate(() => __toy.pour(100));
  await toy.play(2);
  assert.ok((await toy.frame.evaluate(() => document.querySelector("canvas").height)) >= 320);
});
