import assert from "node:assert/strict";
import { test } from "node:test";

import { drop, SINGLE_FILE } from "../scripts/browser.mjs";
import { serve } from "../scripts/serve.mjs";
import {
  AIR,
  cli,
  current,
  download,
  dropFile,
  goTo,
  open,
  PANEL,
  shows,
  simulated,
  traces,
} from "./app.mjs";

for (const place of ["a file", "a sub-path of a server"]) {
  test(`from ${place}, a dropped file is charted with no other click`, async (t) => {
    const server = await serve({ base: "/tools/lookback/" });
    t.after(server.close);
    const page = await open(t, { address: place === "a file" ? SINGLE_FILE : server.address });
    await dropFile(page, AIR);
    await shows(page, 624);
    const { curve, baseline } = cli(AIR, { study: "history" });
    const drawn = await traces(page, "curve");
    assert.deepEqual(
      drawn.at(-1).y,
      curve.map((point) => point.value),
    );
    assert.deepEqual(drawn.find((trace) => trace.name === "Same as last season").y, [baseline, baseline]);
    assert.deepEqual(
      (await traces(page, "best-lengths"))[0].y,
      curve.map((point) => point.wins),
    );
    assert.equal(await page.locator("#best-lengths .bars .point").count(), 48);
  });
}

test("a pasted macro call fills in the form, and impossible settings keep the result", async (t) => {
  const page = await open(t);
  await page.getByText("Airline passengers").click();
  await page.getByText("Paste a SAS macro call").click();
  await page
    .locator("#sas-call")
    .fill("%ts_history_check_esm(data=air,tsid=tsid,y=air,minhist=2,shiftto=4);");
  await shows(page, 235);
  assert.equal(await page.locator("#maxhist").inputValue(), "48");
  assert.match(await page.locator("#pasted-call").textContent(), /DATA=air is not needed/);

  await page.locator("#minhist").fill("60");
  await page.locator("#minhist-problem", { hasText: "At most 48" }).waitFor();
  await page.locator("#stale").waitFor();
  assert.equal((await traces(page, "curve")).at(-1).x.length, 47);
  await page.locator("#minhist").fill("24");
  await shows(page, 125);
});

test("one series, another model and a clicked window are each a step away", async (t) => {
  const page = await open(t);
  await dropFile(page, PANEL);
  await shows(page, "14,352");
  assert.equal((await traces(page, "heat-map"))[0].z.length, 23);
  await page.locator("#series").selectOption({ label: "Construction" });
  await shows(page, 624);
  await page.locator("#overlays summary").click();
  await page.getByLabel("drift", { exact: true }).check();
  await page.locator("#curve .legendtext", { hasText: "drift" }).waitFor();

  const point = await page
    .locator("#curve .scatterlayer .trace")
    .last()
    .locator(".point")
    .nth(29)
    .boundingBox();
  await page.mouse.click(point.x + point.width / 2, point.y + point.height / 2, { delay: 50 });
  await page.locator("#window h2", { hasText: "Construction, from 30 months" }).waitFor();
  await page.locator("#window .legendtext").first().waitFor();
  assert.deepEqual(
    (await traces(page, "window")).slice(1).map((trace) => trace.y.length),
    [30, 12, 12],
  );
});

test("the chosen series is the same on every page, and History can go back to all", async (t) => {
  const page = await open(t);
  await dropFile(page, PANEL);
  await shows(page, "14,352");
  await page.selectOption("#series", { label: "Construction" });
  await goTo(page, "Forecast");
  await current(page, "#fan h2", "Construction");
  await page.locator("#work-list").getByText("Utilities").click();
  await goTo(page, "Explore");
  assert.equal(await page.textContent("#series option:checked"), "Utilities");
  await goTo(page, "History");
  await current(page, "#starts h2", "Utilities");
  await page.selectOption("#series", "");
  await shows(page, "14,352");
});

test("tables and pictures download", async (t) => {
  const page = await open(t);
  await dropFile(page, AIR);
  await shows(page, 624);
  for (const [name, rows] of [
    ["Curve CSV", 48],
    ["Best lengths CSV", 13],
    ["All cells CSV", 624],
  ]) {
    assert.equal(
      String(await download(page, page.getByText(name)))
        .trim()
        .split("\n").length,
      rows + 1,
    );
  }
  assert.equal(
    (await download(page, page.locator("#curve").getByText("PNG"))).toString("latin1", 1, 4),
    "PNG",
  );
  assert.match(String(await download(page, page.locator("#curve").getByText("SVG"))), /^<svg.*History used/s);
});

test("a long run shows progress and a curve filling in, and can be cancelled", async (t) => {
  const page = await open(t);
  await drop(page, "large.csv", simulated(600, 240));
  await page.locator("#model").selectOption("winters");
  await page.locator("#shiftto").fill("100");
  await page.locator("#maxhist").fill("200");
  await page.locator("#curve", { hasText: "Still filling in" }).waitFor();
  await page.locator("#progress", { hasText: "left" }).getByText("Cancel").click();
  await page.getByText("Run again").waitFor();
  await page.locator("#shiftto").fill("0");
  await shows(page, "120,000");
});
