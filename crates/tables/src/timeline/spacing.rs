//! The calendar that a file's dates keep to.

use lookback_series::{Calendar, DAY, Interval, OpeningHours, Period, Stamp, Weekdays};

use crate::cells::date::Grain;

/// Series with rows in fewer of their periods than this are not regular at that interval.
pub(crate) const REGULAR_COVERAGE: f64 = 0.7;

/// Distinct times, in order.
pub(crate) struct Spacing(Vec<Stamp>);

impl Spacing {
    pub(crate) fn new(stamps: impl Iterator<Item = Stamp>) -> Self {
        let mut stamps: Vec<Stamp> = stamps.collect();
        stamps.sort_unstable();
        stamps.dedup();
        Self(stamps)
    }

    pub(crate) fn stamps(&self) -> &[Stamp] {
        &self.0
    }

    /// The share of the periods between the first and the last time that have one.
    pub(crate) fn evenness(stamps: impl Iterator<Item = Stamp>) -> f64 {
        let spacing = Self::new(stamps);
        spacing.coverage(spacing.natural(Grain::Day))
    }

    pub(crate) fn coverage(&self, calendar: Calendar) -> f64 {
        let periods = self.periods(calendar);
        periods.last().map_or(0.0, |last| periods.len() as f64 / (*last - periods[0] + 1) as f64)
    }

    /// The distinct periods, in order.
    pub(crate) fn periods(&self, calendar: Calendar) -> Vec<Period> {
        let mut periods: Vec<Period> = self.0.iter().map(|&stamp| calendar.period(stamp)).collect();
        periods.dedup();
        periods
    }

    /// The coarsest calendar that tells the times apart. Clock times on no grid give days.
    pub(crate) fn natural(&self, grain: Grain) -> Calendar {
        let interval = match grain {
            Grain::Numbered => Interval::Numbered,
            Grain::Year => Interval::YEAR,
            Grain::Half => Interval::SEMIYEAR,
            Grain::Quarter => Interval::QTR,
            Grain::Week => Interval::ISO_WEEK,
            Grain::Month => self.months().unwrap_or(Interval::MONTH),
            Grain::Day => self
                .slots()
                .or_else(|| self.weeks())
                .or_else(|| self.months())
                .unwrap_or_else(|| Interval::Days(self.open_days(0))),
        };
        self.calendar(interval)
    }

    /// The calendar of an interval, closed at the hours and on the days when the file never has a row.
    pub(crate) fn calendar(&self, interval: Interval) -> Calendar {
        let (Interval::Minutes(_), Some(first), Some(last)) =
            (interval, self.0.first(), self.0.last())
        else {
            return interval.into();
        };
        let step = interval.seconds();
        let offset = if self.0.iter().all(|stamp| (stamp.0 - first.0) % step == 0) {
            first.time() % step
        } else {
            0
        };
        let mut is_open = vec![last.0 - first.0 < DAY; (DAY / step) as usize];
        self.0
            .iter()
            .for_each(|stamp| is_open[(Stamp(stamp.0 - offset).time() / step) as usize] = true);
        // The night is the longest run of slots without a row.
        let count = is_open.len();
        let closed_before = |slot: usize| {
            (1..count).take_while(|back| !is_open[(slot + count - back) % count]).count()
        };
        let opening = (0..count)
            .rev()
            .filter(|&slot| is_open[slot])
            .max_by_key(|&slot| closed_before(slot))
            .unwrap_or(0);
        let (mut opening, mut slots) = (opening, count - closed_before(opening));
        // A stray call late at night must not date the whole of the next day.
        let is_late = |stamp: &&Stamp| Stamp(stamp.0 - offset).time() >= opening as i64 * step;
        if opening + slots > count && self.0.iter().filter(is_late).count() * 50 < self.0.len() {
            opening = is_open.iter().position(|&is_open| is_open).unwrap_or(0);
            slots = count - closed_before(0) - opening;
        }
        let opens = offset + opening as i64 * step;
        Calendar::with_hours(interval, OpeningHours { days: self.open_days(opens), opens, slots })
    }

