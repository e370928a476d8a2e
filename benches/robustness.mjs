// No window may fail under `auto` or `select`, on a sample of every data set.
import { readdirSync } from "node:fs";
import { join } from "node:path";

import { draw } from "./bench.mjs";

const SERIES = 6;
const SEASONS = { YEAR: 1, QTR: 4, MONTH: 12, WEEK: 52, DAY: 7, HOUR: 24, MINUTE30: 48, MINUTE5: 169 };

/** @type {(bench: import("./bench.mjs").Bench) => Promise<void>} */
export async function robustness(bench) {
  for (const model of ["auto", "select"]) {
    let [windows, failures] = [0, 0];
    for (const file of readdirSync(join(bench.shared, "data")).filter((name) => name.includes(".csv"))) {
      const text = file === "air.csv" ? bench.text(file) : bench.sample(file, SERIES);
      const read = (await bench.run(text, { study: "read" }, 1)).result;
      const short = 2 * SEASONS[/** @type {keyof typeof SEASONS} */ (read.interval.split(".")[0])] + 2;
      const longest = Math.min(Math.floor(read.periods / read.series) - 6, 1000);
      const longer = draw(
        Array.from({ length: Math.max(0, longest - short) }, (_, i) => short + 1 + i),
        4,
      );
      for (const [minhist, maxhist] of [[1, short], ...longer.map((length) => [length, length])]) {
        const job = {
          study: "history",
          model,
          minhist,
          maxhist,
          histby: 1,
          shiftto: 0,
          periodvalid: 6,
          stat: "mae",
          advice: "off",
        };
        const { result } = await bench.run(text, job, 1);
        windows += result.windows;
        // A window that fails takes its test out of the count.
        failures += read.series * (maxhist - minhist + 1) - result.windows;
      }
    }
    bench.bar(`${model}: windows that failed, of ${windows + failures}`, failures, "", { most: 0 });
  }
}
