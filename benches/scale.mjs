// The page from a cold start, on large files, and over a long sitting.
import { settled, SINGLE_FILE } from "../scripts/browser.mjs";
import { median, memory, secondsOf } from "./bench.mjs";
import { panel } from "./simulated.mjs";

/** @typedef {import("./bench.mjs").Bench} Bench */
/** @typedef {import("playwright-core").Page} Page */

const PATIENCE = 600_000;

/**
 * From now on. The function that it returns gives the longest task of the main thread, in
 * milliseconds, less its time in Plotly.
 * @type {(page: Page) => Promise<() => Promise<number>>}
 */
export async function watchTasks(page) {
  const longest = await page.evaluateHandle(() => {
    const [{ Plotly }, longest] = [/** @type {any} */ (window), { milliseconds: 0 }];
    const [react, drawings] = [Plotly.react, /** @type {number[][]} */ ([])];
    Plotly.react = (/** @type {unknown[]} */ ...figure) => {
      const [start, drawn] = [performance.now(), react(...figure)];
      drawings.push([start, performance.now() - start]);
      return drawn;
    };
    new PerformanceObserver((tasks) => {
      for (const { startTime, duration } of tasks.getEntries()) {
        const within = drawings.filter(([start]) => start >= startTime && start <= startTime + duration);
        longest.milliseconds = Math.max(
          longest.milliseconds,
          within.reduce((left, [, spent]) => left - spent, duration),
        );
      }
    }).observe({ type: "longtask" });
    return longest;
  });
  return () => longest.evaluate(({ milliseconds }) => milliseconds);
}

/** @type {(bench: Bench) => Promise<void>} */
export async function scale(bench) {
  await firstChart(bench);
  await longSitting(bench);
  await smallChanges(bench);

  let page = await bench.freshPage();
  let longestTask = await watchTasks(page);
  const thousand = bench.write("thousand.csv", panel("monthly", 1000, 120));
  const first = await secondsOf(async () => {
    await page.setInputFiles("#file", thousand);
    await page.waitForFunction(() => document.querySelector("#curve .scatterlayer .trace"));
  });
  bench.bar("1,000 monthly series, auto with advice: first curve", first, "s", { most: 1 });
  bench.bar(
    "1,000 monthly series: the whole",
    first + (await secondsOf(() => settled(page, PATIENCE))),
    "s",
    { most: 180 },
  );
  bench.bar("1,000 monthly series: longest task, apart from drawing", await longestTask(), "ms", {
    most: 100,
  });

  page = await bench.freshPage();
  await page.setInputFiles("#file", bench.write("many.csv", panel("monthly", 30_000, 120)));
  await page.locator("#model").waitFor();
  longestTask = await watchTasks(page);
  await page.selectOption("#model", "seasonal");
  bench.figure(
    "30,000 monthly series, seasonal with advice",
    await secondsOf(() => settled(page, PATIENCE)),
    "s",
  );
  await page.locator("#heat-map .hm").waitFor();
  bench.bar("30,000 monthly series: peak memory", memory("VmHWM"), "GB", { most: 2 });
  bench.bar("30,000 monthly series: longest task, apart from drawing", await longestTask(), "ms", {
    most: 100,
  });
}

/** @type {(bench: Bench) => Promise<void>} */
async function firstChart(bench) {
  const seconds = [];
  for (let pass = 0; pass < 5; pass++) {
    const page = await bench.browser.newPage();
    await page.goto(SINGLE_FILE, { waitUntil: "commit" });
    const milliseconds = await page.evaluate(async () => {
      const found = async (/** @type {string} */ selector) => {
        while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
        return /** @type {HTMLElement} */ (document.querySelector(selector));
      };
      (await found("button.sample")).click();
      await found("#curve .scatterlayer .trace");
      await new Promise(requestAnimationFrame);
      return performance.now();
    });
    seconds.push(milliseconds / 1000);
    await page.close();
  }
  bench.bar("From opening lookback.html to a sample's chart (median of 5)", median(seconds), "s", {
    most: 1.5,
  });
}

/**
 * Sets a field, and gives the milliseconds until a frame is painted in which nothing is stale and
 * the fan chart's card has the `expected` words. Runs in the page.
 * @type {(field: HTMLInputElement, change: { value: string, expected: string }) => Promise<number>}
 */
async function timeToRedraw(field, { value, expected }) {
  const start = performance.now();
  field.value = value;
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  const isRedrawn = () =>
    document.querySelector("#fan")?.textContent?.includes(expected) && !document.querySelector(".stale");
  while (!isRedrawn()) await new Promise(requestAnimationFrame);
  await new Promise((painted) => setTimeout(painted));
  return performance.now() - start;
}

/** @type {(bench: Bench) => Promise<void>} */
async function smallChanges(bench) {
  const page = await bench.freshPage();
  await page.setInputFiles("#file", bench.write("items.csv", panel("monthly", 10_000, 120)));
  await page.getByRole("link", { name: "Forecast", exact: true }).click();
  await page.locator("#work-list tbody button").nth(5).click({ timeout: PATIENCE });
  await page.getByText("Change this series").click();
  await settled(page);
  const models = ["theta", "naive", "winters", "drift", "linear"];
  const levels = ["90", "85", "99", "70", "98"];
  for (const { label, field, changes } of [
    {
      label: "one series' model",
      field: page.getByLabel("Its model"),
      changes: models.map((value) => ({ value, expected: `The model ${value}` })),
    },
    {
      label: "the level",
      field: page.locator("#level"),
      changes: levels.map((value) => ({ value, expected: `${value}% range` })),
    },
  ]) {
    const times = [];
    for (const change of changes) times.push(await field.evaluate(timeToRedraw, change));
    bench.bar(`10,000 monthly series: redrawn for ${label} (median of 5)`, median(times), "ms", {
      most: 300,
    });
  }
}

/** @type {(bench: Bench) => Promise<void>} */
async function longSitting(bench) {
  const page = await bench.freshPage();
  /** @type {(label: string, rounds: number, round: (index: number) => Promise<void>) => Promise<void>} */
  const levelsOff = async (label, rounds, round) => {
    const held = [];
    for (let index = 1; index <= rounds; index++) {
      await round(index);
      if (index % (rounds / 2) > 0) continue;
      await page.requestGC();
      held.push(memory("VmRSS"));
    }
    bench.figure(`${label}: memory`, held[1], "GB");
    bench.bar(`${label}: memory over that at half way`, held[1] / held[0], "x", { most: 1.15 });
  };
  await page.getByText("US employment").click();
  await page.selectOption("#model", "addwinters");
  await levelsOff("A hundred studies", 100, async (index) => {
    const [name, option] = [
      ["History", "maxhist"],
      ["Forecast", "lead"],
      ["Explore", "nlag"],
      ["Models", "lead"],
    ][index % 4];
    await page.getByRole("link", { name, exact: true }).click();
    await page.fill(`#${option}`, String(10 + (index % 31)));
    await settled(page);
  });
  await page.getByRole("link", { name: "Data", exact: true }).click();
  await page.setInputFiles("#file", bench.write("large.csv", panel("monthly", 2000, 120)));
  await levelsOff("Fifty cancelled runs", 50, async () => {
    await page.locator("#progress").getByText("Cancel").click();
    await page.getByText("Run again").click();
  });
}
