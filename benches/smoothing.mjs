// The history check with the smoothing models, beside anofox-forecast.
import { drop } from "../scripts/browser.mjs";
import { anofox } from "./anofox.mjs";
import { median } from "./bench.mjs";
import { MONTHLY_CHECK, medianMape, monthlyCells } from "./windows.mjs";

export const WEEKLY_CHECK = {
  study: "history",
  minhist: 2,
  maxhist: 130,
  shiftto: 42,
  shiftby: 7,
  periodvalid: 13,
  advice: "off",
};

/** @type {(bench: import("./bench.mjs").Bench) => Promise<void>} */
export async function smoothing(bench) {
  const [text, series] = [bench.text("m3_monthly.csv.gz"), bench.series("m3_monthly.csv.gz")];
  const cells = monthlyCells(series.keys());
  const reading = (await bench.run(text, { study: "read" })).seconds;
  bench.figure("Reading M3 monthly", reading * 1000, "ms");

  for (const [model, peerModel, least] of /** @type {const} */ ([
    ["addwinters", "holtWinters", 4],
    ["simple", "simple", 2],
    ["damptrend", "damped", 2],
  ])) {
    const peer = await anofox(bench, peerModel, series, cells);
    const whole = (await bench.run(text, { ...MONTHLY_CHECK, model, workers: 1 })).seconds;
    const seconds = model === "addwinters" ? whole : whole - reading;
    bench.figure(
      `${model}: a window${seconds < whole ? ", less reading" : ""}`,
      (seconds * 1e6) / cells.length,
      "µs",
    );
    bench.figure(`${model}: anofox, a fit`, (peer.seconds * 1e6) / cells.length, "µs");
    bench.bar(`${model}: speed over anofox`, peer.seconds / seconds, "x", { least });
    bench.bar(`${model}: median MAPE, against anofox's`, medianMape(text, model, cells), "%", {
      most: peer.mape,
    });
    if (model === "addwinters") {
      const two = await bench.run(text, { ...MONTHLY_CHECK, model, workers: 2 }, 5);
      bench.bar("addwinters: two workers over one", whole / two.seconds, "x", { least: 1.6 });
    }
  }

  const weekly = await bench.run(bench.text("retail.csv"), { ...WEEKLY_CHECK, model: "seasonal" }, 1);
  bench.bar(`Weekly retail study, ${weekly.result.windows} windows`, weekly.seconds, "s", { most: 1 });
  bench.bar("From a setting to redrawn charts, airline data (median of 9)", await redraw(bench), "ms", {
    most: 150,
  });
}

/**
 * Milliseconds from typing a setting until all three charts are drawn anew and painted.
 * @type {(bench: import("./bench.mjs").Bench) => Promise<number>}
 */
async function redraw(bench) {
  const page = await bench.freshPage();
  await drop(page, "air.csv", bench.text("air.csv"));
  await page.locator("#heat-map .hm").waitFor();
  const times = await page.evaluate(async () => {
    const field = /** @type {HTMLInputElement} */ (document.getElementById("maxhist"));
    const times = [];
    for (let longest = 40; longest < 49; longest++) {
      const charts = /** @type {any[]} */ ([...document.querySelectorAll(".chart")]);
      const drawn = charts.map((chart) => new Promise((resolve) => chart.once("plotly_afterplot", resolve)));
      const start = performance.now();
      field.value = String(longest);
      field.dispatchEvent(new Event("input", { bubbles: true }));
      await Promise.all(drawn);
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      times.push(performance.now() - start);
    }
    return times;
  });
  return median(times);
}
