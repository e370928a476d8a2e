// Every page for everyone: axe, a narrow screen, the keyboard, and the browser's own buttons.
import assert from "node:assert/strict";
import { test } from "node:test";

import { settled } from "../scripts/browser.mjs";
import { current, goTo, open } from "./app.mjs";
import { assertUsable, AXE, tabTo } from "./usable.mjs";

for (const [colorScheme, width] of [
  ["light", 1360],
  ["dark", 360],
]) {
  test(`axe finds nothing serious on any page, ${colorScheme} and ${width} px wide`, async (t) => {
    const page = await open(t, { bypassCSP: true, colorScheme, viewport: { width, height: 800 } });
    await page.evaluate(AXE);
    await assertUsable(page, "Welcome");
    await page.getByRole("button", { name: "A call centre" }).click();
    for (const name of ["Intraday", "Data", "History", "Forecast", "Explore", "Models"]) {
      await goTo(page, name);
      await settled(page);
      await assertUsable(page, name);
    }
  });
}

test("the keyboard alone leads from a sample to its workbook", async (t) => {
  const page = await open(t);
  for (const control of ["US employment", "Forecast with this advice"]) {
    await tabTo(page, control);
    await page.keyboard.press("Enter");
    await settled(page);
  }
  await current(page, "#fan");
  await tabTo(page, "Utilities");
  await page.keyboard.press("Enter");
  await current(page, "#fan h2", "Utilities");
  await tabTo(page, "lead");
  await page.keyboard.type("6");
  await current(page, "h1", "the next 6 months");
  await tabTo(page, "Export to Excel");
  const [file] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
  assert.match(file.suggestedFilename(), /\.xlsx$/);
});

test("back and forward move between pages, and keep the data", async (t) => {
  const page = await open(t);
  await page.getByText("Airline passengers").click();
  await page.getByText("Forecast with this advice").click();
  await goTo(page, "Explore");
  for (const [move, part] of [
    ["goBack", "#fan"],
    ["goBack", "#curve"],
    ["goBack", "#raw-rows"],
    ["goForward", "#curve"],
  ]) {
    await page[move]();
    await page.locator(part).waitFor();
  }
});
