//! A window of slots as whole days.

use std::ops::RangeInclusive;

use lookback_series::{
    Future, Input, Period, Periods, Series, Status, Window, WindowInput,
    summary::{mean, present},
};

use crate::inverse::are_small_counts;

/// A day's total is estimated if the slots that it has usually hold this share of it. A guard.
const LEAST_KNOWN: f64 = 0.6;

/// The usual shares are those of this many weeks on either side. A guard.
const NEAR_WEEKS: usize = 4;

/// A slot is closed if it has no row in the latest weeks, of which it takes this many to tell. A guard.
const SHUT_WEEKS: RangeInclusive<usize> = 3..=6;

pub(super) struct Days {
    pub slots: usize,
    /// The slots of the first day that lie before the window.
    pub lead_in: usize,
    /// The slots of the first day ahead that the window already holds, and the inputs in them.
    pub begun: usize,
    begun_inputs: Vec<Input>,
    /// Day by day. Gaps are filled in the days that have a total.
    pub cells: Vec<f64>,
    /// The totals up to the last day that is over, with the inputs' daily means.
    pub series: Series,
    pub has_small_counts: bool,
    /// By slot of the week, from the first day's first: whether it has had no rows of late.
    is_shut: Vec<bool>,
}

impl Days {
    pub(super) fn new(window: &Window) -> Self {
        let slots = window.calendar.hours().slots;
        let week = window.calendar.hours().days.count();
        let length = window.values().len();
        let lead_in = window.start.phase(slots);
        let begun = (lead_in + length) % slots;
        let padding = vec![f64::NAN; lead_in];
        let mut cells = [&padding, window.values()].concat();
        cells.truncate(cells.len() - begun);

        let end = length + window.horizon;
        let touched = Periods::new(window.start - lead_in, (lead_in + end).next_multiple_of(slots));
        let statuses = window.future().statuses_of(touched);
        // The closed slots of a day that was open otherwise are completed like gaps.
        for (own, statuses) in cells.chunks_mut(slots).zip(statuses.chunks(slots)) {
            if statuses.contains(&Status::Closed) && !are_all_closed(statuses) {
                let closed =
                    own.iter_mut().zip(statuses).filter(|(_, status)| **status == Status::Closed);
                closed.for_each(|(value, _)| *value = f64::NAN);
            }
        }
        let is_shut = shut_slots(&cells, &statuses, slots, week);
        // Since its last row, a slot that has been given up was closed, and not missing.
        for at in (0..is_shut.len()).filter(|&at| is_shut[at]) {
            let weekly = cells[at..].iter_mut().step_by(is_shut.len());
            weekly.rev().take_while(|value| value.is_nan()).for_each(|value| *value = 0.0);
        }
        fill(&mut cells, &statuses, slots, week);

        let mut series = Series {
            start: window.calendar.day_of(window.start),
            values: cells.chunks(slots).map(|day| day.iter().sum()).collect(),
            inputs: window.inputs().map(|input| daily_means(input, &padding, end, slots)).collect(),
            ..Series::default()
        };
        declare(&mut series, &statuses, slots);
        let begun_input = |input: WindowInput| {
            let values = input.values.get(length.saturating_sub(begun)..).unwrap_or_default();
            let mut input = WindowInput { values, ..input }.to_input(begun);
            input.values.resize(begun, f64::NAN);
            input
        };
        Self {
            slots,
            lead_in,
            begun,
            begun_inputs: window.inputs().map(begun_input).collect(),
            cells,
            series,
            has_small_counts: are_small_counts(window.values()),
            is_shut,
        }
    }

    /// How many days a horizon of slots touches.
    pub(super) fn touched_by(&self, horizon: usize) -> usize {
        (self.begun + horizon).div_ceil(self.slots)
    }

    /// The days of a future of slots, as a series that has no values yet.
    pub(super) fn ahead(&self, future: &Future) -> Series {
        let unknown = vec![f64::NAN; self.begun];
        let by_day = |input: WindowInput| {
            let begun = self.begun_inputs.iter().find(|begun| begun.name == *input.name);
            let before = begun.map_or(&unknown, |begun| &begun.values);
            daily_means(input, before, future.horizon(), self.slots)
        };
        let mut series = Series::new(self.series.end(), Vec::new());
        series.inputs = future.inputs().map(by_day).collect();
        let slots = self.touched_by(future.horizon()) * self.slots;
        let touched = Periods::new(self.first_slot(series.start), slots);
        declare(&mut series, &future.statuses_of(touched), self.slots);
        series
    }

