// Accuracy with full history, on the competitions' test parts and on other data.
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { mean, python } from "./bench.mjs";
import { mae, rmse, scale, smape } from "./errors.mjs";

/** @typedef {import("./bench.mjs").Bench} Bench */

/** The bars are those of the best combination of statsforecast's models. */
export const COMPETITIONS = [
  { file: "m3_monthly.csv.gz", season: 12, horizon: 18, bars: [13.5, 0.82] },
  { file: "m3_quarterly.csv", season: 4, horizon: 8, bars: [9.17, 1.097] },
  { file: "m3_yearly.csv", season: 1, horizon: 6, bars: [15.7, 2.576] },
  { file: "tourism_monthly.csv.gz", season: 12, horizon: 24, bars: [18.35, 1.464] },
];

/**
 * Each series' forecast of its last periods, with the `history` before them.
 * @type {(bench: Bench, file: string, horizon: number, options?: import("./bench.mjs").Job) => Promise<any[]>}
 */
export async function heldOut(bench, file, horizon, options = {}) {
  const series = bench.series(file);
  const { result } = await bench.run(
    bench.text(file),
    { study: "forecast", lead: horizon, back: horizon, ...options },
    1,
  );
  if (result.skipped.length) throw new Error(`${file}: ${JSON.stringify(result.skipped[0])}`);
  return result.series.map((/** @type {any} */ one) => ({
    ...one,
    history: series.get(one.id)?.slice(0, -horizon),
  }));
}

/** @type {(bench: Bench) => Promise<void>} */
export async function accuracy(bench) {
  for (const { file, season, horizon, bars } of COMPETITIONS) {
    const all = await heldOut(bench, file, horizon);
    bench.bar(`${file}: sMAPE`, mean(all.map((one) => smape(one.actual, one.forecast))), "%", {
      most: bars[0],
    });
    bench.bar(
      `${file}: MASE`,
      mean(all.map((one) => mae(one.actual, one.forecast) / scale(mae, one.history, season))),
      "",
      { most: bars[1] },
    );
  }
  await intermittent(bench);
  const juice = async (/** @type {string} */ inputs) =>
    mean(
      (await heldOut(bench, "orange_juice.csv", 13, { inputs })).map((one) =>
        smape(one.actual, one.forecast),
      ),
    );
  const without = await juice("none");
  bench.figure("orange_juice.csv: sMAPE without inputs", without, "%");
  bench.bar("orange_juice.csv: sMAPE with price, deal and feature", await juice("price,deal,feature"), "%", {
    most: 0.8 * without,
  });
  await mortgage(bench);
}

/** @type {(bench: Bench) => Promise<void>} */
async function intermittent(bench) {
  const parts = (await heldOut(bench, "carparts.csv.gz", 6)).filter((one) => scale(rmse, one.history, 1) > 0);
  /** @type {(forecasts: number[][]) => number} */
  const rmsse = (forecasts) =>
    mean(parts.map((one, i) => rmse(one.actual, forecasts[i]) / scale(rmse, one.history, 1)));
  const peers = ["CrostonClassic", "CrostonOptimized", "CrostonSBA", "ADIDA", "IMAPA", "TSB"].map((model) => {
    const { forecasts } = JSON.parse(
      python("fit_with_statsforecast.py", [model, "6"], JSON.stringify(parts.map((one) => one.history))),
    );
    return { model, error: rmsse(forecasts) };
  });
  const [best] = peers.toSorted((a, b) => a.error - b.error);
  bench.bar(
    `carparts.csv.gz: RMSSE, against statsforecast's best (${best.model})`,
    rmsse(parts.map((one) => one.forecast)),
    "",
    { most: best.error },
  );
}

/** The reference fits whose series is not in the repository. @type {(bench: Bench) => Promise<void>} */
async function mortgage(bench) {
  const reference = JSON.parse(readFileSync(join(bench.shared, "reference", "arima.json"), "utf8"));
  for (const [entry, model] of [
    ["ima_drift_mortgage", "arima(0,1,1)+drift"],
    ["trend_arma11_mortgage", "arima(1,0,1)+trend"],
    ["arima212_mortgage", "arima(2,1,2)"],
  ]) {
    const { result } = await bench.run(
      bench.text("mortgage_monthly.csv"),
      { study: "forecast", model, history: "1986-01", back: 96, lead: 24 },
      1,
    );
    const [{ likelihood, forecast }, expected] = [result.series[0], reference[entry]];
    bench.bar(
      `mortgage, ${model}: log-likelihood above R's`,
      likelihood.loglik - (expected.on_differenced ?? expected).loglik,
      "",
      { least: -1e-5 },
    );
    if (!expected.best_of_25_random_starts) {
      const gaps = forecast.map((/** @type {number} */ value, /** @type {number} */ i) =>
        Math.abs(value / expected.forecast[i] - 1),
      );
      bench.bar(`mortgage, ${model}: forecasts' distance from R's`, Math.max(...gaps), "", { most: 1e-3 });
    }
  }
}
