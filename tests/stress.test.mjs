// An impatient user, and workers that die.
import assert from "node:assert/strict";
import { test } from "node:test";

import { drop } from "../scripts/browser.mjs";
import {
  AIR,
  cli,
  current,
  dropFile,
  goTo,
  open,
  PANEL,
  shows,
  simulated,
  traces,
  watchWorkers,
} from "./app.mjs";

const kill = (page, runsTasks) =>
  page.evaluate(
    (runsTasks) => window.workers.forEach((one) => one.runsTasks === runsTasks && one.terminate()),
    runsTasks,
  );

async function assertCurve(page, path, job) {
  const { windows, curve } = cli(path, { study: "history", ...job });
  await shows(page, windows.toLocaleString("en"));
  assert.deepEqual(
    (await traces(page, "curve")).at(-1).y,
    curve.map((point) => point.value),
  );
}

test("after a burst of settings and files, the result is that of the last", async (t) => {
  const page = await open(t);
  for (const model of ["winters", "arima", "theta"]) {
    await drop(page, "large.csv", simulated(200, 120));
    await page.selectOption("#model", model);
    await goTo(page, "Forecast");
    await dropFile(page, PANEL);
    await goTo(page, "History");
    await page.locator(".file-name", { hasText: "us_employment" }).waitFor();
    await page.fill("#maxhist", "30");
  }
  await page.selectOption("#model", "seasonal");
  await assertCurve(page, PANEL, { model: "seasonal", maxhist: 30 });
});

test("cancelling and running again leaves nothing behind", async (t) => {
  const page = await open(t, { prepare: watchWorkers });
  await drop(page, "large.csv", simulated(600, 120));
  for (let round = 0; round < 5; round++) {
    await page.locator("#progress").getByText("Cancel").click();
    await page.getByText("Run again").click();
  }
  await dropFile(page, AIR);
  await assertCurve(page, AIR, {});
  assert.ok(await page.evaluate(() => window.workers.size <= navigator.hardwareConcurrency + 2));
});

test("a run outlives its killed workers, with no series lost", async (t) => {
  const page = await open(t, { prepare: watchWorkers });
  await drop(page, "large.csv", simulated(150, 120));
  await page.locator("#progress", { hasText: "done" }).waitFor();
  await kill(page, true);
  await shows(page, "93,600");
});

test("a file whose own worker is killed says so, and opens again", async (t) => {
  const page = await open(t, { prepare: watchWorkers });
  await dropFile(page, AIR);
  await shows(page, 624);
  await kill(page, false);
  await page.fill("#maxhist", "30");
  await page.getByRole("alert").getByText("Open it again").waitFor();
  await dropFile(page, AIR);
  await assertCurve(page, AIR, { maxhist: 30 });
});

test("a task that never ends can be cancelled, and holds up no other", async (t) => {
  const page = await open(t, { prepare: watchWorkers });
  await dropFile(page, AIR);
  await shows(page, 624);
  await page.evaluate(() => window.workers.forEach((one) => one.runsTasks && (one.postMessage = () => {})));
  await goTo(page, "Forecast");
  await page.locator("#progress").getByText("Cancel").click();
  await page.getByText("Run again").click();
  await current(page, "#fan .legendtext");
});
