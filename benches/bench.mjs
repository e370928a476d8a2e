// What the suites share: the data, the app in a page, and the scoreboard.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

import { visit } from "../scripts/browser.mjs";

/** @typedef {Record<string, string | number>} Job */

/** @type {(values: number[]) => number} */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** @type {(values: number[]) => number} */
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** A seeded draw of `count` items, by the MINSTD generator as in the peers' scripts. @type {<T>(items: T[], count: number) => T[]} */
export function draw(items, count) {
  const pool = [...items];
  for (let i = 0, state = 1; i < Math.min(count, pool.length); i++) {
    state = (state * 48271) % 2147483647;
    const j = i + (state % (pool.length - i));
    [pool[i], pool[j]] = [pool[j], pool[i]];
  }
  return pool.slice(0, count);
}

/** @type {(value: number) => string} */
const rounded = (value) => (Number.isInteger(value) ? String(value) : String(Number(value.toPrecision(4))));

/** Runs one of the peers' scripts on one thread. @type {(script: string, words: string[], input?: string) => string} */
export function python(script, words, input) {
  const env = { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
  return execFileSync(".tools/python/bin/python", [join("benches", script), ...words], {
    input,
    env,
    maxBuffer: 1e9,
  }).toString();
}

/**
 * The most that any page's process holds now (VmRSS), or has held (VmHWM), in GB. Needs Linux.
 * @type {(measure: "VmRSS" | "VmHWM") => number}
 */
export function memory(measure) {
  const pages = execFileSync("pgrep", ["-f", "type=renderer"]).toString().trim().split("\n");
  const kilobytes = (/** @type {string} */ pid) =>
    Number(new RegExp(`${measure}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]);
  return (Math.max(...pages.map(kilobytes)) * 1024) / 1e9;
}

/** @type {(work: () => unknown) => Promise<number>} */
export async function secondsOf(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export class Bench {
  /** For files that the browser or the command line reads from disk. */
  folder = mkdtempSync(join(tmpdir(), "lookback-"));
  met = 0;
  missed = 0;

  /**
   * @param {string} shared The folder with data/ and peers/.
   * @param {import("playwright-core").Browser} browser
   */
  constructor(shared, browser) {
    this.shared = shared;
    this.browser = browser;
  }

  /** @returns {Promise<import("playwright-core").Page>} */
  async freshPage() {
    await this.current?.close();
    this.current = await this.browser.newPage({ viewport: { width: 1360, height: 900 } });
    await visit(this.current);
    return this.current;
  }

  /** @returns {import("playwright-core").Page} */
  get page() {
    if (!this.current) throw new Error("No page is open.");
    return this.current;
  }

  /** Returns its path. @type {(name: string, text: string) => string} */
  write(name, text) {
    writeFileSync(join(this.folder, name), text);
    return join(this.folder, name);
  }

  /** @type {(name: string) => string} */
  text(name) {
    const bytes = readFileSync(join(this.shared, "data", name));
    return (name.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();
  }

  /**
   * The values of each series of a data set whose first columns are id, date and value.
   * @type {(name: string) => Map<string, number[]>}
   */
  series(name) {
    const series = new Map();
    for (const line of this.text(name).trim().split("\n").slice(1)) {
      const [id, , value] = line.split(",");
      if (!series.has(id)) series.set(id, []);
      if (value !== "") series.get(id).push(Number(value));
    }
    return series;
  }

  /** A data set with only a seeded draw of its series. @type {(name: string, count: number) => string} */
  sample(name, count) {
    const kept = new Set(draw([...this.series(name).keys()], count));
    return this.text(name)
      .split("\n")
      .filter((line, index) => index === 0 || kept.has(line.split(",")[0]))
      .join("\n");
  }

  /**
   * Runs a job through `lookback.run`, timed from the file's bytes to the result.
   * @param {string} text
   * @param {Job} job
   * @returns {Promise<{ seconds: number, result: any }>} The best of the passes.
   */
  async run(text, job, passes = 3) {
    const { seconds, json } = await this.page.evaluate(
      async ({ text, job, passes }) => {
        const data = new TextEncoder().encode(text);
        let [seconds, result] = [Infinity, null];
        for (let pass = 0; pass < passes; pass++) {
          const start = performance.now();
          result = await /** @type {any} */ (window).lookback.run({ ...job, data });
          seconds = Math.min(seconds, (performance.now() - start) / 1000);
        }
        return { seconds, json: JSON.stringify(result) };
      },
      { text, job, passes },
    );
    return { seconds, result: JSON.parse(json) };
  }

  /** @type {(label: string, value: number, unit?: string) => void} */
  figure(label, value, unit = "") {
    console.log(`  ${label.padEnd(72)}${rounded(value).padStart(10)} ${unit}`);
  }

  /** @type {(label: string, value: number, unit: string, bar: { least?: number, most?: number }) => void} */
  bar(label, value, unit, { least = -Infinity, most = Infinity }) {
    const isMet = value >= least && value <= most;
    this[isMet ? "met" : "missed"]++;
    const limits = [
      least > -Infinity && `at least ${rounded(least)}`,
      most < Infinity && `at most ${rounded(most)}`,
    ];
    this.figure(
      label,
      value,
      `${unit.padEnd(4)} ${isMet ? "met" : "MISSED"}: ${limits.filter(Boolean).join(", ")}`,
    );
  }
}
