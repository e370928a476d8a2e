//! A date and clock time, with no time zone.

use chrono::{Datelike, NaiveDate, NaiveTime, TimeDelta, Weekday};
use serde::{Deserialize, Serialize};

/// Seconds in a day.
pub const DAY: i64 = 86_400;

pub const DAYS_IN_A_YEAR: f64 = 365.2425;

/// 1970-01-01 was a Thursday, four days after the Sunday that weeks are counted from.
pub(crate) const EPOCH_WEEKDAY: i64 = 4;

/// Seconds since 1970-01-01 00:00 on the user's own wall clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Stamp(pub i64);

impl Stamp {
    /// Midnight of a date, if there is such a date.
    pub fn from_date(year: i32, month: u32, day: u32) -> Option<Self> {
        NaiveDate::from_ymd_opt(year, month, day).map(Self::from_naive)
    }

    /// The Monday of an ISO 8601 week, if the year has that week.
    pub fn from_iso_week(year: i32, week: u32) -> Option<Self> {
        NaiveDate::from_isoywd_opt(year, week, Weekday::Mon).map(Self::from_naive)
    }

    /// Midnight of a day counted from 1970-01-01.
    pub const fn from_day(day: i64) -> Self {
        Self(day * DAY)
    }

    /// The first day of a month counted from January of year 0.
    pub fn from_month(month: i64) -> Self {
        let year = month.div_euclid(12).clamp(-200_000, 200_000) as i32;
        Self::from_date(year, month.rem_euclid(12) as u32 + 1, 1).unwrap_or(Self(0))
    }

    fn from_naive(date: NaiveDate) -> Self {
        Self::from_day(date.to_epoch_days().into())
    }

    fn naive(self) -> NaiveDate {
        let day = i32::try_from(self.day()).ok();
        day.and_then(NaiveDate::from_epoch_days).unwrap_or(NaiveDate::MAX)
    }

    /// Days since 1970-01-01.
    pub const fn day(self) -> i64 {
        self.0.div_euclid(DAY)
    }

    /// Months since January of year 0.
    pub fn month(self) -> i64 {
        let date = self.naive();
        i64::from(date.year()) * 12 + i64::from(date.month0())
    }

    /// Year, month and day of the month.
    pub fn date(self) -> (i32, u32, u32) {
        let date = self.naive();
        (date.year(), date.month(), date.day())
    }

    /// Seconds since midnight.
    pub const fn time(self) -> i64 {
        self.0.rem_euclid(DAY)
    }

    /// The day of the week, from 0 for Sunday.
    pub const fn weekday(self) -> u8 {
        (self.day() + EPOCH_WEEKDAY).rem_euclid(7) as u8
    }

    pub const fn is_weekend(self) -> bool {
        matches!(self.weekday(), 0 | 6)
    }

    pub fn is_month_end(self) -> bool {
        Self(self.0 + DAY).date().2 == 1
    }

    /// As `2024-01-31`.
    pub fn iso_date(self) -> String {
        let (year, month, day) = self.date();
        format!("{year:04}-{month:02}-{day:02}")
    }

    /// As `31 January 2024`, which no reader can take two ways.
    pub fn in_words(self) -> String {
        self.format("%-d %B %Y")
    }

    /// By a valid `strftime` pattern.
    pub fn format(self, pattern: &str) -> String {
        (self.naive().and_time(NaiveTime::MIN) + TimeDelta::seconds(self.time()))
            .format(pattern)
            .to_string()
    }

    /// As `09:30:00`.
    pub fn iso_time(self) -> String {
        let time = self.time();
        format!("{:02}:{:02}:{:02}", time / 3600, time / 60 % 60, time % 60)
    }
}
