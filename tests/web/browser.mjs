// Opens the built page in Chromium, inside the sandboxed frame, and fails a test on any console error or request.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, before } from "node:test";
import { PNG } from "pngjs";
import { launchChromium, pageOf, TOYS } from "./chromium.mjs";
import { root } from "./native.mjs";

/** A small software picture keeps the tests that do not look at it quick. */
export const QUICK = "renderer=software&size=48";
export const DESKTOP = { width: 1000, height: 720 };
export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };
const PATIENCE_MS = 90_000;

const framed = (toy, query) => `<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1">
  <link rel="icon" href="data:,">
  <iframe sandbox="allow-scripts allow-pointer-lock" src="/${toy}.html${query.replaceAll("&", "&amp;")}"
    style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0"></iframe>`;

const server = createServer((request, response) => {
  const { pathname, search } = new URL(request.url, "http://localhost");
  response.setHeader("content-type", "text/html");
  const toy = TOYS.find((name) => pathname.endsWith(`/${name}.html`));
  response.end(pathname.startsWith("/frame/") ? framed(toy, search) : readFileSync(join(root, pageOf(toy))));
});
let browser;
before(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  browser = await launchChromium();
});
after(async () => {
  await browser?.close();
  server.close();
});

/** Runs in the page before its own script. It watches storage and sound, and can hide the tab, which headless cannot. */
function spy() {
  const stores = { localStorage: window, sessionStorage: window, indexedDB: window, cookie: document };
  for (const [name, owner] of Object.entries(stores)) {
    Object.defineProperty(owner, name, { get: () => console.error(`the page touched ${name}`) });
  }

  window.heard = { contexts: [], blocks: 0 };
  window.AudioContext = class extends AudioContext {
    constructor(options) {
      super(options);
      heard.contexts.push(this);
    }
  };
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (when) {
    if (this.context.state === "running" && this.buffer.getChannelData(0).some((x) => Math.abs(x) > 0.01))
      heard.blocks++;
    start.call(this, when);
  };

  let [hidden, skipped, waiting] = [false, 0, []];
  const request = requestAnimationFrame;
  Object.defineProperty(document, "hidden", { get: () => hidden });
  // A rest between frames leaves the page's thread free to answer the test.
  window.requestAnimationFrame = (draw) =>
    setTimeout(() => request((now) => (hidden ? waiting.push(draw) : draw(now + skipped))), 50);
  window.setHidden = (on, secondsAway = 0) => {
    hidden = on;
    skipped += 1000 * secondsAway;
    document.dispatchEvent(new Event("visibilitychange"));
    if (!on) waiting.splice(0).forEach(requestAnimationFrame);
  };
}

