// Headless browsers, for the length of one file's tests.

import { execFileSync } from "node:child_process";
import { after } from "node:test";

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

const launched = new Map();
after(() => Promise.all([...launched.values()].map(async (browser) => (await browser).close())));

export function browser(name) {
  if (!launched.has(name)) launched.set(name, puppeteer.launch(BROWSERS[name]()));
  return launched.get(name);
}
