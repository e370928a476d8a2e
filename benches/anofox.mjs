// Times anofox-forecast as wasm in the same browser. Only its fits count, not reading or scoring.
import { readFileSync } from "node:fs";

import { median } from "./bench.mjs";
import { MONTHLY_CHECK } from "./windows.mjs";

const WASM = ".tools/peers/anofox/target/wasm32-unknown-unknown/release/anofox_wasm.wasm";
const MODELS = { holtWinters: 0, simple: 1, damped: 2, automatic: 7 };

/**
 * @param {import("./bench.mjs").Bench} bench
 * @param {keyof typeof MODELS} model
 * @param {Map<string, number[]>} series
 * @param {import("./windows.mjs").Cell[]} cells
 * @returns {Promise<{ seconds: number, mape: number }>} The best of the passes, and the median MAPE.
 */
export async function anofox(bench, model, series, cells, passes = 3) {
  const page = await bench.browser.newPage();
  const input = JSON.stringify({
    series: Object.fromEntries(series),
    cells,
    wasm: readFileSync(WASM, "base64"),
  });
  const outcome = await page.evaluate(fitAll, {
    input,
    model: MODELS[model],
    horizon: MONTHLY_CHECK.periodvalid,
    passes,
  });
  await page.close();
  return { seconds: outcome.seconds, mape: median(JSON.parse(outcome.errors)) };
}

/**
 * Runs in the page.
 * @param {{ input: string, model: number, horizon: number, passes: number }} request
 * @returns {Promise<{ seconds: number, errors: string }>}
 */
async function fitAll({ input, model, horizon, passes }) {
  /** @type {{ series: Record<string, number[]>, cells: import("./windows.mjs").Cell[], wasm: string }} */
  const { series, cells, wasm } = JSON.parse(input);
  const module = await WebAssembly.compile(Uint8Array.from(atob(wasm), (byte) => byte.charCodeAt(0)));
  // Its imports are a clock and random numbers, which these models never call.
  const unused = new Proxy({}, { get: () => new Proxy({}, { get: () => () => 0 }) });
  const { memory, reserve, forecast } = /** @type {any} */ (
    (await WebAssembly.instantiate(module, unused)).exports
  );
  const address = reserve(1024);
  const windows = cells.map(({ id, shift, history }) => {
    const origin = series[id].length - horizon - shift;
    const known = new Float64Array(series[id].slice(Math.max(0, origin - history), origin));
    return { known, actual: series[id].slice(origin, origin + horizon) };
  });

  const forecasts = new Float64Array(windows.length * horizon).fill(NaN);
  let [seconds, heap] = [Infinity, new Float64Array(0)];
  for (let pass = 0; pass < passes; pass++) {
    const start = performance.now();
    windows.forEach(({ known }, index) => {
      if (!heap.length) heap = new Float64Array(memory.buffer, address);
      heap.set(known);
      if (!forecast(model, 12, address, known.length, horizon)) return;
      // Growing the memory empties the old view of it.
      if (!heap.length) heap = new Float64Array(memory.buffer, address);
      for (let lead = 0; lead < horizon; lead++)
        forecasts[index * horizon + lead] = heap[known.length + lead];
    });
    seconds = Math.min(seconds, (performance.now() - start) / 1000);
  }
  const errors = windows.map(
    ({ actual }, index) =>
      actual.reduce((sum, value, lead) => sum + Math.abs(forecasts[index * horizon + lead] / value - 1), 0) *
      (100 / horizon),
  );
  return { seconds, errors: JSON.stringify(errors.filter(Number.isFinite)) };
}
