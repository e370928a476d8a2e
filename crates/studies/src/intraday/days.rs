//! A series of slots, day by day.

use lookback_models::Part;
use lookback_series::{
    Calendar, Series,
    summary::{mean, present},
    words::count,
};

use super::Past;

const PROFILE_WEEKS: usize = 8;

pub(crate) struct Days<'a> {
    series: &'a Series,
    calendar: Calendar,
    pub slots: usize,
    /// The position of the first day that starts within the series.
    first: usize,
}

/// A last day that stops where its weekday did in the three weeks before is over.
pub(super) fn with_last_day_closed(series: &Series, calendar: Calendar) -> Series {
    let (length, week) = (series.values.len(), calendar.week().unwrap_or(1));
    let end = length + (-series.end()).rem_euclid(calendar.hours().slots as i64) as usize;
    let was_closed = |weeks: usize| {
        length >= weeks * week
            && series.values[length - weeks * week..end - weeks * week]
                .iter()
                .all(|value| value.is_nan())
    };
    let mut closed = series.clone();
    closed.values.resize(if (1..=3).all(was_closed) { end } else { length }, f64::NAN);
    closed
}

impl<'a> Days<'a> {
    pub(crate) fn new(series: &'a Series, calendar: Calendar) -> Self {
        let slots = calendar.hours().slots;
        Self { series, calendar, slots, first: (-series.start).rem_euclid(slots as i64) as usize }
    }

    /// Each whole day before a position, with its own.
    fn whole(&self, end: usize) -> impl DoubleEndedIterator<Item = (usize, &'a [f64])> {
        let (first, slots) = (self.first, self.slots);
        let days = self.series.values.get(first..end).unwrap_or_default().chunks_exact(slots);
        days.enumerate().map(move |(day, values)| (first + day * slots, values))
    }

    /// The position that the forecast starts from, and the days after it to forecast. A day with
    /// no rows was closed, and counts neither as held back nor as ahead.
    pub(super) fn split(&self, back: usize, lead: usize) -> Result<(usize, Vec<usize>), String> {
        let is_open = |values: &[f64]| values.iter().any(|value| !value.is_nan());
        let mut open =
            self.whole(self.series.values.len()).rev().filter(|(_, values)| is_open(values));
        let origin = open
            .nth(back)
            .ok_or_else(|| format!("it needs more than {}", count(back, "whole day")))?
            .0
            + self.slots;
        let is_ahead = |day: &usize| {
            self.series
                .values
                .get(origin + day * self.slots..origin + (day + 1) * self.slots)
                .is_none_or(is_open)
        };
        Ok((origin, (0..).filter(is_ahead).take(lead).collect()))
    }

    pub(super) fn remark(&self) -> Option<String> {
        let last = self.calendar.day_label(self.series.end() - 1);
        (self.series.end().rem_euclid(self.slots as i64) != 0).then(|| {
            format!(
                "The last day, {last}, is not over, so it is forecast whole from the days before."
            )
        })
    }

    pub(crate) fn past(&self, origin: usize) -> Past {
        let total =
            |values: &[f64]| present(values).reduce(|sum, value| sum + value).unwrap_or(f64::NAN);
        let (dates, values) = self
            .whole(origin)
            .map(|(at, values)| {
                (self.calendar.day_label(self.series.start + at as i64), total(values))
            })
            .unzip();
        Past { dates, values }
    }

    /// From Monday on.
    pub(super) fn profiles(&self, origin: usize) -> Vec<Part> {
        let start = |at: usize| self.calendar.start(self.series.start + at as i64);
        let latest: Vec<_> = self
            .whole(origin)
            .rev()
            .take(PROFILE_WEEKS * self.calendar.hours().days.count())
            .collect();
        let profile = |weekday: u8| {
            let own: Vec<_> =
                latest.iter().filter(|(at, _)| start(*at).weekday() == weekday % 7).collect();
            let usual = |slot: usize| {
                mean(own.iter().map(|(_, values)| values[slot]).filter(|value| !value.is_nan()))
            };
            Some(Part {
                name: start(own.first()?.0).format("%A"),
                values: (0..self.slots).map(usual).collect(),
            })
        };
        (1..=7).filter_map(profile).collect()
    }
}
