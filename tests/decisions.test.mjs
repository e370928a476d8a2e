// The reader's guesses on the page, the user's answers, and which of them reach the next file.
import assert from "node:assert/strict";
import { test } from "node:test";

import { drop, settled } from "../scripts/browser.mjs";
import { AIR, current, download, dropFile, goTo, open, opened, openText, paste } from "./app.mjs";
import { assertUsable, AXE, tabTo } from "./usable.mjs";

const MARKUP = "<img src=x>";

const line = (page, option) => page.locator(`#decisions [data-option=${option}]`);
const press = (page, option, name) => line(page, option).getByRole("button", { name }).click();
const says = (page, option, hasText) => line(page, option).filter({ hasText }).waitFor();

const year = (t) => 2022 + Math.floor(t / 12);
const month = (t) => (t % 12) + 1;
const sales = (t, item = 0) => 200 + 50 * item + ((t * t + 7 * item) % 23);

function months(header, count, row) {
  return [header, ...Array.from({ length: count }, (_, t) => row(t))].flat().join("\n");
}

/** Three years of three items, whose last four months have not happened. */
function unfinishedYear() {
  const row = (t, item) => `${year(t)}-${month(t)}-01,item ${item},${t < 32 ? sales(t, item) : 0}`;
  return months("date,item,sales", 36, (t) => [0, 1, 2].map((item) => row(t, item)));
}

/** Has a total, a series that has ended, a second column of numbers and months that have not happened. */
function untidy() {
  return months("date,item,sales,returns", 36, (t) => {
    const items = { Bolts: sales(t, 0), Nuts: sales(t, 1), Pins: sales(t, 2) };
    if (t < 14) items[MARKUP] = sales(t, 3);
    items.Summe = Object.values(items).reduce((sum, value) => sum + value);
    const row = ([item, value]) => `${year(t)}-${month(t)}-01,${item},${t < 32 ? value : 0},${t % 5}`;
    return Object.entries(items).map(row);
  });
}

/** The first of each month of a year, or the first twelve days of January. */
const eitherWay = (year) => months("date,sales", 12, (t) => `1/${month(t)}/${year},${sales(t)}`);

test("a clean file shows no decision on any page", async (t) => {
  const page = await open(t);
  await dropFile(page, AIR);
  for (const name of ["History", "Forecast", "Data"]) {
    await goTo(page, name);
    await settled(page);
    assert.equal(await page.locator("#decisions").count(), 0, name);
  }
});

test("a guess stands above every answer, and once on the Data page", async (t) => {
  const page = await open(t);
  await openText(page, "year.csv", unfinishedYear());
  const text = await line(page, "zeros").locator("p").textContent();
  for (const name of ["History", "Forecast", "Explore", "Models", "Data"]) {
    await goTo(page, name);
    await settled(page);
    assert.equal(await page.getByText(text).count(), 1, name);
    const guess = await line(page, "zeros").boundingBox();
    const answer = await page.locator(".answer h1").boundingBox();
    assert.ok(name === "Data" || guess.y < answer.y, name);
  }
});

test("the keyboard overrules a guess and takes that back, and a project keeps the answer", async (t) => {
  const page = await open(t);
  await openText(page, "year.csv", unfinishedYear());
  await goTo(page, "Forecast");
  await settled(page);
  const automatic = await page.textContent("#forecast-headline");
  await tabTo(page, "They are real zeros");
  await page.keyboard.press("Enter");
  await says(page, "zeros", "You chose: the zeros at the end of the file are real.");
  await settled(page);
  const overruled = await page.textContent("#forecast-headline");
  assert.notEqual(overruled, automatic);

  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await current(page, "h1", automatic);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await current(page, "h1", overruled);

  const project = await download(page, page.getByText("Save project"));
  await page.reload();
  await page.locator(".welcome").waitFor();
  await drop(page, "year.lookback", project);
  await current(page, "h1", overruled);
  await press(page, "zeros", "Back to automatic");
  await current(page, "h1", automatic);
});

for (const [colorScheme, width] of [
  ["light", 1360],
  ["dark", 360],
]) {
  test(`four guesses leave the answer in view, ${colorScheme} and ${width} px wide`, async (t) => {
    const page = await open(t, { bypassCSP: true, colorScheme, viewport: { width, height: 740 } });
    await page.evaluate(AXE);
    await openText(page, "untidy.csv", untidy());
    await goTo(page, "Forecast");
    await settled(page);
    assert.equal(await page.locator("#decisions li").count(), 4);
    const { y, height } = await page.locator("#forecast-headline").boundingBox();
    assert.ok(y + height < 600, `at ${y}`);
    if (width < 640) await page.getByRole("button", { name: "Show all 4" }).click();
    assert.equal(await page.locator("#decisions li:visible").count(), 4);
    await says(page, "ended", MARKUP);
    await press(page, "totals", "Keep them");
    await says(page, "totals", "You chose");
    await settled(page);
    await assertUsable(page, "Forecast");
    await goTo(page, "Data");
    await assertUsable(page, "Data");
  });
}