    /// A day of the week is closed if it came round at least twice and never has a row.
    fn open_days(&self, opens: i64) -> Weekdays {
        let mut is_open = [false; 7];
        self.0
            .iter()
            .for_each(|stamp| is_open[usize::from(Stamp(stamp.0 - opens).weekday())] = true);
        let days = self.0.last().map_or(0, |last| last.day() - self.0[0].day());
        let seen = Weekdays::from_fn(|day| is_open[usize::from(day)]);
        seen.filter(|&seen| days >= 14 || (days >= 7 && seen == Weekdays::MONDAY_TO_FRIDAY))
            .unwrap_or(Weekdays::ALL)
    }

    /// Whether the dates are those of months of four and five weeks, which stray from the calendar's.
    pub(crate) fn is_retail_calendar(&self, natural: Calendar) -> bool {
        let fits_months =
            natural.interval == Interval::MONTH && self.periods(natural).len() == self.0.len();
        self.has_months_of_weeks() && !fits_months
    }

    /// Whether all dates end their months but the last, which is the day of the export.
    pub(crate) fn stops_mid_month(&self) -> bool {
        self.0.split_last().is_some_and(|(last, before)| {
            before.len() > 2
                && before.iter().all(|stamp| stamp.is_month_end())
                && last.date().2 <= 25
        })
    }

    fn has_months_of_weeks(&self) -> bool {
        let weeks = |count: i64| self.gaps().filter(|&gap| gap == count * 7 * DAY).count();
        weeks(5) > 1 && weeks(4) > weeks(5) && weeks(4) + weeks(5) + weeks(6) + 1 == self.0.len()
    }

    fn gaps(&self) -> impl Iterator<Item = i64> + Clone {
        self.0.windows(2).map(|pair| pair[1].0 - pair[0].0)
    }

    pub(crate) fn usual_gap(&self) -> Option<i64> {
        let mut gaps: Vec<i64> = self.gaps().collect();
        let middle = gaps.len().checked_sub(1)? / 2;
        Some(*gaps.select_nth_unstable(middle).1)
    }

    /// Most of the gaps are one slot, give or take the seconds that a logger is late.
    fn slots(&self) -> Option<Interval> {
        let interval = Interval::minutes((self.usual_gap()? + 30) / 60)?;
        let slack = (interval.seconds() / 50).min(29);
        let even =
            self.gaps().filter(|gap| (gap + slack) % interval.seconds() <= 2 * slack).count();
        (even * 10 >= (self.0.len() - 1) * 8).then_some(interval)
    }

    /// Nearly all dates fall on one day of the week; a holiday may move a few.
    fn weeks(&self) -> Option<Interval> {
        let days = (self.usual_gap()? + DAY / 2) / DAY;
        let on = |weekday: u8| self.0.iter().filter(move |stamp| stamp.weekday() == weekday);
        let weekday = (0..7).max_by_key(|&weekday| on(weekday).count())?;
        let start = *on(weekday).next()?;
        let is_weekly = days >= 7
            && !self.has_months_of_weeks()
            && on(weekday).count() * 10 >= self.0.len() * 8
            && (days < 28 || self.0.len() > 3);
        let keeps_to = |&count: &u8| {
            on(weekday).all(|stamp| (stamp.day() - start.day()) % (7 * i64::from(count)) == 0)
        };
        is_weekly
            .then(|| Interval::weeks_from(start, [4, 2].into_iter().find(keeps_to).unwrap_or(1)))
    }

    /// The dates are a month or more apart, or are all the first or last of a month.
    fn months(&self) -> Option<Interval> {
        let first = *self.0.first()?;
        let at_edges = self.0.iter().all(|stamp| stamp.date().2 == 1 || stamp.is_month_end());
        let months = self.periods(Interval::MONTH.into());
        let apart = self.usual_gap().is_some_and(|gap| gap >= 26 * DAY)
            && months.len() * 10 >= self.0.len() * 9;
        if !(apart || at_edges && (months.len() > 2 || self.0.len() == 1)) {
            return None;
        }
        let keeps_to = |&count: &i64| {
            months.len() > 1 && months.iter().all(|&month| (month - months[0]) % count == 0)
        };
        let count = [12, 6, 3].into_iter().find(keeps_to).unwrap_or(1);
        // A date late in its month closes a period, and one early in it opens one.
        let opening = first.month() + i64::from(first.date().2 > 24);
        Some(Interval::Months { count: count as u8, first: opening.rem_euclid(count) as u8 })
    }
}
