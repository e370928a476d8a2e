//! The length of a period, under SAS's names.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{DAY, Stamp, Weekdays, stamp::EPOCH_WEEKDAY};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Interval {
    /// 1, 3, 6 or 12 months. One period starts in month `first`, from 0 for January.
    Months { count: u8, first: u8 },
    /// 1, 2 or 4 weeks. One period starts `first` days after Sunday 1969-12-28.
    Weeks { count: u8, first: u8 },
    /// Each open day.
    Days(Weekdays),
    /// A number of minutes that divides a day.
    Minutes(u16),
    /// Periods that have numbers and no dates.
    Numbered,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "\"{0}\" is not an interval. Use YEAR, SEMIYEAR, QTR, MONTH, WEEK (WEEK.2 starts on Monday), \
     WEEKDAY, DAY, HOUR, or minutes that divide a day, such as MINUTE30."
)]
pub struct UnknownInterval(String);

impl Interval {
    pub const YEAR: Self = Self::Months { count: 12, first: 0 };
    pub const SEMIYEAR: Self = Self::Months { count: 6, first: 0 };
    pub const QTR: Self = Self::Months { count: 3, first: 0 };
    pub const MONTH: Self = Self::Months { count: 1, first: 0 };
    pub const ISO_WEEK: Self = Self::Weeks { count: 1, first: 1 };
    pub const WEEKDAY: Self = Self::Days(Weekdays::MONDAY_TO_FRIDAY);
    pub const DAY: Self = Self::Days(Weekdays::ALL);
    pub const HOUR: Self = Self::Minutes(60);

    /// Periods of `count` weeks, one of which starts on the day of `start`.
    pub fn weeks_from(start: Stamp, count: u8) -> Self {
        Self::Weeks {
            count,
            first: (start.day() + EPOCH_WEEKDAY).rem_euclid(7 * i64::from(count)) as u8,
        }
    }

    /// Slots of this many minutes, if they tile a day.
    pub fn minutes(count: i64) -> Option<Self> {
        ((1..1440).contains(&count) && 1440 % count == 0).then_some(Self::Minutes(count as u16))
    }

    /// The usual length of a period.
    pub fn seconds(self) -> i64 {
        match self {
            Self::Months { count, .. } => i64::from(count) * 2_629_746,
            Self::Weeks { count, .. } => i64::from(count) * 7 * DAY,
            Self::Days(_) | Self::Numbered => DAY,
            Self::Minutes(count) => i64::from(count) * 60,
        }
    }

    /// What people call one period.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Months { count: 12, .. } => "year",
            Self::Months { count: 6, .. } => "half-year",
            Self::Months { count: 3, .. } => "quarter",
            Self::Months { .. } => "month",
            Self::Weeks { count: 1, .. } => "week",
            Self::Weeks { count: 2, .. } => "fortnight",
            Self::DAY => "day",
            Self::Days(_) => "working day",
            Self::HOUR => "hour",
            Self::Minutes(30) => "half hour",
            Self::Minutes(1) => "minute",
            Self::Weeks { .. } | Self::Minutes(_) | Self::Numbered => "period",
        }
    }

    /// As "12 months".
    pub fn periods(self, count: usize) -> String {
        crate::words::count(count, self.unit())
    }

    fn parse(name: &str) -> Option<Self> {
        let (name, shift) = match name.split_once('.') {
            Some((name, shift)) => (name, shift.parse::<u8>().ok()?.checked_sub(1)?),
            None => (name, 0),
        };
        let (word, rest) =
            name.split_at(name.find(|c: char| c.is_ascii_digit()).unwrap_or(name.len()));
        let months = |count| (shift < count).then_some(Self::Months { count, first: shift });
        let multiple =
            || if rest.is_empty() { Some(1) } else { rest.parse::<u16>().ok().map(i64::from) };
        match (word, rest, shift) {
            ("YEAR", "", _) => months(12),
            ("SEMIYEAR", "", _) => months(6),
            ("QTR" | "QUARTER", "", _) => months(3),
            ("MONTH", "", _) => months(1),
            ("WEEK", "" | "2" | "4", _) => {
                let count = multiple()? as u8;
                (shift < 7 * count).then_some(Self::Weeks { count, first: shift })
            }
            ("WEEKDAY", "", 0) => Some(Self::WEEKDAY),
            ("WEEKDAY", _, 0) => {
                let closed = rest.strip_suffix('W')?.as_bytes();
                let open = Weekdays::from_fn(|day| !closed.contains(&(b'1' + day)))?;
                closed.iter().all(|day| (b'1'..=b'7').contains(day)).then_some(Self::Days(open))
            }
            ("DAY", "", 0) => Some(Self::DAY),
            ("HOUR", _, 0) => Self::minutes(multiple()? * 60),
            ("MINUTE", _, 0) => Self::minutes(multiple()?),
            ("OBS", "", 0) => Some(Self::Numbered),
            _ => None,
        }
    }
}

impl FromStr for Interval {
    type Err = UnknownInterval;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let name = text.trim().to_ascii_uppercase();
        // SAS puts DT before an interval when the time column holds clock times.
        Self::parse(name.strip_prefix("DT").unwrap_or(&name))
            .ok_or_else(|| UnknownInterval(text.into()))
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut shifted = |name: &str, first: u8| match first {
            0 => f.write_str(name),
            _ => write!(f, "{name}.{}", first + 1),
        };
        match *self {
            Self::Months { count: 12, first } => shifted("YEAR", first),
            Self::Months { count: 6, first } => shifted("SEMIYEAR", first),
            Self::Months { count: 3, first } => shifted("QTR", first),
            Self::Months { .. } => f.write_str("MONTH"),
            Self::Weeks { count: 1, first } => shifted("WEEK", first),
            Self::Weeks { count, first } => shifted(&format!("WEEK{count}"), first),
            Self::DAY => f.write_str("DAY"),
            Self::WEEKDAY => f.write_str("WEEKDAY"),
            Self::Days(open) => {
                let closed = (0..7).filter(|&day| !open.contains(day));
                write!(
                    f,
                    "WEEKDAY{}W",
                    closed.map(|day| char::from(b'1' + day)).collect::<String>()
                )
            }
            Self::HOUR => f.write_str("HOUR"),
            Self::Minutes(1) => f.write_str("MINUTE"),
            Self::Minutes(count) if count % 60 == 0 => write!(f, "HOUR{}", count / 60),
            Self::Minutes(count) => write!(f, "MINUTE{count}"),
            Self::Numbered => f.write_str("OBS"),
        }
    }
}
