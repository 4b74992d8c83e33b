// Measures the built page: `CHROMIUM=$(command -v chromium) node web/bench/page.mjs`, after `npm ci` and scripts/play.
import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Engine } from "../../build/wasm/engine.mjs";
import { launchChromium, pageOf } from "../../tests/web/chromium.mjs";

const page = new URL(`../../${pageOf("bear")}`, import.meta.url);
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
}

/** WebGL runs on the CPU here, so its drawing is left out; gl_passes times that. With a `pace`, the page is told that
 * frames come at that rate, so that each holds the same work however busy the machine is. */
function prepare(pace) {
  for (const call of ["drawArrays", "drawElementsInstanced", "clear", "blitFramebuffer"]) {
    WebGL2RenderingContext.prototype[call] = () => {};
  }
  const request = requestAnimationFrame;
  const put = CanvasRenderingContext2D.prototype.putImageData;
  window.run = window.shown = 0;
  window.requestAnimationFrame = (draw) => request((now) => (run++, draw(pace ? (run * 1000) / pace : now)));
  CanvasRenderingContext2D.prototype.putImageData = function (...picture) {
    shown++;
    put.apply(this, picture);
  };
}

/** Holds Pour until the tray is full, and then measures two seconds of shaking it. */
async function measurePage(browser, name, { flags = "", viewport, pace, throttle = 1 }) {
  const tab = await browser.newPage({ viewport });
  const devtools = await tab.context().newCDPSession(tab);
  const sample = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    const [cpu, wall] = ["TaskDuration", "Timestamp"].map((key) => metrics.find(({ name }) => name === key).value);
    return { cpu, wall, frames: await tab.evaluate(pace ? "run" : "shown") };
  };
  const play = async (line, seconds) => {
    const end = await tab.evaluate((line) => (__toy.input(line), __toy.getState().t), line);
    await tab.waitForFunction((t) => __toy.getState().t >= t, end + seconds, { polling: 100, timeout: 0 });
  };
  await tab.addInitScript(prepare, pace);
  await tab.goto(`${page}?test=1${flags}`);
  const isReady = () => document.documentElement.hasAttribute("data-ready") && performance.now();
  const ready = await (await tab.waitForFunction(isReady, null, { polling: 10, timeout: 0 })).jsonValue();
  if (!pace) report(`${name}: first frame`, ready, "ms");

  await play("stream on", 5);
  await play("stream off", 0.5);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: throttle });
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const before = await sample();
  for (let i = 0; i < 2; i++) await play("shake", 1);
  const after = await sample();
  const frames = after.frames - before.frames;
  const what = await tab.evaluate(() => {
    const { width, height } = document.querySelector("canvas");
    return `${width} x ${height}, ${__toy.getState().smallBears} bears`;
  });
  if (pace)
    report(
      `${name}: ${what}`,
      (1000 * (after.cpu - before.cpu)) / frames,
      `ms of the page's thread a frame at ${pace} fps`,
    );
  else report(`${name}: ${what}`, frames / (after.wall - before.wall), "fps");
  await tab.close();
}

report("size", statSync(fileURLToPath(page)).size / 1000, "kB");
await measureCore();
const browser = await launchChromium();
try {
  const desktop = { viewport: { width: 1280, height: 800 } };
  const phone = { viewport: { width: 390, height: 664 }, flags: "&renderer=gl", pace: 60 };
  await measurePage(browser, "software", desktop);
  await measurePage(browser, "software", { ...desktop, pace: 25 });
  await measurePage(browser, "webgl2", phone);
  await measurePage(browser, "webgl2, 4x throttle", { ...phone, throttle: 4 });
  const plainest = { ...phone, flags: `${phone.flags}&quality=low` };
  await measurePage(browser, "plainest webgl2", plainest);
  await measurePage(browser, "plainest webgl2, 4x throttle", { ...plainest, throttle: 4 });
} finally {
  await browser.close();
}