/** The page with its test hook, closed when the test ends. Options other than these go to the browser's context. */
export async function openToy(
  test,
  query = QUICK,
  { toy = "bear", sandbox = true, prepare, ready = true, ...options } = {},
) {
  const context = await browser.newContext({ viewport: DESKTOP, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const host = `http://127.0.0.1:${server.address().port}`;
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => {
    const url = request.url();
    if (!url.startsWith("blob:") && !(request.isNavigationRequest() && url.startsWith(host))) faults.push(url);
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });

  await page.addInitScript(spy);
  if (prepare) await page.addInitScript(prepare);
  await page.goto(`${host}/${sandbox ? "frame/" : ""}${toy}.html?test=1&${query}`);
  const frame = page.frames().at(-1);
  const until = (condition, argument) => frame.waitForFunction(condition, argument, { polling: 30 });
  if (ready) await frame.waitForSelector("html[data-ready]");
  await frame.evaluate(() => focus());
  assert.equal(await frame.evaluate(() => devicePixelRatio), options.deviceScaleFactor ?? 1);
  const devtools = await context.newCDPSession(page);
  const state = () => frame.evaluate(() => __toy.getState());

  return {
    page,
    frame,
    until,
    state,
    button: (name) => frame.getByRole("button", { name, exact: true }),
    /** The take's actions, without their times. */
    actions: async () => (await frame.evaluate(() => __toy.take())).match(/(?<=^[\d.]+\s+)\S.*/gm) ?? [],
    /** Lets this many seconds of film go by. */
    play: async (seconds) => until((t) => __toy.getState().t >= t, (await state()).t + seconds),
    touch: (type, ...points) =>
      devtools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) }),
    screenshot: async () => PNG.sync.read(await page.screenshot({ scale: "css" })),
    switch: (name) => frame.getByRole("switch", { name }),
    slider: (name) => frame.getByRole("slider", { name }),
    /** Waits until a reading has this value. */
    reads: (name, value) => until(([name, value]) => __toy.getState()[name] === value, [name, value]),
    /** The last `camera` action's numbers, once the view has stopped easing. */
    async view() {
      await this.play(0.8);
      const cameras = (await this.actions()).filter((action) => action.startsWith("camera"));
      return cameras.at(-1).split(" ").slice(1).map(Number);
    },
    /** From fractions of the stage's centred square to CSS pixels. */
    async at(across, down) {
      const { x, y, width, height } = await frame.locator(".stage").boundingBox();
      const side = Math.min(width, height);
      return [x + width / 2 + (across - 0.5) * side, y + height / 2 + (down - 0.5) * side];
    },
  };
}

export const assertNear = (actual, expected, within) =>
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not within ${within} of ${expected}`);

export async function assertHeard(toy, act) {
  const before = await toy.frame.evaluate(() => heard.blocks);
  await act();
  await toy.until((blocks) => heard.blocks > blocks, before);
}

/** Sends text to the page as a paste or as a dropped file. */
export function give(toy, how, text) {
  return toy.frame.evaluate(
    ([how, text]) => {
      const data = new DataTransfer();
      if (how === "paste") data.setData("text/plain", text);
      else data.items.add(new File([text], "dropped.take"));
      dispatchEvent(
        how === "paste" ? new ClipboardEvent(how, { clipboardData: data }) : new DragEvent(how, { dataTransfer: data }),
      );
    },
    [how, text],
  );
}

/** At each size, no part covers the box between two corners of the centred square, and `button` is on the screen. */
export async function assertClearAtEverySize(toy, parts, [topLeft, bottomRight], button) {
  const assertClear = async (where) => {
    const [[left, top], [right, bottom]] = [await toy.at(...topLeft), await toy.at(...bottomRight)];
    for (const part of parts) {
      const box = await toy.frame.locator(part).boundingBox();
      const apart = !box || box.x > right || box.x + box.width < left || box.y > bottom || box.y + box.height < top;
      assert.ok(apart, `${part} covers the subject at ${where}`);
    }
    const box = await toy.frame.locator(".card").getByRole("button", { name: button, exact: true }).boundingBox();
    const { width, height } = toy.page.viewportSize();
    assert.ok(box.y >= 0 && box.y + box.height <= height && box.x + box.width <= width, `${button} at ${where}`);
  };
  await toy.button("More controls").tap();
  await assertClear("an open sheet");
  await toy.button("Reset").tap();
  await toy.button("More controls").tap();
  for (const size of "320x568 390x600 390x664 500x500 667x375 844x390 820x1180 800x800 1024x768 1920x1080".split(" ")) {
    const [width, height] = size.split("x").map(Number);
    await toy.page.setViewportSize({ width, height });
    await toy.until((across) => innerWidth === across, width);
    await assertClear(size);
  }
}

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Where a screenshot is strongly coloured in the way that `isIt(r, g, b)` asks. */
export function findColour({ data, width }, isIt) {
  const found = [];
  for (let i = 0; i < data.length; i += 4) {
    if (isIt(data[i], data[i + 1], data[i + 2])) found.push([(i / 4) % width, Math.floor(i / 4 / width)]);
  }
  return found;
}

/** Only the bear's head is. */
export const isBlue = (r, g, b) => b > r + 90 && g > r + 40;
