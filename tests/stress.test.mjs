// An impatient user, and workers that die.
import assert from "node:assert/strict";
import { test } from "node:test";

import { drop } from "../scripts/browser.mjs";
import {
  AIR,
  cli,
  current,
  dropFile,
  goTo,
  open,
  PANEL,
  shows,
  simulated,
  traces,
  watchWorkers,
} from "./app.mjs";

const kill = (page, runsTasks) =>
  page.evaluate(
    (runsTasks) => window.workers.forEach((one) => one.runsTasks === runsTasks && one.terminate()),
    runsTasks,
  );

async function assertCurve(page, path, job) {
  const { windows, curve } = cli(path, { study: "history", ...job });
  await shows(page, windows.toLocaleString("en"));
  assert.deepEqual(
    (await traces(page, "curve")).at(-1).y,
    curve.map((point) => point.value),
  );
}

test("after a burst of settings and files, the result is that of the last", async (t) => {
  const page = await open(t);
  for (const model of ["winters", "arima", "theta"]) {
    await drop(page, "large.csv", simulated(200, 120));
    await page.selectOption("#model", model);
    await goTo(page, "Forecast");
    await dropFile(page, PANEL);
    await goTo(page, "History");
    await page.locator(".file-name", { hasText: "us_employment" }).waitFor();
    await page.fill("#maxhist", "30");
  }
  await page.selectOption("#model", "seasonal");
  await assertCurve(page, PANEL, { model: "seasonal", maxhist: 30 });
});

test("cancelling and running again leaves nothing behind", async (t) => {
  const page = await open(t, { prepare: watchWorkers });
  await drop(page, "large.csv", simulated(600, 120));
  for (let round = 0; round < 5; round++) {
    await page.locator("#progress").getByText("Cancel").click();
    await page.getByText("Run again").click();
  }
  await dropFile(page, AIR);
  await assertCurve(page, AIR, {});
  const census = () =>
    page.evaluate(() => {
      const pool = [...window.workers].filter((one) => one.runsTasks).length;
      return { pool, coordinators: window.workers.size - pool, tasksSent: window.tasks.length };
    });
  const { tasksSent } = await census();
  // Long enough for the pool to end a worker that is still on a cancelled task.
  await page.waitForTimeout(1000);
  // Exactly one worker for each of the two cores, the open file's coordinator, and the closed
  // file's, which is cleared and kept as the spare. No cancelled run is still sending tasks.
  assert.deepEqual(await census(), { pool: 2, coordinators: 2, tasksSent });
});

test("a run outlives its killed workers, with no series lost", async (t) => {
  const page = await open(t, { prepare: watchWorkers });
  await drop(page, "large.csv", simulated(150, 120));
  await page.locator("#progress", { hasText: "done" }).waitFor();
  await kill(page, true);
  await shows(page, "93,600");
});

/** Makes each worker wait a second for its lock, as on a busy machine. Runs in the page. */
function slowLocks() {
  const delay = `{
    const request = navigator.locks.request.bind(navigator.locks);
    navigator.locks.request = (...all) => new Promise((go) => setTimeout(go, 1000)).then(() => request(...all));
  }`;
  window.Blob = class extends Blob {
    constructor(parts, options) {
      super(options?.type === "text/javascript" ? [delay, ...parts] : parts, options);
    }
  };
  // The first worker to finish a task is killed at once.
  window.Worker = class extends Worker {
    constructor(address) {
      super(address);
      this.addEventListener("message", ({ data }) => {
        if (!this.runsTasks || !Array.isArray(data) || window.hasKilled) return;
        window.hasKilled = true;
        this.terminate();
      });
    }
  };
}

test("a worker that is killed just after its start is noticed", async (t) => {
  const page = await open(t, { prepare: `(${watchWorkers})(); (${slowLocks})();` });
  await dropFile(page, AIR);
  await shows(page, 624);
  assert.ok(await page.evaluate(() => window.hasKilled));
});

test("a file whose own worker is killed says so, and opens again", async (t) => {
  const page = await open(t, { prepare: watchWorkers });
  await dropFile(page, AIR);
  await shows(page, 624);
  await kill(page, false);
  await page.fill("#maxhist", "30");
  await page.getByRole("alert").getByText("Open it again").waitFor();
  await dropFile(page, AIR);
  await assertCurve(page, AIR, { maxhist: 30 });
});

test("a view that cannot be fetched says why, in its place", async (t) => {
  const page = await open(t, { prepare: watchWorkers });
  await dropFile(page, PANEL);
  await goTo(page, "Forecast");
  await current(page, "#fan .legendtext");
  await kill(page, false);
  await page.locator("#work-list").getByText("Utilities").click();
  await page.locator(".stack > [role=alert]", { hasText: "Open it again" }).waitFor();
  assert.ok(await page.isHidden("#fan"));
  await page.getByRole("searchbox").fill("con");
  await page.locator("#work-list [role=alert]", { hasText: "Open it again" }).waitFor();
});

test("a task that never ends can be cancelled, and holds up no other", async (t) => {
  const page = await open(t, { prepare: watchWorkers });
  await dropFile(page, AIR);
  await shows(page, 624);
  await page.evaluate(() => window.workers.forEach((one) => one.runsTasks && (one.postMessage = () => {})));
  await goTo(page, "Forecast");
  await page.locator("#progress").getByText("Cancel").click();
  await page.getByText("Run again").click();
  await current(page, "#fan .legendtext");
});

/** Makes workers fail in the way that `window.fault` names, for as long as it does. Runs in the page. */
function faultyWorkers() {
  const broken = URL.createObjectURL(new Blob(["throw new Error('no start')"]));
  const silent = URL.createObjectURL(new Blob([""]));
  window.Worker = class extends Worker {
    constructor(address) {
      if (window.fault === "is refused") throw new DOMException("no workers", "SecurityError");
      super({ "fails to start": broken, "stays silent": silent }[window.fault] ?? address);
    }
    postMessage(message) {
      const isTask = message[0].length === 1 && message[1] instanceof Uint8Array;
      if (window.fault === "takes no message" || (window.fault === "takes no task" && isTask))
        throw new DOMException("no clone", "DataCloneError");
      super.postMessage(message);
    }
  };
  // All but the first of these start only when a run needs them.
  Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 });
}

const setFault = (page, fault) => page.evaluate((fault) => (window.fault = fault), fault);

for (const [fault, place, reason] of [
  ["takes no task", ".results", "no clone"],
  ["takes no message", "#incoming", "no clone"],
  ["is refused", ".results", "no workers"],
  ["fails to start", ".results", "no start"],
]) {
  test(`a worker that ${fault} ends in an error, and the app recovers`, async (t) => {
    const page = await open(t, { prepare: faultyWorkers });
    await setFault(page, fault);
    await dropFile(page, PANEL);
    await page.locator(place, { hasText: new RegExp(`would not run.*${reason}`) }).waitFor();
    await setFault(page, undefined);
    await dropFile(page, AIR);
    await assertCurve(page, AIR, {});
  });
}

test("a worker that stays silent is given up on", async (t) => {
  const page = await open(t, { prepare: faultyWorkers });
  await dropFile(page, AIR);
  await shows(page, 624);
  await page.clock.install();
  await setFault(page, "stays silent");
  await dropFile(page, PANEL);
  await page.getByText("Reading us_employment.csv").waitFor();
  await page.clock.fastForward(20_000);
  await page.locator("#incoming", { hasText: /did not start in time.*air.csv is still open/ }).waitFor();
});
