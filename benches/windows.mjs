// The windows of a history check, for the peers to fit and for scoring both sides alike.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { median } from "./bench.mjs";

/** Histories 24 to 48 and shifts 0 to 4: on M3 monthly, 178,500 windows. */
export const MONTHLY_CHECK = {
  study: "history",
  minhist: 24,
  maxhist: 48,
  shiftto: 4,
  periodvalid: 12,
  advice: "off",
};

/** @typedef {{ id: string, shift: number, history: number }} Cell */

/** @type {(ids: Iterable<string>) => Cell[]} */
export function monthlyCells(ids) {
  const { minhist, maxhist, shiftto } = MONTHLY_CHECK;
  const cells = [];
  for (const id of ids) {
    for (let shift = 0; shift <= shiftto; shift++) {
      for (let history = minhist; history <= maxhist; history++) cells.push({ id, shift, history });
    }
  }
  return cells;
}

/**
 * Lookback's median MAPE on some cells. The cells come from the CLI, which the tests hold equal to
 * the browser.
 * @type {(text: string, model: string, cells: Cell[]) => number}
 */
export function medianMape(text, model, cells) {
  const folder = mkdtempSync(join(tmpdir(), "lookback-"));
  const [input, output] = [join(folder, "data.csv"), join(folder, "cells.csv")];
  writeFileSync(input, text);
  const { study, ...options } = { ...MONTHLY_CHECK, model, cells: output };
  const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
  spawnSync("target/release/lookback", [study, input, ...flags], { stdio: ["ignore", "ignore", "inherit"] });
  const rows = readFileSync(output, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  rmSync(folder, { recursive: true });
  const errors = new Map(rows.map((row) => [row.slice(0, 3).join(), Number(row.at(-1))]));
  return median(cells.map(({ id, shift, history }) => errors.get([id, shift, history].join()) ?? Infinity));
}
