// The Explore page's redraws, and the Models page's findings on the mortgage rate.
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { drop } from "../scripts/browser.mjs";
import { median } from "./bench.mjs";

/** @typedef {import("./bench.mjs").Bench} Bench */

/** @type {(bench: Bench) => Promise<void>} */
export async function exploring(bench) {
  await mortgage(bench);
  for (const [file, points, most] of /** @type {const} */ ([
    ["us_births_daily.csv", 1000, 200],
    ["vic_elec_halfhourly.csv.gz", 50_000, 2000],
  ])) {
    const page = await bench.freshPage();
    await page.evaluate(() => (location.hash = "#explore"));
    await drop(
      page,
      "series.csv",
      bench
        .text(file)
        .split("\n", points + 1)
        .join("\n"),
    );
    await page.locator("#variogram .scatterlayer .trace").waitFor();
    const times = [];
    for (const transform of ["log", "sqrt", "", "log", "sqrt", "", "log"]) {
      await page.waitForTimeout(500);
      times.push(await page.evaluate(redraw, transform));
    }
    bench.bar(`Explore: all nine charts redrawn at ${points} points`, median(times), "ms", { most });
  }
}

/**
 * Runs in the page: from a change of transform until every chart has drawn again.
 * @param {string} transform
 * @returns {Promise<number>}
 */
async function redraw(transform) {
  const charts = /** @type {any[]} */ ([...document.querySelectorAll(".chart")]);
  const drawn = charts.map((chart) => new Promise((resolve) => chart.once("plotly_react", resolve)));
  const field = /** @type {HTMLSelectElement} */ (document.getElementById("transform"));
  const start = performance.now();
  field.value = transform;
  field.dispatchEvent(new Event("change", { bubbles: true }));
  await Promise.all(drawn);
  return performance.now() - start;
}

/** @type {(bench: Bench) => Promise<void>} */
async function mortgage(bench) {
  const isKept = (/** @type {string} */ line) => /,(date|198[6-9]|199|200|201[0-5]|2016-0)/.test(line);
  const text = bench.text("mortgage_monthly.csv").split("\n").filter(isKept).join("\n");
  const { result } = await bench.run(text, { study: "compare", models: "linear, arima(1,0,1)+trend" }, 1);
  const [linear, trend] = result.series[0].models.map((/** @type {any} */ model) => model.fit);
  const [level] = linear.parameters;
  bench.bar(
    "mortgage: LINEAR's level weight, if flagged at its boundary",
    level.at_bound && level.estimate,
    "",
    { least: 0.999 },
  );
  const expected = JSON.parse(
    readFileSync(join(bench.shared, "reference", "arima.json"), "utf8"),
  ).trend_arma11_mortgage;
  const gaps = Object.values(expected.coef).map((value, index) =>
    Math.abs(trend.parameters[index].estimate / value - 1),
  );
  bench.bar("mortgage: trend with ARMA(1,1) errors, distance from R's coefficients", Math.max(...gaps), "", {
    most: 1e-3,
  });
}
