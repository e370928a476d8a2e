// The single file, opened from a folder with no network.
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

// Playwright needs a Firefox of its own making. Puppeteer drives the ordinary one.
import puppeteer from "puppeteer-core";

import { SINGLE_FILE } from "../scripts/browser.mjs";
import { blank, cli, PANEL } from "./app.mjs";

test("the file is at most 6 MB, and its policy allows no connection", () => {
  assert.ok(statSync(new URL(SINGLE_FILE)).size <= 6e6);
  const [, policy] = readFileSync(new URL(SINGLE_FILE), "utf8").match(/Security-Policy" content="(.*?)"/);
  assert.equal(
    policy.replace(/('sha256-\S+' )+/, "HASHES "),
    "default-src 'none'; script-src HASHES 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; " +
      "img-src data: blob:; connect-src 'none'; form-action 'none'; base-uri 'none'",
  );
});

const BROWSERS = [
  { browser: "chrome", executablePath: process.env.CHROMIUM, args: ["--no-sandbox", "--disable-gpu"] },
  { browser: "firefox", executablePath: process.env.FIREFOX },
];

for (const options of BROWSERS) {
  test(`every page works in ${options.browser}, with no request`, async (t) => {
    const [browser, folder] = [await puppeteer.launch(options), mkdtempSync(join(tmpdir(), "lookback-"))];
    t.after(() => browser.close().then(() => rmSync(folder, { recursive: true })));
    const context = await browser.createBrowserContext({
      downloadBehavior: { policy: "allow", downloadPath: folder },
    });
    const page = await context.newPage();
    await page.setViewport({ width: 1360, height: 900 });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) => /^(blob|data):|lookback\.html$/.test(request.url()) || faults.push(request.url()),
    );
    await page.goto(SINGLE_FILE);
    await page.evaluate(() => {
      window.blocked = [];
      addEventListener("securitypolicyviolation", ({ blockedURI }) => window.blocked.push(blockedURI));
    });
    const step = async (control, outcome) => {
      await page.locator(control).click();
      await page.waitForSelector(outcome);
    };

    await (await page.waitForSelector("#file")).uploadFile(resolve(PANEL));
    await step("button::-p-text(Forecast with this advice)", "#fan .legendtext");
    const [id, drawn] = await page.$eval("#fan", (card) => [
      card.querySelector("h2").textContent,
      card.querySelector(".chart").data.at(-1).y,
    ]);
    const { series } = cli(PANEL, { study: "forecast", history: "recommended" });
    assert.deepEqual(drawn, series.find((one) => one.id === id).forecast);
    await page.locator("button::-p-text(Export to Excel)").click();
    const workbook = join(folder, "forecast.xlsx");
    for (let tries = 0; tries < 200 && !(existsSync(workbook) && statSync(workbook).size); tries++)
      await setTimeout(100);
    assert.equal(cli(workbook, { study: "read", sheet: "Forecasts", y: "employed" }).series, 23);

    await step("[href='#explore']", "#acf .plot-container");
    await step("[href='#models']", "#split .plot-container");
    await step("nav [href='#data']", "#raw-rows");
    await step("button.sample:last-child", "#slots .legendtext");
    assert.deepEqual([...faults, ...(await page.evaluate(() => window.blocked))], []);
  });
}

test("a browser without SIMD is told so", async (t) => {
  const page = await blank(t, [SINGLE_FILE]);
  await page.addInitScript(() => (WebAssembly.validate = () => false));
  await page.goto(SINGLE_FILE);
  assert.match(await page.getByRole("status").textContent(), /cannot start: it needs WebAssembly with SIMD/);
});
