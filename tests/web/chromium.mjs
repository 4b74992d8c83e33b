import { chromium } from "playwright-core";

export const PAGE = "build/web/bear.html";

export const launchChromium = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM,
    // WebGL runs on the CPU, so that results do not depend on the machine's GPU.
    args: ["--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
