// Lookback in a frame of another origin, as its host page sees it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";

import { drop } from "../scripts/browser.mjs";
import { DIST, serve } from "../scripts/serve.mjs";
import { AIR, blank, cli, current, download, dropFile, opened, PANEL, shows, simulated } from "./app.mjs";

const SANDBOX = 'sandbox="allow-scripts allow-downloads"';
const air = { name: "air.csv", data: readFileSync(AIR, "utf8") };

/** A host that records all it hears, with Lookback in its first frame and a stranger in its second. */
async function host(t, file, attributes = "") {
  const app = await serve();
  const html = `<link rel="icon" href="data:,"><script>heard = []; onmessage = ({ data }) => heard.push(data);</script>
    <iframe src="${app.address}${file}" ${attributes} width="1200" height="800"></iframe><iframe></iframe>`;
  const server = createServer((_, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end(html),
  );
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const address = `http://127.0.0.1:${server.address().port}/`;
  t.after(() => [app.close(), server.close().closeAllConnections()]);
  const page = await blank(t, [address, app.address]);
  await page.goto(address);
  await page.waitForFunction(() => window.heard.some(({ ready }) => ready));
  let id = 0;
  const ask = async (message) => {
    await page.evaluate((message) => frames[0].postMessage(message, "*"), {
      lookback: 1,
      id: ++id,
      ...message,
    });
    return (await page.waitForFunction((id) => window.heard.find((one) => one.id === id), id)).jsonValue();
  };
  return { page, frame: page.frames()[1], ask, heard: () => page.evaluate(() => window.heard) };
}

for (const [file, attributes] of [
  ["index.html", ""],
  ["lookback.html", SANDBOX],
  ["index.html", SANDBOX],
]) {
  test(`${file} ${attributes} runs and shows the host's job, and the user downloads it`, async (t) => {
    const { page, frame, ask, heard } = await host(t, file, attributes);
    const job = { study: "history", minhist: 2, shiftto: 4, model: "seasonal" };
    assert.deepEqual(await ask({ run: { ...air, ...job } }), { lookback: 1, id: 1, result: cli(AIR, job) });
    assert.ok(await frame.locator(".welcome").isVisible());

    const { result } = await ask({ open: { ...air, ...job }, pages: ["History", "forecast"], theme: "dark" });
    assert.equal(result.periods, 144);
    await shows(frame, 235);
    assert.deepEqual(await frame.getByRole("navigation").getByRole("link").allTextContents(), [
      "History",
      "Forecast",
    ]);
    assert.equal(await frame.getAttribute("html", "data-theme"), "dark");
    const height = await frame.evaluate(() => Math.ceil(document.body.getBoundingClientRect().height));
    await page.waitForFunction((height) => window.heard.some((one) => one.height === height), height);
    assert.match(String(await download(page, frame.getByText("Curve CSV"))), /^history,/);

    const project = [...(await download(page, frame.getByText("Save project")))];
    const again = await frame.evaluate(
      (bytes) => window.lookback.run({ name: "a.lookback", data: new Uint8Array(bytes), shiftto: 0 }),
      project,
    );
    assert.equal(again.windows, 47);
    assert.equal((await heard()).filter(({ ready }) => ready).length, 1);
  });
}

test("a wrong message gets its reason, and leaves what is open", async (t) => {
  const { frame, ask } = await host(t, "index.html");
  await ask({ open: air });
  for (const [message, reason] of [
    [{}, /needs one of/],
    [{ lookback: 2, run: air }, /version 1/],
    [{ run: "air" }, /an object of options/],
    [{ pages: ["history", "news"] }, /"news" is not one of/],
    [{ theme: "blue" }, /"blue" is not one of/],
    [{ open: { ...air, minhistory: 2 } }, /no option "minhistory"/],
    [{ open: { data: "Dear all" } }, /./],
  ])
    assert.match((await ask(message)).error, reason);
  await shows(frame, 624);
});

test("of two files sent in a row, the last one stays", async (t) => {
  const { page, frame } = await host(t, "index.html");
  await page.evaluate(
    (jobs) => jobs.forEach((open, id) => frames[0].postMessage({ lookback: 1, id, open }, "*")),
    [{ study: "read", name: "slow.csv", data: simulated(3000, 120) }, air],
  );
  await page.waitForFunction(() => window.heard.filter(({ result }) => result).length === 2);
  assert.equal(await frame.textContent(".file-name"), "air.csv");
});

test("a host's file replaces what is open, and only the user's own work is set aside", async (t) => {
  const { frame, ask } = await host(t, "index.html");
  await ask({ open: { ...air, shiftto: 4 } });
  await ask({ open: { maxhist: 30 } });
  await ask({ open: { ...air, name: "second.csv" } });
  await shows(frame, 624);
  assert.equal(await frame.locator("#undo").count(), 0);

  await frame.fill("#maxhist", "20");
  await ask({ open: { ...air, name: "third.csv" } });
  await shows(frame, 624);
  await frame.getByRole("button", { name: "Back to second.csv" }).click();
  await shows(frame, 260);
});

test("a host's options for reading stay as passed, and are not shown as the user's answers", async (t) => {
  const { frame, ask } = await host(t, "index.html");
  const rows = Array.from({ length: 36 }, (_, t) => `${(t % 12) + 1}/1/${2022 + Math.floor(t / 12)},${t}`);
  const data = ["date,sales", ...rows].join("\n");
  await ask({ open: { study: "read", partial: "keep", dates: "mdy" } });
  await drop(frame, "own.csv", data);
  await opened(frame, "own.csv");
  assert.equal(await frame.locator("#undo, .answered").count(), 0);

  await ask({ open: { study: "read", name: "host.csv", data, dates: "dmy", partial: "keep" } });
  await opened(frame, "host.csv");
  assert.equal(await frame.inputValue("#dates"), "dmy");
  assert.equal(await frame.locator(".answered").count(), 0);
});

test("only the parent is answered, and never about the user's file", async (t) => {
  const { page, frame, ask, heard } = await host(t, "index.html");
  await page.frames()[2].evaluate((open) => {
    window.heard = [];
    onmessage = ({ data }) => window.heard.push(data);
    parent.frames[0].postMessage({ lookback: 1, id: "stranger", open }, "*");
  }, air);
  await ask({ open: { study: "forecast", lead: 5 } });
  assert.ok(await frame.locator(".welcome").isVisible());
  await dropFile(frame, PANEL);
  await current(frame, "h1", "the next 5 months");
  assert.match((await ask({ run: { study: "read" } })).error, /^data: /);
  assert.deepEqual((await ask({ open: { study: "read", y: "nothing" } })).result, {});
  await frame.getByText("employed").first().waitFor();
  assert.doesNotMatch(JSON.stringify(await heard()), /employ|industry|stranger/);
  assert.deepEqual(await page.frames()[2].evaluate(() => window.heard), []);
});

test("the example host works from a folder, and grows with its frame", async (t) => {
  const page = await blank(t, [DIST.href]);
  await page.goto(new URL("host.html", DIST).href);
  await page.locator("#total", { hasText: /six months: \d{4}/ }).waitFor();
  await current(page.frames()[1], "#fan .legendtext");
  await page
    .frames()[1]
    .waitForFunction(() => innerHeight > 900 && document.documentElement.scrollHeight <= innerHeight);
});
