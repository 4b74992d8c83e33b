// The native program, which the page and the wasm core must agree with.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { PNG } from "pngjs";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), "gummy-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function tryGummy(...args) {
  return spawnSync(process.env.GUMMY, args.map(String), { cwd: scratch, encoding: "utf8" });
}

export function gummy(...args) {
  const { status, stdout, stderr } = tryGummy(...args);
  assert.equal(status, 0, stderr);
  return stdout;
}

export function saved(name, content) {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

export const readPng = (path) => PNG.sync.read(readFileSync(path));

export function nativePicture(...options) {
  gummy("render", "--quiet", ...options, "-o", "native.png");
  return readPng(join(scratch, "native.png"));
}

export const nativeState = (take, t) => JSON.parse(gummy("state", "--take", saved("played.take", take), "--t", t));

export function assertSamePixels(actual, expected) {
  assert.equal(actual.length, expected.length);
  const different = expected.reduce((count, value, i) => count + (value !== actual[i]), 0);
  assert.equal(different, 0, `${different} of ${expected.length} values differ`);
}
