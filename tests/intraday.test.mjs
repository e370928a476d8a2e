// A call-centre planner's journey, and holidays and events on the Forecast page.
import assert from "node:assert/strict";
import { test } from "node:test";

import { cli, current, download, goTo, open, run, traces } from "./app.mjs";

const CALLS = "assets/call_centre.csv";

test("interval volumes give each half hour, with the reasons, and a finding can be rejected", async (t) => {
  const page = await open(t);
  await page.getByRole("button", { name: "A call centre" }).click();
  await current(page, "#intraday-headline", "The next 10 open days");
  await page.selectOption("#series", { label: "Support" });
  await current(page, "#findings td", "Level shift");
  assert.match(await page.textContent("#gain-text"), /\d+% less error/);
  assert.match(await page.textContent("#effects"), /Mon: \d+% more.*Taken as closed/);
  const [slots, days] = [(await traces(page, "slots"))[1].y, (await traces(page, "days"))[2].y];
  assert.ok(Math.abs(slots.slice(0, 20).reduce((sum, slot) => sum + slot) - days[0]) < 1e-9);
  await page.selectOption("#explained-day", "2025-11-27");
  await current(page, "#makeup .caption", ": 0 in all.");

  await page.getByRole("button", { name: "Reject the level shift of 2025-03-17" }).click();
  await current(page, "#findings .banner", "Rejected: shift 2025-03-17");
  assert.doesNotMatch(
    await page.getByRole("group", { name: "Findings" }).textContent(),
    /2025-03-\d+Level shift/,
  );
  const grid = await download(page, page.getByRole("button", { name: "CSV, day by slot" }));
  assert.equal(grid.toString().trim().split("\n").length, 1 + 2 * 10);
});

test("holidays can be switched off, and events come from a file", async (t) => {
  const page = await open(t);
  await page.getByRole("button", { name: "US births" }).click();
  await goTo(page, "Forecast");
  await current(page, "#effects li", /^Thanksgiving: 4\d% fewer/);
  await page.locator("#holidays-and-events > summary").click();
  await page.locator("#holidays > summary").click();
  await page.getByLabel("Thanksgiving", { exact: true }).uncheck();
  await page.locator("#effects li", { hasText: /^Thanksgiving:/ }).waitFor({ state: "detached" });
  const events = "name,date\nTurkey,2012-11-22\nTurkey,2013-11-28\nTurkey,2014-11-27";
  await page.setInputFiles("#event-file", {
    name: "events.csv",
    mimeType: "text/csv",
    buffer: Buffer.from(events),
  });
  await current(page, "#effects li", /^Turkey: \d+% fewer/);
  await current(page, "#fan .caption", "holidays or events");
});

test("the run's summary counts the models that use events", async (t) => {
  const page = await open(t);
  await page.getByRole("button", { name: "A call centre" }).click();
  await goTo(page, "Forecast");
  assert.equal(await page.getByRole("button", { name: /^Events/ }).textContent(), "Events2");
});

test("the page and the command line give the same slots", async (t) => {
  const job = { study: "intraday", lead: 3, reconcile: "up" };
  const [inPage, native] = [await run(await open(t), CALLS, job), cli(CALLS, job)];
  assert.deepEqual(
    inPage.series.map((one) => one.forecast),
    native.series.map((one) => one.forecast),
  );
});
