//! Numbers the periods of an interval consecutively, leaving out closed times.

use serde::{Deserialize, Serialize};

use crate::{
    DAY, Interval, Period, Periods, Span, Stamp, Weekdays, span::MINUTE, stamp::EPOCH_WEEKDAY,
    words::count,
};

/// When the slots of an interval finer than a day exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpeningHours {
    pub days: Weekdays,
    /// Seconds from midnight to the day's first slot.
    pub opens: i64,
    /// Slots in a day. They may run past midnight.
    pub slots: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Calendar {
    pub interval: Interval,
    hours: Option<OpeningHours>,
    is_dated_by_end: bool,
}

impl From<Interval> for Calendar {
    fn from(interval: Interval) -> Self {
        Self { interval, hours: None, is_dated_by_end: false }
    }
}

impl Calendar {
    pub fn with_hours(interval: Interval, hours: OpeningHours) -> Self {
        Self { interval, hours: Some(hours), is_dated_by_end: false }
    }

    /// Its weeks go by their last day, as in a file of "week ending" dates.
    pub fn dated_by_end(self) -> Self {
        Self { is_dated_by_end: matches!(self.interval, Interval::Weeks { .. }), ..self }
    }

    pub fn is_dated_by_end(&self) -> bool {
        self.is_dated_by_end
    }

    /// The time that a period goes by.
    fn date(&self, period: Period) -> Stamp {
        if self.is_dated_by_end { Stamp(self.end(period).0 - DAY) } else { self.start(period) }
    }

    /// The open days and their slots. An interval of a day or more has one slot.
    pub fn hours(&self) -> OpeningHours {
        let (days, slots) = match self.interval {
            Interval::Days(days) => (days, 1),
            Interval::Minutes(count) => (Weekdays::ALL, 1440 / usize::from(count)),
            _ => (Weekdays::ALL, 1),
        };
        self.hours.unwrap_or(OpeningHours { days, opens: 0, slots })
    }

    /// The period that holds a time. A closed time belongs to the period before it.
    pub fn period(&self, stamp: Stamp) -> Period {
        Period(match self.interval {
            Interval::Months { count, first } => {
                (stamp.month() - i64::from(first)).div_euclid(count.into())
            }
            Interval::Weeks { count, first } => {
                (stamp.day() + EPOCH_WEEKDAY - i64::from(first)).div_euclid(7 * i64::from(count))
            }
            Interval::Numbered => stamp.day(),
            Interval::Days(_) | Interval::Minutes(_) => {
                let OpeningHours { days, opens, slots } = self.hours();
                let since_opening = Stamp(stamp.0 - opens);
                let last_slot = slots as i64 - 1;
                let slot = if days.contains(since_opening.weekday()) {
                    last_slot.min(since_opening.time() / self.interval.seconds())
                } else {
                    last_slot
                };
                days.number(since_opening.day()) * slots as i64 + slot
            }
        })
    }

    /// When a period starts.
    pub fn start(&self, Period(period): Period) -> Stamp {
        match self.interval {
            Interval::Months { count, first } => {
                Stamp::from_month(period * i64::from(count) + i64::from(first))
            }
            Interval::Weeks { count, first } => {
                Stamp::from_day(period * 7 * i64::from(count) + i64::from(first) - EPOCH_WEEKDAY)
            }
            Interval::Numbered => Stamp::from_day(period),
            Interval::Days(_) | Interval::Minutes(_) => {
                let OpeningHours { days, opens, slots } = self.hours();
                let day = period.div_euclid(slots as i64);
                let slot = period.rem_euclid(slots as i64);
                Stamp(days.day(day) * DAY + opens + slot * self.interval.seconds())
            }
        }
    }

    /// When a period is over. Closed times may follow before the next one starts.
    fn end(&self, period: Period) -> Stamp {
        match self.week() {
            Some(_) => Stamp(self.start(period).0 + self.interval.seconds()),
            None => self.start(period + 1),
        }
    }

