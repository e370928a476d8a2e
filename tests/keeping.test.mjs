// The user's settings when another file, a paste or Reset takes their place.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { drop, settled } from "../scripts/browser.mjs";
import {
  AIR,
  download,
  dropFile,
  goTo,
  open,
  opened,
  paste,
  shows,
  warnsOnLeaving,
  watchWorkers,
} from "./app.mjs";

const CALL = "%ts_history_check_esm(y=air,minhist=2,shiftto=4);";

/** Five years of months. Each column's cells follow from the first word of its name. */
function table(...names) {
  const cells = {
    date: (t) => `${2018 + Math.floor(t / 12)}-${(t % 12) + 1}-01`,
    store: () => "North",
    note: () => "",
    sales: (t) => 200 + t + ((t * t) % 17),
    visits: (t) => 900 + ((t * t) % 31),
    price: (t) => 5 + ((t * t) % 3),
    promo: (t) => Number(t % 7 === 0),
  };
  const row = (t) => names.map((name) => cells[name.match(/\w+/)[0].toLowerCase()](t));
  const rows = Array.from({ length: 60 }, (_, t) => row(t).join(";"));
  return [names.join(";"), ...rows].join("\n");
}

async function openTable(page, name, ...columns) {
  await drop(page, name, table(...columns));
  await opened(page, name);
}

async function tick(page, option, column) {
  await page.locator(`#${option} summary`).click();
  await page.locator(`#${option}`).getByLabel(column).check();
  await settled(page);
  await page.locator(`#${option} summary`).click();
}

const button = (page, name) => page.locator("#undo").getByRole("button", { name });
const workers = (page) => page.evaluate(() => [...window.workers].filter((one) => !one.runsTasks).length);

test("next month's file keeps a project's settings, and another table says that it does not", async (t) => {
  const page = await open(t);
  await openTable(page, "may.csv", "date", "store", "sales", "note");
  await page.fill("#maxhist", "20");
  const project = await download(page, page.getByText("Save project"));
  for (const columns of [
    ["date", "store", "sales", "note", "price"],
    ["date", "store", "sales"],
    ["sales", "note", "store", "date"],
    ["DATE", " Store", "Sales ", "note"],
  ]) {
    await drop(page, "may.lookback", project);
    await opened(page, "may.csv");
    await openTable(page, "june.csv", ...columns);
    assert.equal(await page.inputValue("#maxhist"), "20", String(columns));
  }

  await download(page, page.getByText("Save project"));
  await openTable(page, "web.csv", "date", "visits");
  assert.equal(await page.inputValue("#maxhist"), "");
  assert.match(await page.textContent("#undo"), /Opened web.csv with fresh settings/);
  assert.equal(await button(page, "Back to").count(), 0);
  assert.equal(await warnsOnLeaving(page), false);
});

test("chosen columns are followed when they move, and named when they are gone", async (t) => {
  const page = await open(t);
  await openTable(page, "may.csv", "date", "sales", "visits, web", "price", "promo");
  await goTo(page, "Data");
  for (const column of ["visits, web", "price", "promo"]) {
    if (await page.locator("#inputs").getByLabel(column).isChecked()) await tick(page, "y", column);
    await tick(page, "inputs", column);
  }
  await openTable(page, "june.csv", "date", "Price", "sales", "note", "visits, web");
  assert.deepEqual(await page.locator("#undo li").allTextContents(), [
    'Input columns: this file has no column "promo".',
  ]);
  await goTo(page, "Data");
  assert.equal(await page.textContent("#inputs summary"), "Price and visits, web");
});

test("a call's column that turns up later is used, and what was typed since stays", async (t) => {
  const page = await open(t);
  await openTable(page, "may.csv", "date", "sales");
  await paste(page, CALL.replace("air", "visits"));
  await page.locator("#pasted-call", { hasText: "no column" }).waitFor();
  await page.fill("#maxhist", "30");
  await openTable(page, "june.csv", "date", "sales", "visits");
  assert.equal(await page.inputValue("#maxhist"), "30");
  await goTo(page, "Data");
  await page.locator("#y summary", { hasText: /^visits$/ }).waitFor();
});

