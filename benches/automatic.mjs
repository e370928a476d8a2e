// The speed of automatic forecasting, beside anofox-forecast and statsforecast.
import { anofox } from "./anofox.mjs";
import { draw, median, python } from "./bench.mjs";
import { mape } from "./errors.mjs";
import { WEEKLY_CHECK } from "./smoothing.mjs";
import { MONTHLY_CHECK, medianMape, monthlyCells } from "./windows.mjs";

/** The peers are too slow for all windows, so they fit a seeded draw from those of these many series. */
const [SERIES, PEER_WINDOWS] = [150, 300];

/** @type {(model: string, series: Map<string, number[]>, cells: import("./windows.mjs").Cell[]) => { seconds: number, mape: number }} */
function statsforecast(model, series, cells) {
  const horizon = MONTHLY_CHECK.periodvalid;
  const windows = cells.map(({ id, shift, history }) =>
    (series.get(id) ?? []).slice(-horizon - shift - history, -shift || undefined),
  );
  const histories = JSON.stringify(windows.map((window) => window.slice(0, -horizon)));
  const { seconds, forecasts } = JSON.parse(
    python("fit_with_statsforecast.py", [model, String(horizon)], histories),
  );
  return { seconds, mape: median(windows.map((window, i) => mape(window.slice(-horizon), forecasts[i]))) };
}

/** @type {(bench: import("./bench.mjs").Bench) => Promise<void>} */
export async function automatic(bench) {
  const [text, series] = [bench.sample("m3_monthly.csv.gz", SERIES), bench.series("m3_monthly.csv.gz")];
  const cells = draw(monthlyCells(draw([...series.keys()], SERIES)), PEER_WINDOWS);
  for (const { model, name, least, fit } of [
    {
      model: "auto",
      name: "anofox AutoForecast",
      least: 200,
      fit: () => anofox(bench, "automatic", series, cells, 1),
    },
    { model: "arima", name: "statsforecast", least: 100, fit: () => statsforecast("arima", series, cells) },
    {
      model: "arima(0,1,1)(0,1,1)",
      name: "statsforecast",
      least: 30,
      fit: () => statsforecast("airline", series, cells),
    },
  ]) {
    const [peer, own] = [await fit(), await bench.run(text, { ...MONTHLY_CHECK, model, workers: 1 }, 2)];
    const [each, peerEach] = [own.seconds / own.result.windows, peer.seconds / cells.length];
    bench.figure(`${model}: a window`, each * 1e6, "µs");
    bench.figure(`${model}: ${name}, a fit`, peerEach * 1e3, "ms");
    bench.bar(`${model}: speed over ${name}`, peerEach / each, "x", { least });
    bench.bar(`${model}: median MAPE, against the peer's plus 2%`, medianMape(text, model, cells), "%", {
      most: 1.02 * peer.mape,
    });
  }
  for (const [model, most] of /** @type {const} */ ([
    ["auto", 5],
    ["select", 60],
  ])) {
    const { seconds, result } = await bench.run(
      bench.text("retail.csv"),
      { ...WEEKLY_CHECK, model, workers: 2 },
      1,
    );
    bench.bar(`${model}: weekly retail study, ${result.windows} windows, two workers`, seconds, "s", {
      most,
    });
  }
}
