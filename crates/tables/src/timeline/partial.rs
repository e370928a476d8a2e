//! Tells from a file's dates whether they cover its first and its last period after a roll-up.

use foldhash::HashSet;
use lookback_series::{Calendar, Period, Periods, Stamp, summary::quantile};

use super::spacing::Spacing;
use crate::End;

pub(super) struct Coverage {
    /// The calendar of the file's own dates, and those of its periods that have a row.
    natural: Calendar,
    filled: Vec<Period>,
    days: HashSet<i64>,
    /// So many periods in a row are absent now and then.
    usual_gap: usize,
}

impl Coverage {
    pub(super) fn new(spacing: &Spacing, natural: Calendar) -> Self {
        let filled = spacing.periods(natural);
        let mut gaps: Vec<f64> =
            filled.windows(2).map(|pair| (pair[1] - pair[0] - 1) as f64).collect();
        let usual_gap = quantile(&mut gaps, 0.99).max(0.0) as usize;
        let days = spacing.stamps().iter().map(|stamp| stamp.day()).collect();
        Self { natural, filled, days, usual_gap }
    }

    /// Whether the file misses more of a longer period than its usual gaps and closures explain.
    pub(super) fn is_partial(&self, end: End, calendar: Calendar, period: Period) -> bool {
        let first_in =
            |period: Period| self.natural.period(Stamp(calendar.start(period).0 - 1)) + 1;
        let whole = Periods { start: first_in(period), end: first_in(period + 1) };
        let missed = match end {
            End::First => Periods { end: self.filled[0].max(whole.start), ..whole },
            End::Last => {
                Periods { start: whole.end.min(self.filled[self.filled.len() - 1] + 1), ..whole }
            }
        };
        let unexplained = missed.iter().filter(|&period| !self.is_closed(period)).count();
        unexplained > self.usual_gap.min(whole.len() / 2)
    }

    /// Whether its date has no row in any year of the file. With no other year to tell, only
    /// the turn of the year is taken as closed.
    fn is_closed(&self, period: Period) -> bool {
        let stamp = self.natural.start(period);
        if self.natural.week().is_none() || self.days.contains(&stamp.day()) {
            return false;
        }
        let [first, last] =
            [0, self.filled.len() - 1].map(|at| self.natural.start(self.filled[at]));
        let (_, month, day) = stamp.date();
        let same_dates =
            (first.date().0..=last.date().0).filter_map(|year| Stamp::from_date(year, month, day));
        let is_open_day = |date: &Stamp| self.natural.hours().days.contains(date.weekday());
        let mut others =
            same_dates.filter(|date| (first..=last).contains(date)).filter(is_open_day).peekable();
        // Where most days have no row, one that has none in another year says nothing.
        let is_dense = 2 * self.days.len() as i64 > last.day() - first.day();
        if others.peek().is_some() && is_dense {
            others.all(|date| !self.days.contains(&date.day()))
        } else {
            matches!((month, day), (1, 1) | (12, 31))
        }
    }
}