test("unsaved work outlives two accidents, and comes back whole", async (t) => {
  const page = await open(t);
  await dropFile(page, AIR);
  await shows(page, 624);
  await paste(page, CALL);
  await page.fill("#maxhist", "30");
  await shows(page, 145);

  await paste(page, "1\n2\n3\n4\n5\n6");
  await page.locator(".file-name", { hasText: "Pasted data" }).waitFor();
  await openTable(page, "web.csv", "date", "visits");
  assert.equal(await page.locator("#pasted-call").count(), 0);
  assert.equal(await warnsOnLeaving(page), true);

  await page.fill("#maxhist", "12");
  await button(page, "Back to air.csv").click();
  await shows(page, 145);
  assert.equal(await page.textContent(".file-name"), "air.csv");
  assert.ok(await page.isVisible("#pasted-call"));

  await button(page, "Back to web.csv").click();
  await opened(page, "web.csv");
  assert.equal(await page.inputValue("#maxhist"), "12");
  await download(page, page.getByText("Save project"));
  assert.equal(await warnsOnLeaving(page), true);
  await button(page, "Back to air.csv").click();
  await shows(page, 145);
  assert.equal(await page.locator("#undo").count(), 0);
  assert.equal(await warnsOnLeaving(page), true);
});

test("pasted data can be brought back after another paste", async (t) => {
  const page = await open(t);
  await paste(page, readFileSync(AIR, "utf8"));
  await shows(page, 624);
  await paste(page, "1\n2\n3\n4\n5\n6");
  await page.locator("#basis", { hasText: "From 624" }).waitFor({ state: "detached" });
  await button(page, "Back to Pasted data").click();
  await shows(page, 624);
});

test("a series' own setting that is mistyped can be corrected", async (t) => {
  const page = await open(t);
  await dropFile(page, AIR);
  await goTo(page, "Forecast");
  await page.locator("#own-settings summary").click();
  const field = page.getByLabel("Its periods to leave out");
  for (const [typed, headline] of [
    ["junk", '"junk" is not a date'],
    ["1955-03", "adds up to"],
  ]) {
    await field.fill(typed);
    await field.blur();
    await page.locator("#forecast-headline", { hasText: headline }).waitFor();
  }
});

test("an earlier file is held only while there is something to lose", async (t) => {
  const page = await open(t, { prepare: watchWorkers });
  await openTable(page, "a.csv", "date", "sales");
  await openTable(page, "b.csv", "date", "visits");
  await openTable(page, "c.csv", "date", "sales");
  assert.equal(await page.locator("#undo").count(), 0);
  assert.equal(await workers(page), 2, "the open file's, and a spare");

  await page.fill("#maxhist", "20");
  await openTable(page, "d.csv", "date", "visits");
  await page.fill("#maxhist", "21");
  await openTable(page, "e.csv", "date", "sales");
  assert.deepEqual(await button(page, "Back to").allTextContents(), ["Back to c.csv", "Back to d.csv"]);
  assert.equal(await workers(page), 3);
  await button(page, "Discard earlier work").click();
  await page.locator("#undo").waitFor({ state: "detached" });
  assert.equal(await workers(page), 2);
  assert.equal(await warnsOnLeaving(page), false);
});

test("Reset and a SAS call can be undone, however many drafts the call took", async (t) => {
  const page = await open(t);
  await dropFile(page, AIR);
  await page.fill("#maxhist", "20");
  await page.getByRole("button", { name: "Reset" }).click();
  await shows(page, 624);
  await button(page, "Back to the earlier settings").click();
  await shows(page, 260);

  await page.getByText("Paste a SAS macro call").click();
  await page.fill("#sas-call", CALL.replace("4", "3"));
  await page.fill("#sas-call", CALL);
  await shows(page, 235);
  await button(page, "Back to the earlier settings").click();
  await shows(page, 260);
});

test("Reset keeps the periods left out and the settings of single series", async (t) => {
  const page = await open(t);
  await dropFile(page, AIR);
  await goTo(page, "Forecast");
  await page.getByText("Change this series").click();
  await page.getByLabel("Its model").selectOption("theta");
  await goTo(page, "History");
  await page.getByText("More settings").click();
  await page.fill("#exclude", "1955-03");
  await page.fill("#maxhist", "20");
  await page.getByRole("button", { name: "Reset" }).click();
  await button(page, "Back to the earlier settings").waitFor();
  assert.equal(await page.inputValue("#maxhist"), "");
  assert.equal(await page.inputValue("#exclude"), "1955-03");

  await goTo(page, "Models");
  await page.locator("#models-headline").waitFor();
  assert.equal(await page.inputValue("#exclude"), "1955-03");
  await goTo(page, "Forecast");
  await page.locator("#fan", { hasText: "The model theta" }).getByText("Left out").waitFor();
});
