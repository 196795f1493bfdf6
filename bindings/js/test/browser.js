// Headless Chromium, for the length of one file's tests.

import { execFileSync } from "node:child_process";
import { after } from "node:test";

import { chromium } from "playwright-core";

export const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ??
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());
