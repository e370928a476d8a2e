//! Numbers the periods of an interval consecutively, leaving out closed times.

use serde::{Deserialize, Serialize};

use crate::{DAY, Interval, Stamp, Weekdays, stamp::EPOCH_WEEKDAY, words::count};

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
}

impl From<Interval> for Calendar {
    fn from(interval: Interval) -> Self {
        Self { interval, hours: None }
    }
}

impl Calendar {
    pub fn with_hours(interval: Interval, hours: OpeningHours) -> Self {
        Self { interval, hours: Some(hours) }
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
    pub fn period(&self, stamp: Stamp) -> i64 {
        match self.interval {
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
                let slot = match days.contains(since_opening.weekday()) {
                    true => last_slot.min(since_opening.time() / self.interval.seconds()),
                    false => last_slot,
                };
                days.number(since_opening.day()) * slots as i64 + slot
            }
        }
    }

    /// When a period starts.
    pub fn start(&self, period: i64) -> Stamp {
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
                let (day, slot) =
                    (period.div_euclid(slots as i64), period.rem_euclid(slots as i64));
                Stamp(days.day(day) * DAY + opens + slot * self.interval.seconds())
            }
        }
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

    /// The calendar of its open days. Slot `period` lies in day `period / slots` of that.
    pub fn days(&self) -> Self {
        Interval::Days(self.hours().days).into()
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
        let start = self.start(slot as i64);
        match self.interval {
            Interval::Months { .. } if season == self.season() => start.format("%b"),
            Interval::Days(_) if season == self.season() => start.format("%a"),
            Interval::Minutes(_) if season == self.season() => start.format("%H:%M"),
            _ => format!("{} {}", self.interval.unit(), slot + 1),
        }
    }

    /// A period's start in ISO 8601, with the time if the interval is finer than a day.
    pub fn label(&self, period: i64) -> String {
        match self.interval {
            Interval::Minutes(_) => {
                format!("{}T{}", self.day_label(period), self.start(period).iso_time())
            }
            _ => self.day_label(period),
        }
    }

    /// The day on which a period starts, or its number if it has no date.
    pub fn day_label(&self, period: i64) -> String {
        match self.interval {
            Interval::Numbered => period.to_string(),
            _ => self.start(period).iso_date(),
        }
    }

    /// The labels of `count` periods from `first` on.
    pub fn labels(&self, first: i64, count: usize) -> Vec<String> {
        (first..first + count as i64).map(|period| self.label(period)).collect()
    }
}
