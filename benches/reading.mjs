// Reading large files, beside pandas.

import { appendFileSync } from "node:fs";

import { join } from "node:path";

import { memory, python } from "./bench.mjs";

const DAYS = 1000;

/** Writes a long CSV of daily series. @type {(path: string, rows: number) => string} */
function write(path, rows) {
  const dates = Array.from({ length: DAYS }, (_, day) =>
    new Date(Date.UTC(2021, 0, 1 + day)).toISOString().slice(0, 10),
  );
  appendFileSync(path, "id,date,value\n");
  for (let series = 0; series < rows / DAYS; series++) {
    const row = (/** @type {string} */ date, /** @type {number} */ day) =>
      `SKU-${series},${date},${(500 + 400 * Math.sin(series + day * day)).toFixed(2)}\n`;
    appendFileSync(path, dates.map(row).join(""));
  }
  return path;
}

/**
 * The seconds of each pass, on a fresh page.
 * @type {(bench: import("./bench.mjs").Bench, path: string, passes: number) => Promise<number[]>}
 */
async function secondsToRead(bench, path, passes) {
  const page = await bench.freshPage();
  const input = await page.evaluateHandle(() =>
    Object.assign(document.createElement("input"), { type: "file" }),
  );
  await input.setInputFiles(path);
  return input.evaluate(async (input, passes) => {
    const seconds = [];
    for (let pass = 0; pass < passes; pass++) {
      const start = performance.now();
      await /** @type {any} */ (window).lookback.run({ study: "read", data: input.files?.[0] });
      seconds.push((performance.now() - start) / 1000);
    }
    return seconds;
  }, passes);
}

/** @type {(bench: import("./bench.mjs").Bench) => Promise<void>} */
export async function reading(bench) {
  const { folder } = bench;
  const million = write(join(folder, "million.csv"), 1e6);
  const peer = Number(python("read_with_pandas.py", [million]));
  const passes = await secondsToRead(bench, million, 3);
  const own = Math.min(...passes);
  bench.figure("A million rows: first read on a fresh page", passes[0], "s");
  bench.figure("A million rows", own, "s");
  bench.figure("A million rows: pandas, natively", peer, "s");
  bench.bar("A million rows: speed over pandas", peer / own, "x", { least: 1 });
  const [large] = await secondsToRead(bench, write(join(folder, "large.csv"), 1e7), 1);
  bench.figure("Ten million rows: first read on a fresh page", large, "s");
  bench.figure("Ten million rows: time over the best warm read of a million", large / own, "x");
  bench.bar("Ten million rows: time over the first read of a million", large / passes[0], "x", { most: 13 });
  bench.bar("Ten million rows: peak memory of the page's process", memory("VmHWM"), "GB", { most: 1.5 });
}
