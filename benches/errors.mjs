// The error measures, written apart from the product's so that they check it.
import { mean } from "./bench.mjs";

/** @typedef {(actual: number[], forecast: number[]) => number} Measure */

/** @type {(actual: number[], forecast: number[], term: (miss: number, actual: number, forecast: number) => number) => number} */
const over = (actual, forecast, term) =>
  mean(
    actual.map((value, i) => term(Math.abs(forecast[i] - value), value, forecast[i])).filter(Number.isFinite),
  );

/** @type {Measure} */
export const mape = (actual, forecast) => over(actual, forecast, (miss, a) => (100 * miss) / Math.abs(a));

/** @type {Measure} */
export const smape = (actual, forecast) =>
  over(actual, forecast, (miss, a, f) => miss && (200 * miss) / (Math.abs(a) + Math.abs(f)));

/** @type {Measure} */
export const mae = (actual, forecast) => over(actual, forecast, (miss) => miss);

/** @type {Measure} */
export const rmse = (actual, forecast) => Math.sqrt(over(actual, forecast, (miss) => miss * miss));

/** A measure of the seasonal naive on the history. @type {(measure: Measure, history: number[], season: number) => number} */
export const scale = (measure, history, season) => measure(history.slice(season), history);
