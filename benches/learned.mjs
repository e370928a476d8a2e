// The machine-learning models: accuracy beside the seasonal naive, and speed beside scikit-learn.
import { heldOut } from "./accuracy.mjs";
import { draw, mean, python } from "./bench.mjs";
import { smape } from "./errors.mjs";

/** @typedef {import("./bench.mjs").Bench} Bench */

const MODELS = ["ridge", "svr", "mlp", "forest"];
const [HISTORY, HORIZON, SERIES] = [200, 18, 100];

/** One fit a series, to the window that `compare` learns from. */
const ONE_WINDOW = {
  study: "history",
  minhist: HISTORY,
  maxhist: HISTORY,
  shiftto: 0,
  periodvalid: HORIZON,
  advice: "off",
  workers: 1,
};

/** A seeded draw of long series, each cut to one window and `ahead` periods. @type {(bench: Bench, ahead: number) => string} */
function windows(bench, ahead) {
  const [file, length] = ["tourism_monthly.csv.gz", HISTORY + HORIZON];
  const [header, ...lines] = bench.text(file).trim().split("\n");
  const long = [...bench.series(file)].filter(([, values]) => values.length >= length);
  const cut = draw(long, SERIES).flatMap(([id]) =>
    lines
      .filter((line) => line.startsWith(`${id},`))
      .slice(-length)
      .slice(0, HISTORY + ahead),
  );
  return [header, ...cut].join("\n");
}

/** @type {(bench: Bench) => Promise<void>} */
export async function learned(bench) {
  /** @type {(model: string) => Promise<number>} */
  const error = async (model) =>
    mean(
      (await heldOut(bench, "m3_monthly.csv.gz", HORIZON, { model })).map((one) =>
        smape(one.actual, one.forecast),
      ),
    );
  const most = await error("snaive");
  for (const model of MODELS) {
    bench.bar(`${model}: M3 monthly sMAPE, against the seasonal naive`, await error(model), "%", { most });
  }

  const text = windows(bench, HORIZON);
  /** @type {(model: string) => Promise<number>} */
  const seconds = async (model) => (await bench.run(text, { ...ONE_WINDOW, model }, 7)).seconds;
  const reading = await seconds("naive");
  for (const model of MODELS) {
    const { result } = await bench.run(windows(bench, 0), { study: "compare", models: model }, 1);
    const tables = result.series.map((/** @type {any} */ one) => one.models[0].fit.features.rows);
    const peer = JSON.parse(python("fit_with_sklearn.py", [model], JSON.stringify(tables))).seconds;
    // Ridge's fits can vanish in the timer's noise, so they count as at least a millisecond in all.
    const own = Math.max((await seconds(model)) - reading, 1e-3);
    bench.figure(
      `${model}: features, fit and forecast of ${HISTORY} months`,
      (own / tables.length) * 1e6,
      "µs",
    );
    bench.figure(`${model}: scikit-learn, the fit alone`, (peer / tables.length) * 1e6, "µs");
    bench.bar(`${model}: speed over scikit-learn`, peer / own, "x", { least: 2 });
  }
}
