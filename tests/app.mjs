// What the browser tests share.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, before } from "node:test";

import { drop, launch, settled, SINGLE_FILE, visit } from "../scripts/browser.mjs";

export const AIR = "assets/air.csv";
export const PANEL = "assets/us_employment.csv";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** Opens the app for one test, which fails on any error in the page or any request beyond the app's own files. */
export async function open(test, { address = SINGLE_FILE, prepare, ...options } = {}) {
  const page = await blank(test, [address], options);
  if (prepare) await page.addInitScript(prepare);
  await visit(page, address);
  return page;
}

/** An empty page that may request only what starts with one of the `allowed` addresses. */
export async function blank(test, allowed, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1360, height: 900 }, ...options });
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => {
    if (!["blob:", "data:", ...allowed].some((start) => request.url().startsWith(start)))
      faults.push(request.url());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

export async function dropFile(page, path) {
  await drop(page, path.split("/").at(-1), readFileSync(path));
}

/** Waits until the file of this name is the open one, and has its result. */
export async function opened(page, name) {
  await page.locator(".file-name", { hasText: name }).waitFor();
  await settled(page);
}

export async function openText(page, name, contents) {
  await drop(page, name, contents);
  await opened(page, name);
}

/** Waits for a part of a result that matches the settings. */
export function current(page, selector, hasText) {
  return page.locator(`.stack:not(.stale) ${selector}`, { hasText }).first().waitFor();
}

export function goTo(page, name) {
  return page.getByRole("navigation").getByRole("link", { name }).click();
}

/** Waits until the History page shows a current result from this many windows. */
export async function shows(page, windows) {
  await current(page, "#basis", `From ${windows} windows`);
  await page.locator("#heat-map .hm").waitFor();
}

/** The traces that a chart has drawn. */
export async function traces(page, name) {
  await page.locator(`#${name} .plot-container`).waitFor();
  return page.locator(`#${name} .chart`).evaluate((chart) => chart.data);
}

export async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return readFileSync(await file.path());
}

export function cli(path, { study, ...options }) {
  const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
  return JSON.parse(
    execFileSync("target/release/lookback", [study, path, "--json", ...flags], { maxBuffer: 1e9 }),
  );
}

export function run(page, path, job) {
  return page.evaluate(({ bytes, job }) => window.lookback.run({ ...job, data: new Uint8Array(bytes) }), {
    bytes: [...readFileSync(path)],
    job,
  });
}

/** A long CSV of monthly series with a trend, a season and a repeatable wobble. */
export function simulated(count, months, id = (index) => `item ${index}`) {
  const rows = ["id,date,value"];
  for (let series = 0; series < count; series++) {
    for (let t = 0; t < months; t++) {
      const value = 200 + t + 30 * Math.sin((t * Math.PI) / 6 + series) + 10 * Math.sin(t * t + series);
      rows.push(`${id(series)},${2000 + Math.floor(t / 12)}-${(t % 12) + 1}-01,${value.toFixed(1)}`);
    }
  }
  return rows.join("\n");
}

/** Keeps the page's living workers within reach, and notes which of them run tasks. Runs in the page. */
export function watchWorkers() {
  window.workers = new Set();
  window.tasks = [];
  // More workers would finish these runs before they can be disturbed.
  Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });
  const { postMessage, terminate } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    window.workers.add(this);
    const isTask = message[0].length === 1 && message[1] instanceof Uint8Array;
    this.runsTasks ||= isTask;
    if (isTask) window.tasks.push(message[1]);
    postMessage.call(this, message);
  };
  Worker.prototype.terminate = function () {
    window.workers.delete(this);
    terminate.call(this);
  };
}

/** Pastes text outside any field. */
export function paste(page, text) {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

export function warnsOnLeaving(page) {
  return page.evaluate(() => !window.dispatchEvent(new Event("beforeunload", { cancelable: true })));
}
