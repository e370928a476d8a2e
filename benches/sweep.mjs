// Every study and model through each front end: at a usual size, with ten times the series, and
// with series ten times as long.
import { execFileSync } from "node:child_process";

import { settled } from "../scripts/browser.mjs";
import { secondsOf } from "./bench.mjs";
import { watchTasks } from "./scale.mjs";
import { panel } from "./simulated.mjs";

/** @typedef {import("./bench.mjs").Bench} Bench */
/** @typedef {import("./simulated.mjs").Spacing} Spacing */
/** @typedef {{ study: string, model?: string }} Job */

/** Ten times the work, with room for noise and for caches. */
const MOST_GROWTH = 20;

/** A shorter time says more about the clock than about the job. */
const LEAST_SECONDS = 0.02;

/** @type {Record<Spacing, [series: number, length: number]>} */
const USUAL = { monthly: [3, 120], weekly: [2, 156], daily: [1, 1096], "half-hourly": [1, 5376] };

/** @type {Record<string, string>} */
const PAGES = { read: "data", compare: "models" };

/** @type {(bench: Bench) => Promise<void>} */
export async function sweep(bench) {
  await bench.page.getByText("Airline passengers").click();
  await settled(bench.page);
  const models = await bench.page.$$eval("#model option", (options) =>
    options.map((option) => option.getAttribute("value") ?? "").filter(Boolean),
  );
  const worst = { growth: 0, task: 0 };
  console.log("  Milliseconds at the usual size, with 10x the series, and at 10x the length");
  console.log(
    `  ${"".padEnd(40)}${["page", "lookback.run", "command line"].map((frontEnd) => frontEnd.padStart(21)).join("")}`,
  );
  for (const [spacing, [count, length]] of /** @type {[Spacing, number[]][]} */ (Object.entries(USUAL))) {
    const texts = [
      panel(spacing, count, length),
      panel(spacing, 10 * count, length),
      panel(spacing, count, 10 * length),
    ];
    const paths = texts.map((text, size) => bench.write(`${size}.csv`, text));
    const studies = [
      "read",
      "history",
      "forecast",
      "explore",
      "compare",
      ...(spacing === "half-hourly" ? ["intraday"] : []),
    ];
    /** @type {Job[]} */
    const jobs = [
      ...studies.map((study) => ({ study })),
      ...(spacing === "monthly"
        ? models.flatMap((model) => ["history", "forecast"].map((study) => ({ study, model })))
        : []),
    ];
    for (const job of jobs) {
      /** @type {number[][]} */
      const frontEnds = [[], [], []];
      for (const [size, path] of paths.entries()) {
        if (!job.model) frontEnds[0].push(await inPage(bench, path, job, worst));
        frontEnds[1].push((await bench.run(texts[size], job, 1)).seconds);
        const flags = job.model ? ["--model", job.model] : [];
        frontEnds[2].push(
          await secondsOf(() =>
            execFileSync("target/release/lookback", [job.study, path, "--json", ...flags], {
              stdio: "ignore",
            }),
          ),
        );
      }
      for (const [usual, ...larger] of frontEnds.filter((times) => times.length)) {
        worst.growth = Math.max(worst.growth, Math.max(...larger) / Math.max(usual, LEAST_SECONDS));
      }
      const cells = frontEnds.map((times) =>
        times
          .map((seconds) => (1000 * seconds).toFixed(0).padStart(7))
          .join("")
          .padStart(21),
      );
      console.log(`  ${`${spacing} ${job.study} ${job.model ?? ""}`.padEnd(40)}${cells.join("")}`);
    }
  }
  bench.bar("The most that ten times the size multiplies a time", worst.growth, "x", { most: MOST_GROWTH });
  bench.bar("The longest task of the main thread, apart from drawing", worst.task, "ms", { most: 100 });
}

/**
 * Seconds from choosing a file to the study's result, on a fresh page.
 * @type {(bench: Bench, path: string, job: Job, worst: { task: number }) => Promise<number>}
 */
async function inPage(bench, path, { study }, worst) {
  const page = await bench.freshPage();
  const longestTask = await watchTasks(page);
  const go = () => page.evaluate((name) => (location.hash = name), PAGES[study] ?? study);
  await go();
  const seconds = await secondsOf(async () => {
    await page.setInputFiles("#file", path);
    await page.getByRole("navigation").waitFor();
    // A new file leads away from the Data page.
    await go();
    await (study === "read" ? page.locator("#raw-rows").waitFor() : settled(page, 600_000));
  });
  await page.waitForTimeout(100);
  worst.task = Math.max(worst.task, await longestTask());
  return seconds;
}
