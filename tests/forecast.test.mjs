import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";

import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { drop, settled } from "../scripts/browser.mjs";
import {
  cli,
  current,
  download,
  dropFile,
  goTo,
  open,
  PANEL,
  simulated,
  traces,
  warnsOnLeaving,
  watchWorkers,
} from "./app.mjs";

async function goToForecast(page) {
  await page.getByText("Forecast with this advice").click();
  await page.locator("#fan .legendtext", { hasText: "Forecast" }).waitFor();
}

test("a dropped file ends as a workbook that holds the forecast", async (t) => {
  const page = await open(t);
  await dropFile(page, PANEL);
  await goToForecast(page);
  const folder = mkdtempSync(join(tmpdir(), "lookback-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const workbook = join(folder, "forecast.xlsx");
  writeFileSync(workbook, await download(page, page.getByText("Export to Excel")));

  const { series } = cli(PANEL, { study: "forecast", history: "recommended" });
  const back = cli(workbook, { study: "read", sheet: "Forecasts", y: "employed" });
  assert.deepEqual(
    [back.ids, back.first, back.last],
    [series.map(({ id }) => id), "2019-10-01", "2020-09-01"],
  );
  assert.ok(Math.abs(back.sum / series.reduce((sum, { total }) => sum + total.forecast, 0) - 1) < 1e-12);
  assert.match(
    String(await download(page, page.getByText("CSV", { exact: true }))),
    /^industry,month,employed,lower 95%,upper 95%\n[^,]+,2019-10,/,
  );
  assert.equal((await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g).length, 1);
});

test("the summary filters the list, and one series takes its own settings into a project", async (t) => {
  const page = await open(t);
  await dropFile(page, PANEL);
  await goToForecast(page);
  await page.locator("#work-list").getByText("Utilities").click();
  await page.locator("#fan h2", { hasText: "Utilities" }).waitFor();
  await page.getByText("Change this series").click();
  await page.getByLabel("Its model").selectOption("naive");
  await page.getByLabel("Its periods to leave out").fill("2019-08 to 2019-09");
  await page.keyboard.press("Enter");
  await page.locator("#fan", { hasText: "flat because" }).getByText("Left out").waitFor();
  const drawn = (await traces(page, "fan")).at(-1).y;
  await page.locator("#summary").getByRole("button", { name: "Other" }).click();
  await page.locator("#work-list tbody tr:only-child", { hasText: "Utilities" }).waitFor();

  assert.equal(await warnsOnLeaving(page), true);
  const project = await download(page, page.getByText("Save project"));
  assert.equal(await warnsOnLeaving(page), false);
  await drop(page, "broken.lookback", project.subarray(0, project.length - 500));
  await page.locator("#incoming", { hasText: /damaged.*us_employment.csv is still open/ }).waitFor();

  const later = await open(t);
  await drop(later, "saved.lookback", project);
  await later.getByRole("link", { name: "Forecast" }).click();
  await later.locator("#work-list").getByText("Utilities").click();
  await later.locator("#fan", { hasText: "flat because" }).getByText("Left out").waitFor();
  assert.deepEqual((await traces(later, "fan")).at(-1).y, drawn);
});

test("a new level refits nothing, and a change to one series refits it alone", async (t) => {
  const page = await open(t, { prepare: watchWorkers });
  await dropFile(page, PANEL);
  await goToForecast(page);
  await page.locator("#work-list").getByText("Utilities").click();
  await current(page, "#fan h2", "Utilities");
  await settled(page);
  assert.ok((await page.evaluate(() => window.tasks.splice(0).length)) > 1);

  await page.fill("#level", "90");
  await current(page, "#fan .legendtext", "90% range");
  await page.fill("#service", "99");
  await current(page, "#work-list", "a chance of 99%");
  assert.equal(await page.evaluate(() => window.tasks.length), 0);

  await page.getByText("Change this series").click();
  await page.getByLabel("Its model").selectOption("naive");
  await current(page, "#fan", "The model naive");
  const tasks = await page.evaluate(() => window.tasks.map((task) => new TextDecoder().decode(task)));
  const { ids } = cli(PANEL, { study: "read" });
  assert.deepEqual(
    tasks.map((task) => ids.filter((id) => task.includes(id))),
    [["Utilities"]],
  );
});

test("with many zeros, the list has the errors of the measure that sees them", async (t) => {
  const parts = "crates/cli/tests/golden/parts.csv";
  const page = await open(t);
  await dropFile(page, parts);
  await goTo(page, "Forecast");
  await current(page, "#work-list", "Errors are RMSSE");
  assert.match(await page.locator("#work-list tbody td:nth-child(5)").first().textContent(), /^\d\.\d+$/);
});

test("ids that look like markup or formulas stay text", async (t) => {
  const page = await open(t);
  const ids = ["<b>x</b>", "=SUM(A1)", "%{y}<img src=x>"];
  await drop(
    page,
    "odd.csv",
    simulated(3, 60, (index) => ids[index]),
  );

  for (const [name, holder] of [
    ["History", "#heat-map"],
    ["Data", "#series-list"],
    ["Forecast", "#work-list"],
  ]) {
    await page.getByRole("link", { name, exact: true }).click();
    for (const id of ids) await page.locator(holder).getByText(id, { exact: true }).waitFor();
    assert.equal(await page.locator("main b, main img").count(), 0);
  }
  assert.match(String(await download(page, page.getByText("Totals CSV"))), /\n<b>x<\/b>,.*\n'=SUM\(A1\),/);
});

test("a list of one's own selects among its models", async (t) => {
  const page = await open(t);
  await page.getByText("Airline passengers").click();
  await goToForecast(page);
  await page.locator("#model").selectOption("select");
  await page.locator("#sellist").fill("simple\nlog arima(0,1,1)(0,1,1)");
  await page.locator("#fan", { hasText: "The model log arima(0,1,1)(0,1,1)" }).waitFor();
  await page.locator("#sellist").fill("simple\narima(9,9,9)");
  await page.locator("#sellist-problem", { hasText: "up to 5" }).waitFor();
});
