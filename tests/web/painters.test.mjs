// The software renderer's workers: what they are sent, and what the page does with and without them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Calls } from "../../build/wasm/calls.mjs";
import { Engine } from "../../build/wasm/engine.mjs";
import { Monitor } from "../../build/wasm/monitor.mjs";
import { drawParcel } from "../../build/wasm/picture.mjs";
import { findColour, isBlue, openToy, QUICK } from "./browser.mjs";
import { assertSamePixels } from "./native.mjs";

/** Each makes meshes, changes them or brings old ones back. */
const PLAYS = {
  bear: ["pour 20", "bite 0.6 0.22", "reset", "bite 0.6 0.22"],
  bag: ["pour 3", "reset"],
  sumo: ["set xray on", "set ring 1.2", "reset"],
};

for (const [toy, lines] of Object.entries(PLAYS)) {
  test(`${toy}: another instance draws each parcel with the engine's own pixels`, async () => {
    const engine = await Engine.start(toy);
    const [packer, painter] = [engine.packer(), await Calls.load(engine.opening.wasmBinary)];
    painter.expect("parcel_make_room", toy);
    const picture = { width: 72, height: 56, quality: "draft", hasty: true };
    const sizes = lines.map((line) => {
      engine.input(line);
      engine.advance(0.3);
      const parcel = packer.pack(picture);
      assertSamePixels(drawParcel(painter, parcel), engine.picture(picture));
      return parcel.bytes.length;
    });
    assert.ok(packer.pack(picture).bytes.length < sizes[0], "meshes that the painter holds were sent again");
  });
}

test("only what has changed by more than a level is put, and small changes add up", () => {
  const [width, height] = [8, 6];
  const puts = [];
  const putImageData = (_pixels, _x, _y, ...box) => puts.push(box.join(" "));
  const monitor = new Monitor({ addEventListener() {}, getContext: () => ({ putImageData }) });
  const show = (...spots) => {
    const data = new Uint8ClampedArray(4 * width * height);
    for (const [x, y, blue] of spots) data[4 * (y * width + x) + 2] = blue;
    monitor.show({ width, height, data });
  };
  show();
  show([2, 1, 9], [5, 3, 9], [7, 5, 1]);
  show([2, 1, 9], [5, 3, 9], [7, 5, 1]);
  show([2, 1, 9], [5, 3, 9], [7, 5, 2]);
  assert.deepEqual(puts, ["", "2 1 4 3", "7 5 1 1"]);
});

const WORKERS = {
  "with workers": [true],
  "where a worker cannot be made": [false, () => (window.Worker = undefined)],
  "where its script fails to load": [
    false,
    () =>
      (window.Worker = class {
        terminate() {}
        postMessage() {
          setTimeout(() => this.onerror(), 200);
        }
      }),
  ],
};

for (const [where, [workers, prepare]] of Object.entries(WORKERS)) {
  test(`${where}, the bear is on the screen once the page is ready`, async (t) => {
    const toy = await openToy(t, "renderer=software", { viewport: { width: 300, height: 500 }, prepare });
    assert.ok(findColour(await toy.screenshot(), isBlue).length > 300);
    assert.equal(toy.page.workers().length > 0, workers);
  });
}

test("play goes on while a photo develops, and its worker is let go", async (t) => {
  const toy = await openToy(t, QUICK);
  const [worker] = toy.page.workers();
  const closed = new Promise((resolve) => worker.once("close", resolve));
  await toy.button("Photo").click();
  const { t: pressedAt } = await toy.state();
  const shownAt = await toy.until(() => document.querySelector("dialog img") && __toy.getState().t);
  assert.ok((await shownAt.jsonValue()) > pressedAt + 0.3);
  await closed;
});
