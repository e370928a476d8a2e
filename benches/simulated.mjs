// Seeded panels that no model was tuned on.

/** @typedef {"monthly" | "weekly" | "daily" | "half-hourly"} Spacing */

/** The milliseconds of a step, and the cycles in steps. @type {Record<Spacing, [number, number[]]>} */
const SPACINGS = {
  monthly: [0, [12]],
  weekly: [7 * 86_400_000, [52.18]],
  daily: [86_400_000, [7, 365.25]],
  "half-hourly": [1_800_000, [48, 336]],
};

/**
 * A long CSV in which each series has its own level, drift, seasons and noise.
 * @type {(spacing: Spacing, count: number, length: number) => string}
 */
export function panel(spacing, count, length) {
  const [step, cycles] = SPACINGS[spacing];
  const dates = Array.from({ length }, (_, t) => {
    const time = step ? Date.UTC(2024, 0, 1) + (t - length) * step : Date.UTC(2024, t - length, 1);
    return new Date(time).toISOString().slice(0, spacing === "half-hourly" ? 16 : 10);
  });
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const normal = () => 2 * (random() + random() + random() - 1.5);
  const series = Array.from({ length: count }, (_, id) => {
    const [drift, swing, noise, phase] = [normal() / 4, 0.3 * random(), 0.02 + 0.1 * random(), random()];
    let level = 5 + 3 * random();
    const row = (/** @type {string} */ date, /** @type {number} */ t) => {
      level += drift / length + (0.2 * normal()) / Math.sqrt(length);
      const season = cycles.reduce((sum, cycle) => sum + Math.sin(2 * Math.PI * (t / cycle + phase)), 0);
      return `item ${id},${date},${Math.exp(level + swing * season + noise * normal()).toFixed(1)}`;
    };
    return dates.map(row).join("\n");
  });
  return ["id,date,value", ...series].join("\n");
}
