// Drives the built app in Chromium, for the tests and the benchmarks.
import { chromium } from "playwright-core";

import { DIST } from "./serve.mjs";

export const SINGLE_FILE = new URL("lookback.html", DIST).href;

/** @returns {Promise<import("playwright-core").Browser>} */
export function launch() {
  return chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });
}

/**
 * Opens the app, and waits until it is ready.
 * @param {import("playwright-core").Page} page
 * @param {string} address
 * @returns {Promise<void>}
 */
export async function visit(page, address = SINGLE_FILE) {
  await page.goto(address);
  await page.locator(".welcome").waitFor();
}

/**
 * Drops a file on the page, as a user does.
 * @param {import("playwright-core").Page} page
 * @param {string} name
 * @param {Buffer | string} contents
 * @returns {Promise<void>}
 */
export async function drop(page, name, contents) {
  await page.evaluate(
    ([name, base64]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, Buffer.from(contents).toString("base64")],
  );
}

/**
 * Waits until the page shows a result for the settings as they are.
 * @param {import("playwright-core").Page} page
 * @param {number} [timeout]
 * @returns {Promise<void>}
 */
export async function settled(page, timeout) {
  const isSettled = () =>
    document.querySelector(".answer h1")?.textContent && !document.querySelector(".stale, #progress");
  await page.waitForFunction(isSettled, null, { timeout });
}
