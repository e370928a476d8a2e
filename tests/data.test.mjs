import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { drop, settled } from "../scripts/browser.mjs";
import {
  AIR,
  current,
  dropFile,
  goTo,
  open,
  opened,
  openText,
  paste,
  run,
  shows,
  simulated,
} from "./app.mjs";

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

/** Two years of months for two stores, with these further columns of numbers. */
function stores(...columns) {
  const rows = [["date", "store", "region", "sales", ...columns]];
  for (const [store, region] of [
    ["Leeds", "North"],
    ["Bath", "South"],
  ])
    for (let t = 0; t < 24; t++) {
      const date = `${2022 + Math.floor(t / 12)}-${(t % 12) + 1}-01`;
      rows.push([date, store, region, 100, ...columns.map((_, index) => index + 2)]);
    }
  return rows.join("\n");
}

async function openOnData(page, contents) {
  await openText(page, "stores.csv", contents);
  await goTo(page, "Data");
}

const total = (page, sum) => current(page, "#facts dd", new RegExp(`^${sum}$`));

test("the value column can be swapped, and a wrong tick can be undone", async (t) => {
  const page = await open(t);
  await openOnData(page, stores("returns"));
  const tick = (name) => page.locator("#y").getByLabel(name);
  await page.locator("#y summary").click();
  await tick("sales").uncheck();
  await page.locator("#y summary", { hasText: "the rows are counted" }).waitFor();
  await total(page, "48");
  await tick("returns").check();
  await total(page, "96");
  assert.equal(await tick("sales").isChecked(), false);

  for (const wrong of ["date", "store"]) {
    await tick(wrong).check();
    await page.locator("#y-problem", { hasText: /./ }).waitFor();
    await tick(wrong).uncheck();
    await total(page, "96");
    assert.equal(await page.locator(".at-fault, [role=alert]").count(), 0);
    assert.equal(await page.locator("#decisions .answered").count(), 1);
  }
});

test("a wrong tick in a wide table leaves it wide", async (t) => {
  const page = await open(t);
  await dropFile(page, `${CASES}/wide_with_title_and_totals.csv`);
  await goToData(page);
  await page.locator("#tsid summary").click();
  const period = page.locator("#tsid").getByRole("checkbox").nth(5);
  await period.check();
  assert.equal(await page.locator("#decisions .answered").count(), 1);
  await period.uncheck();
  await total(page, "73,784");
});

test("label columns are shown and can be turned off", async (t) => {
  const page = await open(t);
  await openOnData(page, stores());
  await page.locator('#raw-rows [data-role="label"]').waitFor();
  assert.match(await page.textContent("#facts"), /Labelsregion/);
  await page.locator("#groups summary").click();
  await page.locator("#groups").getByLabel("region").uncheck();
  await page.locator('#raw-rows [data-role="label"]').waitFor({ state: "detached" });
});

test("the rarer options are folded away, and each has a field", async (t) => {
  const page = await open(t);
  await openOnData(page, stores());
  assert.equal(await page.locator("aside select:visible").count(), 2);
  for (const name of "absent zeros strays ended spellings blanks weeks fiscal yearnames".split(" "))
    assert.equal(await page.locator(`aside details select#${name}`).count(), 1, name);
  await page.getByText("Gaps, and where the data ends").click();
  await page.selectOption("#partial", "drop-last");
  await total(page, "4,600");
});

test("any of 3,000 columns can be found and ticked", async (t) => {
  const page = await open(t);
  await openOnData(page, stores(...Array.from({ length: 2996 }, (_, index) => `part ${index}`)));
  const field = page.locator("#y");
  await field.locator("summary").click();
  assert.ok((await page.locator("aside input").count()) < 1100);
  await field.getByRole("button", { name: "Untick all" }).click();
  await field.getByRole("searchbox").fill("PART 2995");
  await field.getByLabel("part 2995").check();
  await total(page, "143,856");
  await field.getByRole("searchbox").fill("");
  await field.getByRole("button", { name: "Show all 3,000 columns" }).click();
  await field.getByLabel("part 2994").waitFor();
});

test("a bad file from the foot of the Data page shows its message in view", async (t) => {
  const page = await open(t);
  await openOnData(page, stores());
  await page.getByText("Choose a file").scrollIntoViewIfNeeded();
  await page.setInputFiles("#file", { name: "empty.csv", mimeType: "text/csv", buffer: Buffer.from("") });
  await page.locator("#incoming:focus").waitFor();
  const { y, height } = await page.locator("#incoming").boundingBox();
  assert.ok(y >= 0 && y + height <= page.viewportSize().height, `at ${y}`);
});

test("of two files dropped at once the first opens, and the other is named", async (t) => {
  const page = await open(t);
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    for (const name of ["may.csv", "june.csv"]) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, stores());
  await opened(page, "may.csv");
  assert.match(await page.textContent("#passed-over"), /one file at a time.*"june.csv"/);
  await openText(page, "june.csv", stores());
  assert.equal(await page.locator("#passed-over").count(), 0);
});

test("a project of the first release opens whole, under any name", async (t) => {
  const page = await open(t);
  await drop(page, "plan (1).zip", readFileSync("crates/studies/tests/projects/format1.lookback"));
  await opened(page, "air.csv");
  await goTo(page, "Forecast");
  await settled(page);
  assert.equal(await page.inputValue("#lead"), "3");
  assert.equal(await page.inputValue("#model"), "snaive");
  await page.locator("#fan").getByText("Left out").waitFor();
  assert.equal(await page.locator("#decisions").count(), 0);
});

test("the file picker takes a compressed file", async (t) => {
  const page = await open(t);
  const buffer = gzipSync(readFileSync(AIR));
  await page.setInputFiles("#file", { name: "air.csv.gz", mimeType: "application/gzip", buffer });
  await shows(page, 624);
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByText("Save project").click()]);
  assert.equal(file.suggestedFilename(), "air.lookback");
});
