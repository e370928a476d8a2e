// Checks that a page serves everyone.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

export const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** The page must have run `AXE`. */
export async function assertUsable(page, name) {
  const { violations } = await page.evaluate(() => {
    document.querySelectorAll("details").forEach((details) => (details.open = true));
    document.getAnimations().forEach((animation) => animation.finish());
    return window.axe.run({ resultTypes: ["violations"] });
  });
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  assert.deepEqual(
    serious.map(({ id, nodes }) => [name, id, nodes[0].html, nodes[0].failureSummary]),
    [],
  );
  assert.ok(
    await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
    `${name} is too wide`,
  );
}

/** Presses Tab until the control with this text or id has the focus. */
export async function tabTo(page, wanted) {
  for (let presses = 0; presses < 150; presses++) {
    await page.keyboard.press("Tab");
    const { id, text } = await page.evaluate(() => ({
      id: document.activeElement.id,
      text: document.activeElement.textContent,
    }));
    if (id === wanted || text.trim().startsWith(wanted)) return;
  }
  assert.fail(`Tab does not reach ${wanted}`);
}
