// What every toy's page must do, inside the sandboxed frame.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { assertHeard, openToy, QUICK } from "./browser.mjs";
import { pageOf, TOYS } from "./chromium.mjs";
import { assertSamePixels, gummy, nativePicture, nativeState, root, saved } from "./native.mjs";

/** A button that makes a noise, and frozen moments as the page's flags and as the program's options. */
const PAGES = {
  bear: { noisy: "Pour", moments: { "t=2": "--t 2" } },
  bag: { noisy: "Pour", moments: { "t=2.2&bears=9": "--t 2.2 --set bears=9" } },
  sumo: { noisy: "Rematch", moments: { "t=1": "--t 1", "t=9&show=1&seed=3": "--t 9 --set show=on --seed 3" } },
};

for (const name of TOYS) {
  const { noisy, moments } = PAGES[name];
  const open = (t, query, options) => openToy(t, query, { toy: name, ...options });

  test(`${name}: the page is under 1.5 MB`, () => assert.ok(statSync(join(root, pageOf(name))).size < 1.5e6));

  for (const [flags, options] of Object.entries(moments)) {
    test(`${name} ${flags}: the software canvas has exactly the program's pixels`, async (t) => {
      const toy = await open(t, `demo=1&${flags}&renderer=software&size=256&quality=standard`);
      const url = await toy.frame.evaluate(() => document.querySelector("canvas").toDataURL());
      const { data } = PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));
      assertSamePixels(data, nativePicture(name, ...options.split(" "), "--size", 256).data);
    });

    test(`${name} ${flags}: WebGL2 draws at the screen's resolution, within 0.10 mean FLIP of standard, and draft's candy`, async (t) => {
      const toy = await open(t, `${flags}&renderer=gl`, {
        viewport: { width: 200, height: 160 },
        deviceScaleFactor: 2,
      });
      assert.equal(await toy.frame.evaluate(() => document.querySelector("canvas").width), 400);
      assert.equal((await toy.state()).renderer, "webgl2");
      saved("gl.png", await toy.page.screenshot());
      const picture = [name, ...options.split(" "), "--size", "400x320"];
      const within = (limit, ...mask) =>
        JSON.parse(gummy("diff", "gl.png", "native.png", "--metric", "flip", "--threshold", limit, "--json", ...mask));
      nativePicture(...picture);
      t.diagnostic(`mean FLIP ${within(0.1).flip}`);

      gummy("render", "--quiet", ...picture, "--pass", "candy", "-o", "candy.png");
      nativePicture(...picture, "--quality", "draft");
      t.diagnostic(`on candy, against draft ${within(0.09, "--mask", "candy.png").flip}`);
    });
  }

  test(`${name}: the demo loops by itself, with no interface, cursor or sound`, async (t) => {
    const toy = await open(t, `demo=1&${QUICK}`);
    await toy.page.mouse.click(500, 400);
    await toy.page.keyboard.press("Space");
    await toy.until(() => __toy.getState().t > 4.5);
    const state = await toy.state();
    assert.equal(state.hash, JSON.parse(gummy("state", name, "--t", state.t)).hash);
    assert.equal(await toy.frame.locator("body").innerText(), "");
    const look = () => [getComputedStyle(document.querySelector("canvas")).cursor, heard.contexts.length];
    assert.deepEqual(await toy.frame.evaluate(look), ["none", 0]);
  });

  test(`${name}: with storage blocked it plays, waits for a gesture to sound, mutes, and records`, async (t) => {
    const toy = await open(t, QUICK);
    const makeNoise = () => toy.button(noisy).click();
    assert.equal(await toy.frame.evaluate(() => origin), "null");
    await toy.play(0.5);
    assert.equal(await toy.frame.evaluate(() => heard.contexts.length), 0);
    await toy.button("Record").click();
    await assertHeard(toy, makeNoise);

    await toy.page.keyboard.press("m");
    const blocks = await toy.frame.evaluate(() => heard.blocks);
    await makeNoise();
    await toy.play(0.5);
    assert.equal(await toy.frame.evaluate(() => heard.blocks), blocks);
    await toy.page.keyboard.press("m");
    await assertHeard(toy, makeNoise);
    assert.equal(await toy.frame.evaluate(() => heard.contexts.length), 1);

    const before = await toy.frame.evaluate(() => (setHidden(true), setHidden(false, 600), __toy.getState().t));
    await toy.button("Pause").click();
    await toy.frame.getByRole("button", { name: /^Stop/ }).click();
    const [state, take] = [await toy.state(), await toy.frame.getByRole("textbox", { name: "Take" }).inputValue()];
    assert.ok(state.t < before + 60, "the time in a hidden tab was played");
    assert.equal(nativeState(take, state.t).hash, state.hash);
  });
}

test("a sound device that fails costs only the sound", async (t) => {
  const prepare = () => (window.AudioContext = undefined);
  const toy = await openToy(t, QUICK, { prepare });
  await toy.button("Pour").click();
  await toy.until(() => __toy.getState().smallBears > 3);
});