test("a series that has ended reads as ended, and the other pages still answer", async (t) => {
  const page = await open(t);
  await openText(page, "untidy.csv", untidy());
  await goTo(page, "Forecast");
  const row = page.locator("#work-list tr", { hasText: MARKUP });
  assert.match(await row.textContent(), /Ended/);
  await row.getByRole("button").click();
  await current(page, "#fan .caption", /ended/);
  assert.doesNotMatch(await page.textContent("main"), /Failed/);
  await goTo(page, "Explore");
  await settled(page);
});

test("the pages of one series start with one that has not ended", async (t) => {
  const page = await open(t);
  const row = (t, item) => `${year(t)}-${month(t)}-01,item ${item},${sales(t, item)}`;
  const rows = (t) => (t < 12 ? [0, 1, 2] : [1, 2]).map((item) => row(t, item));
  await openText(page, "items.csv", months("date,item,sales", 48, rows));
  await goTo(page, "Models");
  await settled(page);
  assert.equal(await page.locator("#series option:checked").textContent(), "item 1");
});

test("an answer that the file cannot take says why, and can be taken back", async (t) => {
  const page = await open(t);
  await openText(page, "year.csv", unfinishedYear());
  await goTo(page, "Data");
  await page.selectOption("#interval", "DAY");
  await goTo(page, "Forecast");
  await page.locator(".banner.warning", { hasText: "cannot be split" }).waitFor();
  await press(page, "interval", "Back to automatic");
  await current(page, "#forecast-headline", "12 months");
});

test("rates get no total", async (t) => {
  const page = await open(t);
  const row = (t, site) => `${year(t)}-${month(t)}-01,site ${site},${sales(t, site) / 4}%`;
  await openText(
    page,
    "rates.csv",
    months("date,site,occupancy", 36, (t) => [row(t, 0), row(t, 1)]),
  );
  await goTo(page, "Forecast");
  await current(page, "#fan .legendtext");
  assert.doesNotMatch(await page.textContent("#forecast-headline"), /adds up/);
  assert.doesNotMatch(await page.textContent("#work-list"), /Total|stock/);
});

test("an answer on dates holds for a file that asks again, and not for one that shows its own", async (t) => {
  const page = await open(t);
  await drop(page, "2023.csv", eitherWay(2023));
  await page.getByRole("button", { name: "1 February 2023" }).click();
  await says(page, "dates", "You chose: dates have the day first.");
  await openText(page, "2024.csv", eitherWay(2024));
  await says(page, "dates", "As you chose for 2023.csv: dates have the day first.");

  await paste(
    page,
    months("date\tsales", 36, (t) => `${month(t)}/1/${year(t)}\t${sales(t)}`),
  );
  await opened(page, "Pasted data");
  assert.match(await page.textContent("#undo"), /judged afresh.*dates have the day first/);
  await goTo(page, "Data");
  await current(page, "#facts", /MONTH.*2022-01-01.*2024-12-01.*36/);
  assert.equal(await page.locator(".answered").count(), 0);
});

test("the same question about another column is asked again", async (t) => {
  const page = await open(t);
  await drop(page, "2023.csv", eitherWay(2023));
  await page.getByRole("button", { name: "1 February 2023" }).click();
  await opened(page, "2023.csv");
  await drop(page, "2024.csv", eitherWay(2024).replace("date", "shipped"));
  await page.getByRole("button", { name: "2 January 2024" }).click();
  await says(page, "dates", "You chose: dates have the month first.");
});

test("a decimal mark gives way to a file that proves another", async (t) => {
  const page = await open(t);
  const table = (cell) => months("date;sales", 24, (t) => `${year(t)}-${month(t)}-01;${cell(t)}`);
  await drop(
    page,
    "may.csv",
    table((t) => `1.${sales(t)}`),
  );
  await page.getByRole("button", { name: "in the thousands" }).click();
  await says(page, "decimal", "the decimal mark is a comma");
  await openText(
    page,
    "june.csv",
    table(() => "10.5"),
  );
  await goTo(page, "Data");
  await current(page, "#facts dd", /^252$/);
});

test("an overruled guess stays overruled where it recurs, but a judgment of contents does not", async (t) => {
  const page = await open(t);
  await openText(page, "may.csv", untidy());
  await press(page, "zeros", "They are real zeros");
  await press(page, "totals", "Keep them");
  await press(page, "y", "returns");
  await press(page, "y", "Back to automatic");
  await says(page, "y", "and not from");
  await openText(page, "june.csv", untidy());
  await goTo(page, "Data");
  await says(page, "totals", "As you chose for may.csv: totals are kept");
  await says(page, "zeros", "They are real zeros");

  await press(page, "y", "returns");
  await openText(page, "july.csv", untidy());
  await goTo(page, "Data");
  await says(page, "y", 'As you chose for june.csv: the values come from "returns".');
});

test("a wish for quarterly averages holds for next month's file", async (t) => {
  const page = await open(t);
  const table = (count) => months("date,sales", count, (t) => `${year(t)}-${month(t)}-01,10`);
  await openText(page, "may.csv", table(24));
  await goTo(page, "Data");
  await page.selectOption("#accumulate", "average");
  await page.selectOption("#interval", "QTR");
  await current(page, "#facts dd", /^80$/);
  await openText(page, "june.csv", table(27));
  await goTo(page, "Data");
  await current(page, "#facts dd", /^90$/);
  await says(page, "accumulate", "As you chose for may.csv");
});
