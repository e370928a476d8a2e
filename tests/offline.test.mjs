// The single file, opened from a folder with no network.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";

import { launch, launchFirefox, SINGLE_FILE, visit } from "../scripts/browser.mjs";
import { blank, cli, current, dropFile, goTo, PANEL, settled, traces } from "./app.mjs";

test("the file is at most 6 MB, and its policy allows no connection", () => {
  assert.ok(statSync(new URL(SINGLE_FILE)).size <= 6e6);
  const [, policy] = readFileSync(new URL(SINGLE_FILE), "utf8").match(/Security-Policy" content="(.*?)"/);
  assert.equal(
    policy.replace(/('sha256-\S+' )+/, "HASHES "),
    "default-src 'none'; script-src HASHES 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; " +
      "img-src data: blob:; connect-src 'none'; form-action 'none'; base-uri 'none'",
  );
});

for (const [name, start] of Object.entries({ Chromium: launch, Firefox: launchFirefox })) {
  test(`every page works in ${name}, with no request`, async (t) => {
    const browser = await start();
    t.after(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 1360, height: 900 } });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) => /^(blob|data):|lookback\.html$/.test(request.url()) || faults.push(request.url()),
    );
    await visit(page);
    await page.evaluate(() => {
      window.blocked = [];
      addEventListener("securitypolicyviolation", ({ blockedURI }) => window.blocked.push(blockedURI));
    });

    await dropFile(page, PANEL);
    await page.getByText("Forecast with this advice").click();
    await current(page, "#fan .legendtext");
    const id = await page.textContent("#fan h2");
    const { series } = cli(PANEL, { study: "forecast", history: "recommended" });
    assert.deepEqual((await traces(page, "fan")).at(-1).y, series.find((one) => one.id === id).forecast);
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      page.getByText("Export to Excel").click(),
    ]);
    assert.match(file.suggestedFilename(), /\.xlsx$/);
    for (const [tab, chart] of [
      ["Explore", "#acf"],
      ["Models", "#split"],
    ]) {
      await goTo(page, tab);
      await current(page, `${chart} .plot-container`);
    }
    await goTo(page, "Data");
    await page.getByRole("button", { name: "A call centre" }).click();
    await current(page, "#slots .legendtext");
    await settled(page);
    assert.deepEqual([...faults, ...(await page.evaluate(() => window.blocked))], []);
  });
}

test("a browser without SIMD is told so", async (t) => {
  const page = await blank(t, [SINGLE_FILE]);
  await page.addInitScript(() => (WebAssembly.validate = () => false));
  await page.goto(SINGLE_FILE);
  assert.match(await page.getByRole("status").textContent(), /cannot start: it needs WebAssembly with SIMD/);
});
