// Daily and intraday data: accuracy and speed beside allocation, Prophet and MSTL.
import { mean, median, python } from "./bench.mjs";
import { mae, mape } from "./errors.mjs";

/** @typedef {import("./bench.mjs").Bench} Bench */
/** @typedef {[date: string, value: number][]} Rows */

/** @type {(bench: Bench, file: string) => Rows} */
function rowsOf(bench, file) {
  const lines = bench.text(file).trim().split("\n").slice(1);
  return lines.map((line) => line.split(",")).map(([, date, value]) => [date, Number(value)]);
}

/** @type {(rows: Rows) => string} */
const csv = (rows) =>
  ["date,value", ...rows.map((row) => (Number.isNaN(row[1]) ? `${row[0]},` : row))].join("\n");

/** @type {(rows: Rows) => number[]} */
const values = (rows) => rows.map(([, value]) => value);

/** @type {(name: string, tests: [past: Rows, ahead: Rows][], slots?: number) => { seconds: number[], forecasts: number[][] }} */
function peer(name, tests, slots = 1) {
  const jobs = tests.map(([past, ahead]) => ({
    dates: past.map(([date]) => date),
    values: values(past),
    ahead: ahead.map(([date]) => date),
    slots,
  }));
  return JSON.parse(python("forecast_with_peers.py", [name], JSON.stringify(jobs)));
}

/**
 * Lookback's forecast of each test's rows, matched by their dates, and the share within its limits.
 * @type {(bench: Bench, tests: [Rows, Rows][], job: import("./bench.mjs").Job) => Promise<{ forecasts: number[][], cover: number }>}
 */
async function own(bench, tests, job) {
  const [forecasts, held] = [/** @type {number[][]} */ ([]), /** @type {number[]} */ ([])];
  for (const [past, ahead] of tests) {
    const [one] = (await bench.run(csv(past), job, 1)).result.series;
    const places = ahead.map(([date]) =>
      one.dates.findIndex((/** @type {string} */ label) => label.startsWith(date.replace(" ", "T"))),
    );
    if (places.includes(-1)) throw new Error(`No forecast for ${ahead[places.indexOf(-1)][0]}.`);
    forecasts.push(places.map((at) => one.forecast[at]));
    held.push(
      ...places.flatMap((at, i) =>
        Number.isNaN(ahead[i][1])
          ? []
          : [Number(one.lower[at] <= ahead[i][1] && ahead[i][1] <= one.upper[at])],
      ),
    );
  }
  return { forecasts, cover: 100 * mean(held) };
}

/** @type {(tests: [Rows, Rows][], forecasts: number[][], measure?: import("./errors.mjs").Measure) => number} */
const score = (tests, forecasts, measure = mape) =>
  mean(tests.map(([, ahead], i) => measure(values(ahead), forecasts[i])));

/** @type {(bench: Bench) => Promise<void>} */
export async function calendar(bench) {
  await births(bench);
  await bank(bench);
  await weekAhead(bench, "bike_hourly.csv", 24);
  await weekAhead(bench, "vic_elec_halfhourly.csv.gz", 48);
  const halfHours = bench.text("vic_elec_halfhourly.csv.gz");
  bench.bar(
    "three years of half hours, intraday, end to end",
    (await bench.run(halfHours, { study: "intraday", workers: 1 })).seconds,
    "s",
    { most: 3 },
  );
  for (const [label, text] of [
    ["15 years of days", bench.text("us_births_daily.csv")],
    ["three years of half hours", halfHours],
  ]) {
    bench.bar(
      `default history check of ${label}`,
      (await bench.run(text, { study: "history" }, 1)).seconds,
      "s",
      { most: 10 },
    );
  }
}

