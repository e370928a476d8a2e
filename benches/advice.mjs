// Whether the advice and the ranges hold on later data, and what they cost.
import { COMPETITIONS, heldOut } from "./accuracy.mjs";
import { mean } from "./bench.mjs";
import { mae, mape, scale } from "./errors.mjs";

/** @typedef {import("./bench.mjs").Bench} Bench */

/**
 * Monthly series of 144 periods. If they break, level, trend and season change 40 to 66 months
 * before the last twelve.
 * @type {(count: number, breaks: boolean) => string}
 */
function simulated(count, breaks) {
  let state = breaks ? 12345 : 54321;
  /** @type {(low: number, high: number) => number} */
  const between = (low, high) => low + ((high - low) * (state = (state * 48271) % 2147483647)) / 2147483647;
  const normal = () => Math.sqrt(-2 * Math.log(between(0, 1))) * Math.cos(between(0, 2 * Math.PI));
  const regime = () => [between(-0.002, 0.004), between(0, 2 * Math.PI), between(0, 2 * Math.PI)];
  const rows = ["id,date,value"];
  for (let series = 0; series < count; series++) {
    let [level, [trend, first, second]] = [200, regime()];
    const at = breaks ? 132 - Math.floor(between(40, 67)) : -1;
    for (let t = 0; t < 144; t++) {
      if (t === at) [level, [trend, first, second]] = [level * between(0.6, 1.6), regime()];
      level *= 1 + trend;
      const season =
        1 + 0.25 * Math.sin((t * Math.PI) / 6 + first) + 0.1 * Math.sin((t * Math.PI) / 3 + second);
      rows.push(
        `s${series},${2000 + Math.floor(t / 12)}-${(t % 12) + 1}-01,${(level * season * Math.exp(0.04 * normal())).toFixed(2)}`,
      );
    }
  }
  return rows.join("\n");
}

/**
 * With the last 12 periods held out: the advice's MAPE over all history's, as a geometric mean, and
 * the percentage of series with their own start.
 * @type {(bench: Bench, text: string, options: import("./bench.mjs").Job) => Promise<{ ratio: number, own: number }>}
 */
async function follow(bench, text, options) {
  const forecast = async (/** @type {string} */ history) =>
    (await bench.run(text, { study: "forecast", back: 12, history, ...options }, 1)).result;
  const [all, advised] = [await forecast("all"), await forecast("recommended")];
  const logs = all.series.map((/** @type {any} */ one, /** @type {number} */ i) =>
    Math.log(mape(one.actual, advised.series[i].forecast) / mape(one.actual, one.forecast)),
  );
  return { ratio: Math.exp(mean(logs)), own: (100 * advised.advice.series.length) / all.series.length };
}

/** @type {(bench: Bench) => Promise<void>} */
export async function advice(bench) {
  for (const file of ["m3_monthly.csv.gz", "tourism_monthly.csv.gz", "us_retail_monthly.csv"]) {
    bench.bar(
      `auto on ${file}: error with advice over all history`,
      (await follow(bench, bench.text(file), {})).ratio,
      "",
      { most: 1.005 },
    );
  }
  const m3 = await follow(bench, bench.text("m3_monthly.csv.gz"), { model: "seasonal", maxhist: 84 });
  bench.bar("seasonal on m3_monthly.csv.gz: the same", m3.ratio, "", { most: 0.99 });
  const [broken, stable] = [
    await follow(bench, simulated(1000, true), { model: "seasonal" }),
    await follow(bench, simulated(1000, false), { model: "seasonal" }),
  ];
  bench.bar("seasonal on simulated breaks: the same", broken.ratio, "", { most: 0.5 });
  bench.bar("Series with a break that get their own start", broken.own, "%", { least: 90 });
  bench.bar("Stable series that do", stable.own, "%", { most: 3 });

  for (const [name, text, model] of [
    ["200 of M3 monthly", bench.sample("m3_monthly.csv.gz", 200), "auto"],
    ["simulated breaks", simulated(1000, true), "seasonal"],
  ]) {
    const seconds = async (/** @type {string} */ advice) =>
      (await bench.run(text, { study: "history", model, advice, workers: 2 }, 1)).seconds;
    const without = await seconds("off");
    bench.bar(
      `${model} on ${name}: time that advice adds, over the study's`,
      (await seconds("on")) / without - 1,
      "x",
      { most: 1.5 },
    );
  }
  const many = await bench.run(simulated(10_000, false), { study: "forecast", workers: 2 }, 1);
  bench.bar("10,000 monthly series forecast with ranges, two workers", many.seconds, "s", { most: 20 });
}

/** @type {(bench: Bench) => Promise<void>} */
export async function ranges(bench) {
  for (const { file, season, horizon } of COMPETITIONS.filter(({ season }) => season > 1)) {
    for (const [level, least, most] of [
      [80, 77, 83],
      [95, 93, 97],
    ]) {
      const [calibrated, own] = [
        await heldOut(bench, file, horizon, { level }),
        await heldOut(bench, file, horizon, { level, ranges: "model" }),
      ];
      /** @type {(one: any) => number[]} */
      const misses = (one) =>
        one.actual.map((/** @type {number} */ value, /** @type {number} */ i) =>
          Math.max(0, one.lower[i] - value, value - one.upper[i]),
        );
      /** @type {(all: any[]) => number} */
      const score = (all) =>
        mean(
          all.map(
            (one) =>
              (mae(one.lower, one.upper) + (200 / (100 - level)) * mean(misses(one))) /
              scale(mae, one.history, season),
          ),
        );
      bench.bar(
        `${file}: cover of the ${level}% range`,
        100 * mean(calibrated.flatMap(misses).map((miss) => Number(miss === 0))),
        "%",
        { least, most },
      );
      bench.bar(`${file}: its scaled interval score, against the uncalibrated`, score(calibrated), "", {
        most: score(own),
      });
    }
  }
}
