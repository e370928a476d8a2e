import assert from "node:assert/strict";
import { test } from "node:test";

import { drop } from "../scripts/browser.mjs";
import { AIR, dropFile, open, paste, run, shows, simulated } from "./app.mjs";

const CASES = "crates/studies/tests/cases";

async function goToData(page) {
  await page.locator("#headline").waitFor();
  await page.getByRole("link", { name: "Data", exact: true }).click();
}

test("workbooks and SAS data sets are read in the browser", async (t) => {
  const page = await open(t);
  for (const format of ["xls", "ods", "sas7bdat"]) {
    const { ids, first, sum } = await run(page, `crates/tables/tests/files/sales.${format}`, {
      study: "read",
    });
    assert.deepEqual({ ids, first, sum }, { ids: ["Nord", "Süd"], first: "2022-01-01", sum: 7758 });
  }
});

test("the Data page shows what was read, and a guess can be corrected", async (t) => {
  const page = await open(t);
  await dropFile(page, `${CASES}/wide_with_title_and_totals.csv`);
  await goToData(page);
  assert.match(await page.locator("#facts").textContent(), /MONTH.*2021-01-01.*2024-12-01.*192.*73,784/);
  assert.match(await page.locator("#raw-rows .left-out").last().textContent(), /^\d+Total/);
  await page.locator("#series-list .sparkline").nth(3).waitFor();
  await page.locator("#interval").selectOption("QTR");
  await page.locator("#facts", { hasText: /QTR.*64.*73,784/ }).waitFor();
  await page.locator("#interval").selectOption("DAY");
  await page.locator("#interval-problem", { hasText: "cannot be split" }).waitFor();

  await dropFile(page, `${CASES}/year_month_store_item.csv`);
  await goToData(page);
  await page.locator("#tsid summary").click();
  await page.locator("#tsid").getByLabel("Item").uncheck();
  await page.locator("h1", { hasText: "2 series" }).waitFor();
});

test("an ambiguous file is asked about, and a failed one leaves the data in place", async (t) => {
  const page = await open(t);
  await dropFile(page, AIR);
  await shows(page, 624);
  await drop(page, "letter.txt", "Dear all,\nthere is no table here.");
  await page.locator("#incoming", { hasText: "air.csv is still open" }).waitFor();
  await shows(page, 624);

  const rows = Array.from({ length: 12 }, (_, month) => `1/${month + 1}/2024,${100 + month}`);
  await drop(page, "year.csv", ["date,sales", ...rows].join("\n"));
  await page.getByRole("button", { name: "1 February 2024" }).click();
  await page.locator("#basis", { hasText: "4 months" }).waitFor();
});

test("a range pasted from a spreadsheet opens, and a long list scrolls and searches", async (t) => {
  const page = await open(t);
  await paste(page, simulated(500, 24).replaceAll(",", "\t"));
  await goToData(page);
  const list = page.locator("#series-list");
  await list.getByRole("button", { name: "Series" }).click();
  await list.locator(".scroller").evaluate((scroller) => scroller.scrollTo(0, 1e6));
  await list.getByText("item 99", { exact: true }).waitFor();
  assert.ok((await list.locator("tbody tr").count()) < 60);
  await list.getByRole("searchbox").fill("ITEM 123");
  await list.locator("tbody tr:only-child", { hasText: "item 123" }).waitFor();
});