    pub(super) fn first_slot(&self, day: Period) -> Period {
        Period(day.0 * self.slots as i64)
    }

    pub(super) fn is_shut(&self, day: usize, slot: usize) -> bool {
        self.is_shut[(day * self.slots + slot) % self.is_shut.len()]
    }
}

fn are_all_closed(statuses: &[Status]) -> bool {
    statuses.iter().all(|&status| status == Status::Closed)
}

/// Whether the user has said why a slot teaches nothing, so that its gap is no sign of anything.
fn is_declared(status: Status) -> bool {
    matches!(status, Status::Excluded | Status::Closed)
}

/// Of an input's first `count` values, with those `before` them on their first day.
fn daily_means(input: WindowInput, before: &[f64], count: usize, slots: usize) -> Input {
    let values = [before, &input.values[..input.values.len().min(count)]].concat();
    let values = values.chunks(slots).map(|day| mean(present(day))).collect();
    Input { name: input.name.clone(), role: input.role, values }
}

/// Gives the days of a series their status, from the `statuses` of their slots.
fn declare(days: &mut Series, statuses: &[Status], slots: usize) {
    for (day, own) in statuses.chunks(slots).enumerate() {
        let periods = Periods::new(days.start + day, 1);
        let is_hidden = match days.values.get(day) {
            Some(total) if total.is_nan() => own.iter().copied().any(is_declared),
            // A rule for gaps may have put the zeros there.
            Some(0.0) => own.contains(&Status::Excluded),
            _ => false,
        };
        if are_all_closed(own) {
            days.close(periods);
        } else if is_hidden {
            days.exclude(periods);
        }
    }
}

/// Weeks with hardly any rows say nothing of the opening hours, and are passed over. So is a slot
/// that was excluded or closed.
fn shut_slots(cells: &[f64], statuses: &[Status], slots: usize, week: usize) -> Vec<bool> {
    let size = week * slots;
    let has_rows = |day: &&[f64]| day.iter().any(|value| !value.is_nan());
    let is_telling =
        |&first: &usize| 2 * cells[first..][..size].chunks(slots).filter(has_rows).count() > week;
    let weeks = (1..=cells.len() / size).map(|ago| cells.len() - ago * size);
    let telling: Vec<usize> = weeks.filter(is_telling).collect();
    let is_shut = |slot: usize| {
        let times = telling.iter().map(|first| first + slot);
        let mut latest = times.filter(|&at| !is_declared(statuses[at])).take(*SHUT_WEEKS.end());
        SHUT_WEEKS.contains(&latest.clone().count()) && latest.all(|at| cells[at].is_nan())
    };
    let mut shut: Vec<bool> = (0..size).map(is_shut).collect();
    shut.rotate_right(cells.len() % size);
    shut
}

/// Fills a day's gaps from the same weekday nearby, in proportion to the rest of the day.
fn fill(cells: &mut [f64], statuses: &[Status], slots: usize, week: usize) {
    let known = cells.to_vec();
    let days = cells.len() / slots;
    for (day, own) in cells.chunks_mut(slots).enumerate() {
        if !own.iter().any(|value| value.is_nan()) {
            continue;
        }
        let earliest = day.checked_sub(NEAR_WEEKS * week).unwrap_or(day % week);
        let near = (earliest..days.min(day + NEAR_WEEKS * week + 1)).step_by(week);
        let usual = |slot: usize| {
            let others = near.clone().map(|other| known[other * slots + slot]);
            let usual = mean(others.filter(|value| !value.is_nan()));
            // A slot that this weekday never has is closed. An excluded one leaves the day unknown.
            if usual.is_nan() && statuses[day * slots + slot] != Status::Excluded {
                0.0
            } else {
                usual
            }
        };
        let usual: Vec<f64> = (0..slots).map(usual).collect();
        let present = own.iter().zip(&usual).filter(|(value, _)| !value.is_nan());
        let (found, expected) = present.fold((0.0, 0.0), |(found, expected), (value, usual)| {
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
