// Reading large files, beside pandas.

import { appendFileSync, writeFileSync } from "node:fs";

import { join } from "node:path";

import { memory, python } from "./bench.mjs";

const DAYS = 1000;
const LEAST_SPEED = 1.5;

const DATES = Array.from({ length: DAYS }, (_, day) =>
  new Date(Date.UTC(2021, 0, 1 + day)).toISOString().slice(0, 10),
);
const IDS = Array.from({ length: 1000 }, (_, series) => `item_${String(series).padStart(4, "0")}`);

/** Writes a long CSV of daily series. @type {(path: string, rows: number) => string} */
function write(path, rows) {
  appendFileSync(path, "id,date,value\n");
  for (let series = 0; series < rows / DAYS; series++) {
    const row = (/** @type {string} */ date, /** @type {number} */ day) =>
      `SKU-${series},${date},${(500 + 400 * Math.sin(series + day * day)).toFixed(2)}\n`;
    appendFileSync(path, DATES.map(row).join(""));
  }
  return path;
}

/** Noise around a level of its own, so that its length varies. @type {(series: number, day: number) => string} */
function sales(series, day) {
  const noise = Math.abs(43758.5453 * Math.sin(12.9898 * series + 78.233 * day)) % 1;
  return ((10 + (series % 200)) * (0.3 + 1.4 * noise)).toFixed(2);
}

/** @type {(series: number, day: number) => string} */
const longRow = (series, day) => `${IDS[series]},${DATES[day]},${sales(series, day)}`;

/** The lines of a million values, in each arrangement. @type {Record<string, () => string[]>} */
const ARRANGEMENTS = {
  "by id": () => [
    "id,date,value",
    ...IDS.flatMap((_, series) => DATES.map((_, day) => longRow(series, day))),
  ],
  "by date": () => [
    "id,date,value",
    ...DATES.flatMap((_, day) => IDS.map((_, series) => longRow(series, day))),
  ],
  "a column for each series": () => [
    ["date", ...IDS].join(),
    ...DATES.map((date, day) => [date, ...IDS.map((_, series) => sales(series, day))].join()),
  ],
  "a column for each day": () => [
    ["id", ...DATES].join(),
    ...IDS.map((id, series) => [id, ...DATES.map((_, day) => sales(series, day))].join()),
  ],
};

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
  bench.bar("A million rows: speed over pandas", peer / own, "x", { least: LEAST_SPEED });
  for (const [name, lines] of Object.entries(ARRANGEMENTS)) {
    const path = join(folder, "arranged.csv");
    writeFileSync(path, `${lines().join("\n")}\n`);
    const pandas = Number(python("read_with_pandas.py", [path]));
    const best = Math.min(...(await secondsToRead(bench, path, 3)));
    bench.figure(`A million values, ${name}`, best, "s");
    bench.bar(`A million values, ${name}: speed over pandas`, pandas / best, "x", { least: LEAST_SPEED });
  }
  const [large] = await secondsToRead(bench, write(join(folder, "large.csv"), 1e7), 1);
  bench.figure("Ten million rows: first read on a fresh page", large, "s");
  bench.figure("Ten million rows: time over the best warm read of a million", large / own, "x");
  bench.bar("Ten million rows: time over the first read of a million", large / passes[0], "x", { most: 13 });
  bench.bar("Ten million rows: peak memory of the page's process", memory("VmHWM"), "GB", { most: 1.5 });
}
