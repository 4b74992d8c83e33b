import { chromium } from "playwright-core";

export const TOYS = ["bear", "bag", "sumo"];
export const pageOf = (toy) => `build/web/${toy}.html`;

export const launchChromium = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: [
      // WebGL runs on the CPU, so that results do not depend on the machine's GPU.
      "--disable-gpu",
      "--enable-unsafe-swiftshader",
      // An emulated pixel ratio does not reach a frame that has a process of its own.
      "--disable-site-isolation-trials",
      "--disable-quic",
    ],
  });
