import assert from "node:assert/strict";
import { test } from "node:test";

import { AIR, cli, open, PANEL, run } from "./app.mjs";

test("one worker, many workers and the CLI give the same numbers", async (t) => {
  const page = await open(t);
  for (const job of [
    { study: "read" },
    { study: "history", model: "winters", stat: "MASE" },
    { study: "history", model: "damptrend", aggrstat: "p90", scoring: "fixed" },
    { study: "history", maxhist: 30, histby: 6 },
    { study: "forecast", model: "log arima", lead: 3 },
    { study: "forecast", model: "ucm", lead: 3, history: 60 },
    { study: "forecast", history: "recommended", maxhist: 30, histby: 6 },
    { study: "forecast", model: "drift", lead: 6, back: 3, history: "2015-01-01" },
  ]) {
    const [one, many] = await Promise.all([1, 5].map((workers) => run(page, PANEL, { ...job, workers })));
    assert.deepEqual(many, one);
    assertAgree(one, cli(PANEL, job), JSON.stringify(job));
  }
});

/** Tail areas and quantiles come from a library that uses each platform's own exp and log. */
function assertAgree(found, expected, path) {
  if (typeof expected === "number" && /\.(p|lower|upper|lower80|upper80|quantity)\b/.test(path)) {
    assert.ok(Math.abs(found - expected) <= 1e-9 * Math.abs(expected), `${path}: ${found}, not ${expected}`);
  } else if (expected && typeof expected === "object") {
    assert.deepEqual(Object.keys(found), Object.keys(expected), path);
    for (const key of Object.keys(expected)) assertAgree(found[key], expected[key], `${path}.${key}`);
  } else {
    assert.equal(found, expected, path);
  }
}

test("a refused job rejects with the reason", async (t) => {
  const page = await open(t);
  await assert.rejects(run(page, AIR, { study: "history", minhistory: 2 }), /no option "minhistory"/);
  await assert.rejects(run(page, AIR, { study: "history", periodvalid: 500 }), /periodvalid: .*at most 143/);
  await assert.rejects(
    page.evaluate(() => window.lookback.run({ study: "read" })),
    /data: /,
  );
});

/** Makes any worker crash on a task that mentions the series "Utilities". Runs in the page. */
function sabotage() {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    const [request, task] = Array.isArray(message) ? message : [];
    const isDoomed =
      request?.length === 1 &&
      task instanceof Uint8Array &&
      new TextDecoder().decode(task).includes("Utilities");
    post.call(this, isDoomed ? [request, task.slice(0, 3)] : message);
  };
}

test("a crashed worker is replaced, and its series is named", async (t) => {
  const page = await open(t, { prepare: sabotage });
  const result = await run(page, PANEL, { study: "history", model: "seasonal" });
  assert.deepEqual(
    result.skipped.map(({ id }) => id),
    ["Utilities"],
  );
  assert.match(result.skipped[0].reason, /crashed \(panicked at/);
  assert.equal(result.windows, 22 * 624);
});
