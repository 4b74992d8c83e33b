// Recording, opening takes, and photos.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { give, openToy, QUICK } from "./browser.mjs";
import { assertSamePixels, gummy, nativePicture, nativeState, readPng, saved, tryGummy } from "./native.mjs";

const TAKE = "gummy-take 1\ntoy bear\nseed 5\nduration 1\n0 set colours sour\n0.1 pour 12\n0.3 shake\n";

const field = (toy, name) => toy.frame.getByRole("textbox", { name }).inputValue();
const stop = (toy) => toy.frame.getByRole("button", { name: /^Stop/ }).click();

async function pick(toy, path) {
  const [chooser] = await Promise.all([toy.page.waitForEvent("filechooser"), toy.button("Open").click()]);
  await chooser.setFiles(path);
}

test("a recording replays to the page's hash through pauses, stalls and slow motion", async (t) => {
  const toy = await openToy(t);
  const { mouse, keyboard } = toy.page;
  // The bite comes first: once bears are falling, what is under a point depends on the machine's speed.
  await keyboard.press("2");
  await mouse.click(...(await toy.at(0.5, 0.6)));
  await toy.reads("bites", 1);
  await keyboard.press("1");
  await toy.button("Pour").click();
  await toy.play(0.4);
  await toy.button("Record").click();
  await keyboard.press("ArrowLeft");
  await mouse.move(...(await toy.at(0.5, 0.33)));
  await mouse.down();
  await mouse.move(...(await toy.at(0.3333333, 0.2777777)), { steps: 9 });
  await mouse.up();
  await keyboard.press("Space");
  await keyboard.press("s");
  await keyboard.press("Space");
  await toy.frame.getByRole("switch", { name: "Slow motion" }).click();
  await toy.frame.evaluate(() => (setHidden(true), setHidden(false, 7)));
  await mouse.click(...(await toy.at(0.5, 0.7)));
  await toy.play(0.5);
  await keyboard.press("Space");
  await stop(toy);

  const [state, take, command] = [await toy.state(), await field(toy, "Take"), await field(toy, "Command")];
  assert.equal(nativeState(take, state.t).hash, state.hash);
  assert.equal(state.bites, 1);
  assert.match(take, /speed 0\.25\n(.*\n)*\S+ press 0\.5 0\.7\n/);
  assert.match(take, /^release \d/m);
  assert.equal(await toy.button("Download").count(), 0);
  await toy.button("Copy take").click();
  await toy.button("Copied").waitFor();

  const [, first, last] = command.match(/^gummy render --take bear.take --frames (\d+)-(\d+) -o bear.mp4$/);
  assert.ok(first >= 0.4 * 60 && Math.abs(last - 60 * state.t) <= 1);
  saved("bear.take", take);
  gummy(...command.split(" ").slice(1), "--size", 32, "--quality", "draft", "--quiet");
});

test("recording stops at the length limit, says so, and keeps what it has", async (t) => {
  const toy = await openToy(t);
  await toy.button("Record").click();
  await toy.play(0.1);
  await toy.frame.evaluate(() => {
    for (let i = 0; i <= 2 ** 18; i++) __toy.input("speed 1");
  });
  await toy.frame.getByRole("dialog", { name: "Recording stopped at the length limit" }).waitFor();
  assert.equal(nativeState(await toy.frame.evaluate(() => __toy.take()), 0.1).bites, 0);
  await toy.button("Close").click();
  await toy.button("Record").click();
  await toy.frame.getByText("The take is at its length limit").waitFor();
});

test("a take opens from the picker, a drop or a paste, and plays as in the program", async (t) => {
  const toy = await openToy(t);
  const typed = `\ufeff${TAKE.toUpperCase().replaceAll("\n", "\r\n")}`;
  const ways = [() => pick(toy, saved("é.take", typed)), () => give(toy, "drop", TAKE), () => give(toy, "paste", TAKE)];
  for (const open of ways) {
    await toy.button("Rainbow").click();
    await toy.button("Reset").click();
    await open();
    await toy.frame.getByRole("button", { name: "Sour", pressed: true }).waitFor();
    await toy.play(0.6);
    const state = await toy.state();
    assert.equal(state.hash, nativeState(TAKE, state.t).hash);
  }
});

test("a bad take gets the program's message, as text, and play goes on", async (t) => {
  const toy = await openToy(t);
  await toy.button("Shake").click();
  const name = "<img src=x onerror=y>.take";
  await pick(toy, saved(name, `${TAKE}0.5 <b>puor</b> 25\n`));
  const shown = await toy.frame.getByRole("alert").innerText();
  assert.match(shown, /^<img src=x onerror=y>\.take:8: /);
  assert.ok(tryGummy("state", "--take", name).stderr.includes(shown));
  assert.deepEqual(await toy.actions(), ["shake"]);
});

test("outside the sandbox a take and a standard photo are downloaded", async (t) => {
  const toy = await openToy(t, QUICK, { sandbox: false });
  const download = async (name) => {
    const [file] = await Promise.all([toy.page.waitForEvent("download"), toy.button(name).click()]);
    await toy.button("Close").click();
    return file.path();
  };
  await toy.button("Record").click();
  await toy.button("Pour").click();
  await toy.play(0.5);
  await toy.button("Pause").click();
  await stop(toy);
  const take = await download("Download");
  assert.match(readFileSync(take, "utf8"), /^gummy-take 1\n[^]* pour 25\n/);

  const photo = readPng(await download("Photo"));
  assertSamePixels(photo.data, nativePicture("--take", take, "--t", (await toy.state()).t).data);
});
