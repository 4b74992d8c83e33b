// Measures the built page: `CHROMIUM=$(command -v chromium) node web/bench/page.mjs`, after `npm ci` and scripts/play.
import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Engine } from "../../build/wasm/engine.mjs";
import { launchChromium, PAGE } from "../../tests/web/chromium.mjs";

const page = new URL(`../../${PAGE}`, import.meta.url);
const report = (what, figure, unit) => console.log(`${what.padEnd(56)}${figure.toFixed(2).padStart(9)} ${unit}`);

function cpuMs(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** With sleep off, all 200 bears and the jelly are solved in every step. */
async function measureCore() {
  const engine = await Engine.start("bear");
  for (const line of ["set sleep off", "stream on"]) engine.input(line);
  engine.advance(5.2);
  engine.input("stream off");
  engine.advance(1);
  engine.input("shake");
  report(`step, ${engine.state().smallAwake} bears awake and the jelly`, cpuMs(() => engine.advance(2)) / 240, "ms");
  const draw = (count) => {
    for (let i = 0; i < count; i++) engine.picture({ width: 320, height: 320, quality: "draft" });
  };
  draw(10);
  report("software frame, 320 x 320, 200 bears", cpuMs(() => draw(20)) / 20, "ms");
}

/** Times the script of each frame. WebGL runs on the CPU here, so its drawing is left out; gl_passes times that. */
function timeFrames() {
  for (const call of ["drawArrays", "drawElementsInstanced", "clear", "blitFramebuffer"]) {
    WebGL2RenderingContext.prototype[call] = () => {};
  }
  const request = requestAnimationFrame;
  window.frameTimes = [];
  window.requestAnimationFrame = (draw) =>
    request((now) => {
      const start = performance.now();
      draw(now);
      frameTimes.push(performance.now() - start);
    });
}

async function measurePage(browser, renderer, viewport, throttle) {
  const tab = await browser.newPage({ viewport });
  const name = `${renderer}, ${viewport.width} x ${viewport.height}${throttle > 1 ? `, CPU / ${throttle}` : ""}`;
  const until = (condition) => tab.waitForFunction(condition, null, { polling: 20, timeout: 0 });
  await tab.addInitScript(timeFrames);
  await tab.goto(`${page}?test=1${renderer === "gl" ? "&renderer=gl" : ""}`);
  const ready = await until(() => document.documentElement.hasAttribute("data-ready") && performance.now());
  if (renderer === "software") report(`${name}: first frame`, await ready.jsonValue(), "ms");

  await (await tab.context().newCDPSession(tab)).send("Emulation.setCPUThrottlingRate", { rate: throttle });
  for (const [phase, line] of [
    ["holding Pour", "stream on"],
    ["full tray, shaken", "shake"],
  ]) {
    await tab.evaluate((line) => (__toy.input("stream off"), __toy.input(line), (frameTimes.length = 0)), line);
    const end = (await tab.evaluate(() => __toy.getState().t)) + (line === "shake" ? 1 : 5);
    await tab.waitForFunction((end) => __toy.getState().t >= end, end, { polling: 200, timeout: 0 });
    const [times, { fps, smallBears }, side] = await tab.evaluate(() => {
      const { width, height } = document.querySelector("canvas");
      return [frameTimes, __toy.getState(), Math.min(width, height)];
    });
    report(`${name}: ${phase}`, times.sort((a, b) => a - b)[times.length >> 1], "ms of script a frame");
    report(`    at its end: ${smallBears} bears, ${side} pixels`, fps, "fps");
  }
  await tab.close();
}

report("size", statSync(fileURLToPath(page)).size / 1000, "kB");
await measureCore();
const browser = await launchChromium();
try {
  await measurePage(browser, "software", { width: 1280, height: 800 }, 1);
  for (const throttle of [1, 4]) await measurePage(browser, "gl", { width: 390, height: 664 }, throttle);
} finally {
  await browser.close();
}
