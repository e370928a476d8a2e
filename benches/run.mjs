// Runs the benchmark suites in Chromium, and prints each figure beside its bar.
import { rmSync } from "node:fs";
import { cpus } from "node:os";

import { launch } from "../scripts/browser.mjs";
import { accuracy } from "./accuracy.mjs";
import { advice, ranges } from "./advice.mjs";
import { automatic } from "./automatic.mjs";
import { Bench } from "./bench.mjs";
import { calendar } from "./calendar.mjs";
import { exploring } from "./exploring.mjs";
import { learned } from "./learned.mjs";
import { reading } from "./reading.mjs";
import { robustness } from "./robustness.mjs";
import { scale } from "./scale.mjs";
import { smoothing } from "./smoothing.mjs";
import { sweep } from "./sweep.mjs";

/** @type {Record<string, (bench: Bench) => Promise<void>>} */
const SUITES = {
  smoothing,
  reading,
  automatic,
  accuracy,
  robustness,
  advice,
  ranges,
  exploring,
  learned,
  calendar,
  scale,
  sweep,
};

const [shared, ...chosen] = process.argv.slice(2);
const unknown = chosen.find((name) => !(name in SUITES));
if (unknown) throw new Error(`No suite "${unknown}". There are: ${Object.keys(SUITES).join(", ")}.`);

const browser = await launch();
console.log(`Chromium ${browser.version()} on ${cpus().length} cores of ${cpus()[0].model}`);
const bench = new Bench(shared, browser);
for (const name of chosen.length ? chosen : Object.keys(SUITES)) {
  console.log(`\n${name}`);
  await bench.freshPage();
  await SUITES[name](bench);
}
await browser.close();
rmSync(bench.folder, { recursive: true });
console.log(`\n${bench.met} bars met, ${bench.missed} missed`);
process.exitCode = bench.missed ? 1 : 0;
