//! A window of slots as whole days.

use lookback_series::{Series, Window, summary::mean};

/// A day's total is estimated if the slots that it has usually hold this share of it.
const LEAST_KNOWN: f64 = 0.6;

/// The usual shares are those of this many weeks on either side.
const NEAR_WEEKS: usize = 4;

pub(super) struct Days {
    pub slots: usize,
    /// The slots of the first day that lie before the window.
    pub lead_in: usize,
    /// Day by day. Gaps are filled in the days that have a total.
    pub cells: Vec<f64>,
    /// The totals, and the inputs' daily means, up to the last day that is over.
    pub series: Series,
    /// How many days the horizon touches.
    pub ahead: usize,
}

impl Days {
    pub(super) fn new(window: &Window) -> Self {
        let slots = window.calendar.hours().slots;
        let lead_in = window.start.rem_euclid(slots as i64) as usize;
        let padded = |values: &[f64]| [&vec![f64::NAN; lead_in], values].concat();
        let (mut cells, end) = (padded(window.values()), window.values().len() + window.horizon);
        cells.truncate(cells.len() / slots * slots);
        fill(&mut cells, slots, window.calendar.hours().days.count());
        let daily_means = |index: usize| {
            let input = window.input(index);
            padded(&input[..input.len().min(end)])
                .chunks(slots)
                .map(|day| mean(day.iter().copied().filter(|value| !value.is_nan())))
                .collect()
        };
        let series = Series {
            start: window.start.div_euclid(slots as i64),
            values: cells.chunks(slots).map(|day| day.iter().sum()).collect(),
            inputs: (0..window.input_count()).map(daily_means).collect(),
            ..Series::default()
        };
        Self {
            slots,
            lead_in,
            ahead: (lead_in + end).div_ceil(slots) - series.values.len(),
            cells,
            series,
        }
    }
}

/// Fills a day's gaps from the same weekday nearby, in proportion to the rest of the day.
fn fill(cells: &mut [f64], slots: usize, week: usize) {
    let (known, days) = (cells.to_vec(), cells.len() / slots);
    for (day, own) in cells
        .chunks_mut(slots)
        .enumerate()
        .filter(|(_, own)| own.iter().any(|value| value.is_nan()))
    {
        let near = (day % week..days)
            .step_by(week)
            .filter(|other| other.abs_diff(day) <= NEAR_WEEKS * week);
        let usual = |slot: usize| {
            Some(mean(
                near.clone()
                    .map(|other| known[other * slots + slot])
                    .filter(|value| !value.is_nan()),
            ))
            .filter(|mean| !mean.is_nan())
        };
        // A slot that this weekday never has is closed.
        let usual: Vec<f64> = (0..slots).map(|slot| usual(slot).unwrap_or(0.0)).collect();
        let present = || own.iter().zip(&usual).filter(|(value, _)| !value.is_nan());
        let (found, expected) = present().fold((0.0, 0.0), |(found, expected), (value, usual)| {
            (found + value.abs(), expected + usual.abs())
        });
        if expected > LEAST_KNOWN * usual.iter().map(|usual| usual.abs()).sum::<f64>() {
            own.iter_mut()
                .zip(usual)
                .filter(|(value, _)| value.is_nan())
                .for_each(|(value, usual)| *value = usual * found / expected);
        }
    }
}
