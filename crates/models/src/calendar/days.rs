//! A window of slots as whole days.

use std::ops::RangeInclusive;

use lookback_series::{
    Input, Series, Window, WindowInput,
    summary::{mean, present},
};

use crate::inverse::are_small_counts;

/// A day's total is estimated if the slots that it has usually hold this share of it.
const LEAST_KNOWN: f64 = 0.6;

/// The usual shares are those of this many weeks on either side.
const NEAR_WEEKS: usize = 4;

/// A slot is closed if it has no row in the latest weeks, of which it takes this many to tell.
const SHUT_WEEKS: RangeInclusive<usize> = 3..=6;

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
    pub has_small_counts: bool,
    /// By slot of the week, from the first day's first: whether it has had no rows of late.
    is_shut: Vec<bool>,
}

impl Days {
    pub(super) fn new(window: &Window) -> Self {
        let slots = window.calendar.hours().slots;
        let lead_in = window.start.phase(slots);
        let padded = |values: &[f64]| [&vec![f64::NAN; lead_in], values].concat();
        let (mut cells, end) = (padded(window.values()), window.values().len() + window.horizon);
        cells.truncate(cells.len() / slots * slots);
        let week = window.calendar.hours().days.count();
        let is_shut = shut_slots(&cells, slots, week);
        // Since its last row, a slot that has been given up was closed, and not missing.
        for at in (0..is_shut.len()).filter(|&at| is_shut[at]) {
            let weekly = cells[at..].iter_mut().step_by(is_shut.len());
            weekly.rev().take_while(|value| value.is_nan()).for_each(|value| *value = 0.0);
        }
        fill(&mut cells, slots, week);
        let daily_means = |input: WindowInput| Input {
            name: input.name.clone(),
            role: input.role,
            values: padded(&input.values[..input.values.len().min(end)])
                .chunks(slots)
                .map(|day| mean(present(day)))
                .collect(),
        };
        let series = Series {
            start: window.calendar.day_of(window.start),
            values: cells.chunks(slots).map(|day| day.iter().sum()).collect(),
            inputs: window.inputs().map(daily_means).collect(),
            ..Series::default()
        };
        Self {
            slots,
            lead_in,
            ahead: (lead_in + end).div_ceil(slots) - series.values.len(),
            cells,
            series,
            is_shut,
            has_small_counts: are_small_counts(window.values()),
        }
    }

    pub(super) fn is_shut(&self, day: usize, slot: usize) -> bool {
        self.is_shut[(day * self.slots + slot) % self.is_shut.len()]
    }
}

/// Weeks with hardly any rows say nothing of the opening hours, and are passed over.
fn shut_slots(cells: &[f64], slots: usize, week: usize) -> Vec<bool> {
    let has_rows = |day: &&[f64]| day.iter().any(|value| !value.is_nan());
    let is_telling = |own: &&[f64]| 2 * own.chunks(slots).filter(has_rows).count() > week;
    let latest: Vec<&[f64]> =
        cells.rchunks_exact(week * slots).filter(is_telling).take(*SHUT_WEEKS.end()).collect();
    let is_shut =
        |at: usize| SHUT_WEEKS.contains(&latest.len()) && latest.iter().all(|own| own[at].is_nan());
    let mut shut: Vec<bool> = (0..week * slots).map(is_shut).collect();
    shut.rotate_right(cells.len() % (week * slots));
    shut
}

/// Fills a day's gaps from the same weekday nearby, in proportion to the rest of the day.
fn fill(cells: &mut [f64], slots: usize, week: usize) {
    let (known, days) = (cells.to_vec(), cells.len() / slots);
    for (day, own) in cells
        .chunks_mut(slots)
        .enumerate()
        .filter(|(_, own)| own.iter().any(|value| value.is_nan()))
    {
        let earliest = day.checked_sub(NEAR_WEEKS * week).unwrap_or(day % week);
        let near = (earliest..days.min(day + NEAR_WEEKS * week + 1)).step_by(week);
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
