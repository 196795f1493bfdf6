// Headless browsers, for the length of one file's tests.

import { execFileSync } from "node:child_process";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import puppeteer from "puppeteer-core";

const onPath = (name) =>
  execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();

const BROWSERS = {
  Chromium: () => ({
    browser: "chrome",
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    // Its sandbox does not start as root, nor in most containers.
    args: ["--disable-gpu", "--disable-quic", "--no-sandbox"],
  }),
  Firefox: () => ({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
  }),
};
export const NAMES = Object.keys(BROWSERS);
/** The options of a test that uses a browser. It allows for a machine that is very busy. */
export const TIMED = { timeout: 180_000 };

const launched = new Map();
const ending = new AbortController();
after(async () => {
  const closed = [...launched.values()].map(async (browser) => (await browser).close());
  await Promise.race([Promise.allSettled(closed), sleep(20_000, null, { ref: false })]);
  // This kills a browser that would not close, and so would keep the tests from ending.
  ending.abort();
});

export function browser(name) {
  const limits = { timeout: 90_000, protocolTimeout: 60_000, signal: ending.signal };
  if (!launched.has(name)) launched.set(name, puppeteer.launch({ ...BROWSERS[name](), ...limits }));
  return launched.get(name);
}