/** @type {(bench: Bench) => Promise<void>} */
async function births(bench) {
  const rows = rowsOf(bench, "us_births_daily.csv");
  const years = (/** @type {number} */ from, /** @type {number} */ to) =>
    rows.filter(([date]) => date >= `${from}` && date < `${to}`);
  /** @type {[Rows, Rows][]} */
  const tests = [2012, 2013, 2014].map((year) => [years(year - 3, year), years(year, year + 1)]);
  const [job, prophet] = [{ study: "forecast", lead: 366, model: "calendar" }, peer("prophet", tests)];
  const found = await own(bench, tests, job);
  bench.bar("births, a year ahead: MAPE", score(tests, found.forecasts), "%", { most: 2.5 });
  bench.figure(
    "births: allocation",
    score(tests, (await own(bench, tests, { ...job, model: "allocation" })).forecasts),
    "%",
  );
  bench.figure("births: Prophet", score(tests, prophet.forecasts), "%");
  bench.figure("births: the 95% range covers", found.cover, "%");
  const seconds = [];
  for (const [past] of tests)
    seconds.push((await bench.run(csv(past), { ...job, lead: 28, workers: 1 })).seconds);
  bench.figure(
    "three years of days: reading, a backtest, the fit and its ranges",
    1000 * median(seconds),
    "ms",
  );
  bench.figure("three years of days: Prophet's fit", 1000 * median(prophet.seconds), "ms");
  bench.bar("three years of days: speed over Prophet", median(prophet.seconds) / median(seconds), "x", {
    least: 2,
  });
}

/** @type {(bench: Bench) => Promise<void>} */
async function bank(bench) {
  const sums = new Map();
  for (const [date, value] of rowsOf(bench, "bank_calls_5min.csv").filter(
    ([date]) => date.slice(11, 13) < "21",
  )) {
    const slot = date.slice(0, 14) + (date.slice(14, 16) < "30" ? "00" : "30");
    sums.set(slot, (sums.get(slot) ?? 0) + value);
  }
  const [rows, block] = [[...sums], 5 * 28];
  /** @type {[Rows, Rows][]} */
  const tests = [6, 5, 4, 3, 2, 1].map((back) => [
    rows.slice(0, -back * block),
    rows.slice(-back * block).slice(0, block),
  ]);
  const found = await own(bench, tests, { study: "intraday", lead: 6 });
  bench.bar("bank calls, five days ahead: MAPE", score(tests, found.forecasts), "%", { most: 6.9 });
  bench.figure(
    "bank calls: allocation",
    score(
      tests,
      (await own(bench, tests, { study: "forecast", model: "allocation", lead: 6 * 28 })).forecasts,
    ),
    "%",
  );
  bench.figure("bank calls: the 95% range covers", found.cover, "%");
}

/** Six origins, 59 days apart, without inputs. @type {(bench: Bench, file: string, slots: number) => Promise<void>} */
async function weekAhead(bench, file, slots) {
  const known = new Map(
    rowsOf(bench, file).map(([date, value]) => [Date.parse(`${date.replace(" ", "T")}Z`), value]),
  );
  const [first, last, step] = [[...known.keys()][0], Math.max(...known.keys()), 86_400_000 / slots];
  /** @type {Rows} */
  const rows = Array.from({ length: (last - first) / step + 1 }, (_, i) => [
    new Date(first + i * step).toISOString().slice(0, 16),
    known.get(first + i * step) ?? NaN,
  ]);
  /** @type {[Rows, Rows][]} */
  const tests = [0, 1, 2, 3, 4, 5]
    .map((test) => rows.length - (7 + 59 * test) * slots)
    .map((origin) => [rows.slice(0, origin), rows.slice(origin, origin + 7 * slots)]);
  const found = await own(bench, tests, { study: "intraday", lead: 7 });
  const allocation = (await own(bench, tests, { study: "forecast", model: "allocation", lead: 7 * slots }))
    .forecasts;
  const peers = ["prophet", "mstl"].map((name) => ({ name, ...peer(name, tests, slots) }));
  for (const [label, measure] of Object.entries({ MAPE: mape, MAE: mae })) {
    for (const { name, forecasts } of peers) {
      bench.bar(`${file}: ${label}, against ${name}`, score(tests, found.forecasts, measure), "", {
        most: score(tests, forecasts, measure),
      });
    }
    bench.figure(`${file}: ${label} of allocation`, score(tests, allocation, measure));
  }
  bench.figure(`${file}: the 95% range covers`, found.cover, "%");
}