    /// The periods that overlap a span of time.
    pub fn touched_by(&self, span: Span) -> Periods {
        let first = self.period(span.first);
        let is_over = self.week().is_some() && self.end(first) <= span.first;
        Periods::inclusive(first + usize::from(is_over), self.period(span.last))
    }

    /// The periods that lie wholly in a span of time. The moment at which one starts names it.
    pub fn covered_by(&self, span: Span) -> Periods {
        let Periods { start, end } = self.touched_by(span);
        let starts_late = self.start(start) < span.first;
        let ends_early = span.first < span.last && span.last.0 + MINUTE < self.end(end - 1).0;
        Periods { start: start + usize::from(starts_late), end: end - usize::from(ends_early) }
    }

    /// The periods in the shortest natural cycle: a year, a week or a day.
    pub fn season(&self) -> usize {
        match self.interval {
            Interval::Months { count, .. } => 12 / usize::from(count),
            Interval::Weeks { count, .. } => 52 / usize::from(count),
            Interval::Days(days) => days.count(),
            Interval::Minutes(_) => self.hours().slots,
            Interval::Numbered => 1,
        }
    }

    /// The calendar of its open days.
    pub fn days(&self) -> Self {
        Interval::Days(self.hours().days).into()
    }

    /// The day that a slot lies in, as a period of [`Self::days`].
    pub fn day_of(&self, slot: Period) -> Period {
        Period(slot.0.div_euclid(self.hours().slots as i64))
    }

    /// The periods in a week, for intervals of a day or finer.
    pub fn week(&self) -> Option<usize> {
        let hours = self.hours();
        matches!(self.interval, Interval::Days(_) | Interval::Minutes(_))
            .then(|| hours.days.count() * hours.slots)
    }

    /// About how many periods a year has, for the same intervals.
    pub fn year(&self) -> Option<usize> {
        self.week().map(|week| week * 365 / 7)
    }

    /// As "12 months". Slots that make up whole weeks or days are given as those.
    pub fn duration(&self, periods: usize) -> String {
        let day = self.hours().slots;
        match self.week() {
            Some(week) if day > 1 && periods.is_multiple_of(week) => count(periods / week, "week"),
            _ if day > 1 && periods.is_multiple_of(day) => {
                self.days().interval.periods(periods / day)
            }
            _ => self.interval.periods(periods),
        }
    }

    /// What people call a period of a cycle of `season`, counted from period 0.
    pub fn season_name(&self, slot: usize, season: usize) -> String {
        let start = self.start(Period(slot as i64));
        match self.interval {
            Interval::Months { .. } if season == self.season() => start.format("%b"),
            Interval::Days(_) if season == self.season() => start.format("%a"),
            Interval::Minutes(_) if season == self.season() => start.format("%H:%M"),
            _ => format!("{} {}", self.interval.unit(), slot + 1),
        }
    }

    /// A period's date in ISO 8601, with the time if the interval is finer than a day.
    pub fn label(&self, period: Period) -> String {
        match self.interval {
            Interval::Minutes(_) => {
                format!("{}T{}", self.day_label(period), self.start(period).iso_time())
            }
            _ => self.day_label(period),
        }
    }

    /// As people name a period: "Dec 2017", "Q3 2020" or "4 Jul 2024".
    pub fn in_words(&self, period: Period) -> String {
        let pattern = match self.interval {
            Interval::Numbered => return format!("period {}", period.0),
            Interval::YEAR => "%Y",
            Interval::QTR => "Q%q %Y",
            Interval::Months { .. } => "%b %Y",
            Interval::Weeks { .. } | Interval::Days(_) => "%-d %b %Y",
            Interval::Minutes(_) => "%-d %b %Y %H:%M",
        };
        self.date(period).format(pattern)
    }

    /// The day that a period goes by, or its number if it has no date.
    pub fn day_label(&self, period: Period) -> String {
        match self.interval {
            Interval::Numbered => period.0.to_string(),
            _ => self.date(period).iso_date(),
        }
    }

    pub fn labels(&self, periods: Periods) -> Vec<String> {
        periods.iter().map(|period| self.label(period)).collect()
    }
}
