// The Explore and Models pages, as an analyst clicks through them.
import assert from "node:assert/strict";
import { test } from "node:test";

import { drop } from "../scripts/browser.mjs";
import { AIR, current, dropFile, goTo, open, traces } from "./app.mjs";

const NILE = "crates/models/tests/reference/nile.csv";

async function build(page, picks, name) {
  for (const [control, value] of Object.entries(picks)) await page.selectOption(`#build-${control}`, value);
  assert.equal(await page.inputValue("#built"), name);
  await page.getByRole("button", { name: "Add to the comparison" }).click();
  await current(page, "#detail h2", name);
}

test("log air, differenced at 1 and 12, leads to the airline model with white residuals", async (t) => {
  const page = await open(t);
  await dropFile(page, AIR);
  await goTo(page, "Explore");
  await current(page, "#rolling .caption", "a logarithm would even out");
  await page.selectOption("#transform", "log");
  await page.selectOption("#diff", "1,12");
  await current(page, "#rolling h2", "The logarithms, differenced at 1 and 12");
  await current(page, "#acf .caption", "1 moving-average term and a seasonal moving-average term");
  assert.equal((await traces(page, "acf"))[1].y[11].toFixed(4), "-0.3866");
  await page.getByRole("button", { name: "Try it and its rivals in Models" }).click();
  await page.getByRole("button", { name: "log arima(0,1,1)(0,1,1)", exact: true }).click();
  await current(page, "#detail h2", "log arima(0,1,1)(0,1,1)");
  assert.match(await page.textContent("#verdict"), /is adequate/);
  assert.match(await page.textContent("#detail"), /ma1-0\.402.*sma1-0\.557/);

  await goTo(page, "Forecast");
  await current(page, "#fan .caption", "A blend of");
  assert.equal(await page.inputValue("#transform"), "");
});

test("the Nile under a local level shows its 1913 outlier and its 1899 shift", async (t) => {
  const page = await open(t);
  await dropFile(page, NILE);
  await goTo(page, "Models");
  await current(page, "#detail");
  await build(page, { kind: "ucm", slope: "absent", season: "absent" }, "ucm(level,irregular)");
  const outliers = await page.getByRole("group", { name: "Outliers" }).textContent();
  assert.match(outliers, /1899-01-01Level shift-316.*1913-01-01Pulse-404/);
  assert.deepEqual(
    (await traces(page, "components")).map((trace) => trace.name),
    ["level", "residual"],
  );
});

test("three ARIMA orders and a learned model are compared, and the winner forecasts a year", async (t) => {
  const page = await open(t);
  await dropFile(page, AIR);
  await goTo(page, "Models");
  await current(page, "#detail");
  await build(page, { transform: "log", p: "2" }, "log arima(2,1,1)");
  await build(page, { p: "0" }, "log arima(0,1,1)");
  await build(page, { p: "2", q: "2" }, "log arima(2,1,2)");
  for (const name of ["auto", "addwinters", "arima"]) {
    const button = page.getByRole("button", { name: `Remove ${name}`, exact: true });
    await button.click();
    await button.waitFor({ state: "detached" });
  }
  await current(page, "#models-headline", "Of 4 models, ridge does best");
  assert.equal((await traces(page, "split")).length, 7);
  await page.getByRole("button", { name: "ridge", exact: true }).click();
  await page.getByRole("group", { name: "Features" }).getByText("lag 12").waitFor();
  await page.getByRole("button", { name: "Forecast with it" }).first().click();
  await current(page, "#fan .caption", "The model ridge");
  assert.equal((await traces(page, "fan")).at(-1).y.length, 12);
});

test("a weight on its boundary offers another model, one click away", async (t) => {
  const page = await open(t);
  await dropFile(page, AIR);
  await goTo(page, "Models");
  await current(page, "#detail");
  await build(page, { kind: "smoothing", smoothing: "linear" }, "linear");
  assert.match(await page.textContent("#detail"), /random walk.*those of ARIMA\(0,2,2\)/);
  await page.getByRole("button", { name: "Try arima(0,1,0)+drift" }).click();
  await current(page, "#detail h2", "arima(0,1,0)+drift");
});

test("three values get sentences on what cannot be computed, and the rest of the page", async (t) => {
  const page = await open(t);
  await drop(page, "three.csv", "date,value\n2020-01-01,4\n2020-02-01,9\n2020-03-01,5");
  await goTo(page, "Explore");
  await current(page, "#parts .caption", "cannot be computed, because the series has only 3 values");
  await page.locator("#years .boxlayer path").waitFor();
  assert.deepEqual((await traces(page, "rolling"))[0].y, [4, 9, 5]);
});
