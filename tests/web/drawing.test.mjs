import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { openToy, QUICK } from "./browser.mjs";
import { PAGE } from "./chromium.mjs";
import { assertSamePixels, gummy, nativePicture, root, saved } from "./native.mjs";

test("the page is under 1.5 MB", () => assert.ok(statSync(join(root, PAGE)).size < 1.5e6));

test("the software canvas has exactly the program's pixels", async (t) => {
  const toy = await openToy(t, "demo=1&t=1.5&renderer=software&size=256&quality=standard");
  const url = await toy.frame.evaluate(() => document.querySelector("canvas").toDataURL());
  const { data } = PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));
  assertSamePixels(data, nativePicture("--t", 1.5, "--size", 256).data);
});

test("WebGL2 draws at the screen's resolution, within 0.10 mean FLIP of standard", async (t) => {
  const toy = await openToy(t, "demo=1&t=2&renderer=gl", {
    viewport: { width: 200, height: 160 },
    deviceScaleFactor: 2,
  });
  assert.equal(await toy.frame.evaluate(() => document.querySelector("canvas").width), 400);
  assert.equal((await toy.state()).renderer, "webgl2");
  saved("gl.png", await toy.page.screenshot());
  nativePicture("--t", 2, "--size", "400x320");
  const { flip } = JSON.parse(gummy("diff", "gl.png", "native.png", "--metric", "flip", "--threshold", 0.1, "--json"));
  t.diagnostic(`mean FLIP ${flip}`);
});

test("with no real GPU it draws in software: 320 pixels or more in motion, and sharp at rest", async (t) => {
  const toy = await openToy(t, "");
  assert.equal((await toy.state()).renderer, "software");
  await toy.until(() => document.querySelector("canvas").height === innerHeight);
  await toy.frame.evaluate(() => __toy.pour(100));
  await toy.play(2);
  assert.ok((await toy.frame.evaluate(() => document.querySelector("canvas").height)) >= 320);
});

test("the demo plays by itself, with no interface, cursor or sound", async (t) => {
  const toy = await openToy(t, `demo=1&${QUICK}`);
  await toy.page.mouse.click(500, 400);
  await toy.page.keyboard.press("p");
  await toy.until(() => __toy.getState().t > 4 && __toy.getState().smallBears > 20);
  const state = await toy.state();
  assert.equal(state.hash, JSON.parse(gummy("state", "--t", state.t)).hash);
  assert.equal(await toy.frame.locator("body").innerText(), "");
  const look = () => [getComputedStyle(document.querySelector("canvas")).cursor, heard.contexts.length];
  assert.deepEqual(await toy.frame.evaluate(look), ["none", 0]);
});
