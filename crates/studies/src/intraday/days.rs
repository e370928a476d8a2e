//! A series of slots, day by day.

use lookback_series::{
    Calendar, Ending, Period, Series, Status,
    summary::{mean, present},
};

use crate::notes::Skip;

const PROFILE_WEEKS: usize = 8;

/// It takes this many weeks that stopped at the same slot to tell that a day is over.
const CLOSING_WEEKS: usize = 3;

pub(crate) struct Days<'a> {
    series: &'a Series,
    calendar: Calendar,
    slots: usize,
}

/// A last day that stops where its weekday did in the weeks before is over, and is filled up.
pub(crate) fn with_last_day_closed(series: &Series, calendar: Calendar) -> Series {
    let length = series.values.len();
    let week = calendar.week().unwrap_or(1);
    let end = length + to_midnight(series.end(), calendar.hours().slots);
    let had_stopped = |weeks: usize| {
        let earlier = length.checked_sub(weeks * week).map(|from| from..end - weeks * week);
        earlier.is_some_and(|slots| present(&series.values[slots]).next().is_none())
    };
    let mut closed = series.clone();
    if (1..=CLOSING_WEEKS).all(had_stopped) {
        closed.values.resize(end, f64::NAN);
    }
    closed
}

/// The slots from one on until a day starts.
fn to_midnight(slot: Period, slots: usize) -> usize {
    (slots - slot.phase(slots)) % slots
}

impl<'a> Days<'a> {
    pub(crate) fn new(series: &'a Series, calendar: Calendar) -> Self {
        Self { series, calendar, slots: calendar.hours().slots }
    }

    /// Each whole day before a position, with its own.
    fn whole(&self, end: usize) -> impl DoubleEndedIterator<Item = (usize, &'a [f64])> {
        let slots = self.slots;
        let first = to_midnight(self.series.start, slots);
        let days = self.series.values.get(first..end).unwrap_or_default().chunks_exact(slots);
        days.enumerate().map(move |(day, values)| (first + day * slots, values))
    }

    /// The position that the forecast starts from, and the days after it to forecast. A day with
    /// no rows was closed, and counts neither as held back nor as ahead.
    pub(super) fn split(&self, back: usize, lead: usize) -> Result<(usize, Vec<usize>), Skip> {
        let statuses = self.series.statuses();
        let had_row =
            |at: usize| statuses[at] == Status::Excluded || !self.series.values[at].is_nan();
        let is_open = |first: usize| (first..first + self.slots).any(had_row);
        let mut open = self.whole(statuses.len()).rev().filter(|&(first, _)| is_open(first));
        let (last, _) = open.nth(back).ok_or(Skip::TooFewDays { held_out: back })?;
        let is_late = back == 0 && matches!(self.series.ending, Ending::Late(_));
        let files_last = self.whole(statuses.len()).next_back().filter(|_| is_late);
        let origin = files_last.map_or(last, |(first, _)| first) + self.slots;
        let is_ahead = |day: &usize| {
            let first = origin + day * self.slots;
            first + self.slots > statuses.len() || is_open(first)
        };
        Ok((origin, (0..).filter(is_ahead).take(lead).collect()))
    }

    /// The last slot, if its day is not over.
    pub(super) fn unfinished(&self) -> Option<Period> {
        (self.series.end().phase(self.slots) != 0).then(|| self.series.end() - 1)
    }

    /// Each whole day's first slot and its total, up to a position.
    pub(crate) fn totals(&self, end: usize) -> impl Iterator<Item = (Period, f64)> {
        let total =
            |values: &[f64]| present(values).reduce(|sum, value| sum + value).unwrap_or(f64::NAN);
        self.whole(end).map(move |(at, values)| (self.series.start + at, total(values)))
    }

    /// From Monday on: a slot of each weekday, and the weekday's mean in each slot of late.
    pub(crate) fn profiles(&self, end: usize) -> Vec<(Period, Vec<f64>)> {
        let weekday_of = |at: usize| self.calendar.start(self.series.start + at).weekday();
        let count = PROFILE_WEEKS * self.calendar.hours().days.count();
        let latest: Vec<_> = self.whole(end).rev().take(count).collect();
        let profile = |weekday: u8| {
            let own: Vec<_> =
                latest.iter().filter(|(at, _)| weekday_of(*at) == weekday % 7).collect();
            let usual = |slot: usize| {
                mean(own.iter().map(|(_, values)| values[slot]).filter(|value| !value.is_nan()))
            };
            Some((self.series.start + own.first()?.0, (0..self.slots).map(usual).collect()))
        };
        (1..=7).filter_map(profile).collect()
    }
}
