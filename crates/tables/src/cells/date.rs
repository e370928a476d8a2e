//! One date, before its column has settled how to read dates that are only numbers.

use lookback_series::{DAY, Span, Stamp};
use serde::{Deserialize, Serialize};

use super::{
    date_scan::{Clock, Digits, Parts},
    narrowed,
    weeks::us_week_start,
};
use crate::DateStyle;

/// Day 0 of Excel's and of SAS's day numbers, in days since 1970.
pub(crate) const EXCEL_EPOCH: i64 = -25_569;
pub(crate) const SAS_EPOCH: i64 = -3_653;

/// How much time a date names, from the finest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Grain {
    Day,
    Week,
    Month,
    Quarter,
    Half,
    Year,
    /// A period's number, with no date.
    Numbered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Date {
    pub stamp: Stamp,
    pub grain: Grain,
    /// Minutes ahead of UTC, if the cell says.
    pub offset: Option<i16>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Written {
    /// Has only one reading.
    Certain(Date),
    /// Day, month and year in some order.
    Three([Digits; 3], Clock),
    /// A month's name between a day and a two-digit year, in some order.
    AroundMonth(Digits, u32, Digits, Clock),
    /// A month and a two-digit year in some order, if its column is known to hold dates.
    Two(Digits, Digits),
    /// A year and a month or a week.
    YearAnd(i32, u32),
    /// A year and a week, which is ISO 8601's unless its column shows otherwise.
    Week(i32, u32),
    /// A plain number: a year, a day number, a period's number, or digits run together.
    Number(f64),
}

/// A date typed on its own, as the time that it names: `2020-06` reaches to the end of June.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TypedDate {
    Certain(Span),
    /// As `01/02/2024`: what it is with the day, the month and the year first.
    Ambiguous([Option<Span>; 3]),
}

impl TypedDate {
    const ORDERS: [DateStyle; 3] =
        [DateStyle::DayFirst, DateStyle::MonthFirst, DateStyle::YearFirst];

    /// With the order of its parts, if it proves one, as `29.03.2024` does.
    pub fn parse(text: &str) -> Option<(Self, Option<DateStyle>)> {
        // In a cell, "A - B" goes by its first date. Here that would lose the rest unsaid.
        if span_start(text).is_some() {
            return None;
        }
        let written = Written::parse(text)
            .filter(|written| !matches!(written, Written::Two(..) | Written::Number(_)))?;
        let readings =
            Self::ORDERS.map(|order| Some(written.read(order)?.span(text.contains(':'))));
        let first = readings.iter().position(Option::is_some)?;
        let span = readings[first]?;
        let mut others = readings[first + 1..].iter().flatten().peekable();
        let proven = others.peek().is_none().then_some(Self::ORDERS[first]);
        let is_certain = others.all(|other| *other == span);
        Some((if is_certain { Self::Certain(span) } else { Self::Ambiguous(readings) }, proven))
    }

    /// Certain, if the `style` of the dates around it settles it.
    pub fn settled(self, style: Option<DateStyle>) -> Self {
        let Self::Ambiguous(readings) = self else { return self };
        let order = Self::ORDERS.iter().position(|&order| Some(order) == style);
        order.and_then(|order| readings[order]).map_or(self, Self::Certain)
    }
}

impl Date {
    /// A date with a clock time names only that moment.
    pub(crate) fn span(self, has_clock: bool) -> Span {
        let Self { stamp, grain, .. } = self;
        let months_on = |months: i64| Stamp::from_month(stamp.month() + months);
        let after = match grain {
            Grain::Day if has_clock || stamp.time() > 0 => Stamp(stamp.0 + 1),
            Grain::Day | Grain::Numbered => Stamp(stamp.0 + DAY),
            Grain::Week => Stamp(stamp.0 + 7 * DAY),
            Grain::Month => months_on(1),
            Grain::Quarter => months_on(3),
            Grain::Half => months_on(6),
            Grain::Year => months_on(12),
        };
        Span::until(stamp, after)
    }
}

/// The cell if it is a time of day, or the start of a span such as `08:00-08:30`.
pub(crate) fn clock_time(cell: &str) -> Option<&str> {
    let is_clock =
        |text| Parts::scan(text).is_some_and(|parts| parts.clock.is_some() && parts.count == 0);
    match cell.split_once(['-', '–']) {
        Some((start, end)) => (is_clock(start) && is_clock(end)).then(|| start.trim()),
        None => is_clock(cell).then_some(cell),
    }
}

/// As `01/24` or `2023-2024`, which are periods only among others like them.
pub(crate) fn could_be_period(cell: &str) -> bool {
    matches!(Written::parse(cell), Some(Written::Two(..)))
}

/// The first year of a span such as `2023/24` or `2023-2024`.
pub(super) fn year_span(cell: &str) -> Option<Date> {
    let parts = Parts::scan(cell)
        .filter(|parts| parts.count == 2 && parts.month.is_none() && parts.counts.is_none())?;
    let [first, second, _] = parts.numbers;
    let year = first.year().filter(|_| first.length == 4 || parts.is_fiscal)?;
    part_of_year(year, Grain::Year, 1)
        .filter(|_| second.year().is_some_and(|next| (next - year) % 100 == 1))
}

/// A month, quarter or week with no year, such as `Jan` or `Q3`.
pub(crate) fn is_part_of_year(cell: &str) -> bool {
    Parts::scan(cell).is_some_and(|parts| match (parts.month, parts.counts) {
        (Some(_), None) => parts.count == 0,
        (None, Some(_)) => parts.count == 1 && parts.numbers[0].value <= 53,
        _ => false,
    })
}

impl Written {
    pub(crate) fn parse(cell: &str) -> Option<Self> {
        if cell.len() > 60 {
            return None;
        }
        if let Some(narrow) = narrowed(cell) {
            return Self::parse(&narrow);
        }
        // In `2021.03`, `03.2021` and SAP's `003.2021` the point stands between year and month.
        let is_year_and_month = matches!(
            (cell.len(), cell.find('.')),
            (7, Some(4)) | (6, Some(1)) | (7, Some(2)) | (8, Some(3))
        );
        if !is_year_and_month
            && cell.bytes().all(|byte| byte.is_ascii_digit() || matches!(byte, b'.' | b','))
            && let Ok(number) = cell.replace(',', ".").parse()
        {
            return Some(Self::Number(number));
        }
        let scan = |text| Parts::scan(text)?.into_written();
        scan(cell).or_else(|| scan(without_span(cell)?))
    }

    /// Whether it is a calendar date under some style.
    pub(crate) fn is_date(self) -> bool {
        let styles = [
            DateStyle::DayFirst,
            DateStyle::MonthFirst,
            DateStyle::YearFirst,
            DateStyle::YearWeek,
            DateStyle::UsWeek,
        ];
        !matches!(self, Self::Two(..))
            && styles
                .iter()
                .any(|&style| self.read(style).is_some_and(|date| date.grain != Grain::Numbered))
    }

    /// Its year and number, if it is taken for a week.
    pub(super) fn as_week(self) -> Option<(i32, u32)> {
        match self {
            Self::Week(year, week) | Self::YearAnd(year, week) => Some((year, week)),
            Self::Number(number @ 160_000.0..220_100.0) if number.fract() == 0.0 => {
                Some((number as i32 / 100, number as u32 % 100))
            }
            _ => None,
        }
    }

    pub(crate) fn read(self, style: DateStyle) -> Option<Date> {
        use DateStyle::{DayFirst, MonthFirst, UsWeek, YearFirst, YearWeek};
        match (self, style) {
            (Self::Certain(date), _) => Some(date),
            // It goes by its Sunday, since the grain of weeks starts them on Monday.
            (_, UsWeek) => {
                let (year, week) = self.as_week()?;
                Some(Date { stamp: us_week_start(year, week)?, grain: Grain::Day, offset: None })
            }
            (Self::Week(year, week), _) => part_of_year(year, Grain::Week, week),
            (Self::Three([d, m, y], clock), DayFirst)
            | (Self::Three([m, d, y], clock), MonthFirst)
            | (Self::Three([y, m, d], clock), YearFirst) => day(y.year()?, m.value, d.value, clock),
            (Self::AroundMonth(d, month, y, clock), DayFirst)
            | (Self::AroundMonth(y, month, d, clock), YearFirst) => {
                day(y.year()?, month, d.value, clock)
            }
            (Self::Two(month, year), MonthFirst) | (Self::Two(year, month), YearFirst) => {
                part_of_year(year.year()?, Grain::Month, month.value)
            }
            (Self::YearAnd(year, week), YearWeek) => part_of_year(year, Grain::Week, week),
            (Self::YearAnd(year, month), DayFirst | MonthFirst | YearFirst) => {
                part_of_year(year, Grain::Month, month)
            }
            (Self::Number(number), _) => from_number(number, style),
            _ => None,
        }
    }
}

/// The date that a span goes by: the first of "A - B", or the one after "week ending".
fn without_span(cell: &str) -> Option<&str> {
    const LEADS: [&str; 14] = [
        "w/e",
        "w.e",
        "w/c",
        "we ",
        "wc ",
        "week ending",
        "week ended",
        "week end",
        "wk ending",
        "week to",
        "week of",
        "week commencing",
        "week starting",
        "week beginning",
    ];
    let after_lead = |lead: &str| {
        cell.split_at_checked(lead.len()).filter(|(start, _)| start.eq_ignore_ascii_case(lead))
    };
    LEADS.into_iter().find_map(after_lead).map(|(_, date)| date).or_else(|| span_start(cell))
}

/// The A of "A - B".
fn span_start(cell: &str) -> Option<&str> {
    let (start, end) =
        [" - ", " – ", " to ", " bis "].into_iter().find_map(|dash| cell.split_once(dash))?;
    Parts::scan(end).map(|_| start)
}

fn from_number(number: f64, style: DateStyle) -> Option<Date> {
    let instant = |seconds: f64| {
        Some(Date { stamp: Stamp(seconds.round() as i64), grain: Grain::Day, offset: None })
    };
    let whole = (number.fract() == 0.0).then_some(number as u64);
    let digits = |from: u32, count: u32| {
        whole.map(|whole| (whole / 10_u64.pow(from) % 10_u64.pow(count)) as u32)
    };
    let year = |from: u32| {
        digits(from, 4).filter(|year| (1600..=2200).contains(year)).map(|year| year as i32)
    };
    match (style, number) {
        (DateStyle::Excel, 1.0..3e6) => instant((number + EXCEL_EPOCH as f64) * DAY as f64),
        (DateStyle::Sas, ..3e6) => instant((whole? as i64 + SAS_EPOCH) as f64 * DAY as f64),
        (DateStyle::Sas, ..8e9) => instant(number + (SAS_EPOCH * DAY) as f64),
        (DateStyle::Numbered, ..1e8) => Some(numbered(whole? as u32)),
        (DateStyle::YearFirst, 1e3..1e4) => part_of_year(year(0)?, Grain::Year, 1),
        (DateStyle::YearFirst, 1e5..1e6) => part_of_year(year(2)?, Grain::Month, digits(0, 2)?),
        (DateStyle::YearWeek, 1e5..1e6) => part_of_year(year(2)?, Grain::Week, digits(0, 2)?),
        (DateStyle::YearFirst, 1e7..1e8) => {
            day(year(4)?, digits(2, 2)?, digits(0, 2)?, Clock::default())
        }
        (DateStyle::DayFirst, 1e6..1e8) => {
            day(year(0)?, digits(4, 2)?, digits(6, 2)?, Clock::default())
        }
        (DateStyle::MonthFirst, 1e6..1e8) => {
            day(year(0)?, digits(6, 2)?, digits(4, 2)?, Clock::default())
        }
        // As Unix time, `yyyymmddhhmm` would be milliseconds in 1976.
        (DateStyle::YearFirst, 1.99e11..2.1e11) => {
            day(year(8)?, digits(6, 2)?, digits(4, 2)?, Clock::compact(digits(0, 4)? * 100)?)
        }
        (DateStyle::YearFirst, 1e13..1e14) => {
            day(year(10)?, digits(8, 2)?, digits(6, 2)?, Clock::compact(digits(0, 6)?)?)
        }
        // Unix time, in seconds or milliseconds.
        (DateStyle::YearFirst, 1e8..4e9) => instant(number),
        (DateStyle::YearFirst, 1e11..4e12) => instant(number / 1000.0),
        _ => None,
    }
}

fn numbered(period: u32) -> Date {
    Date { stamp: Stamp::from_day(period.into()), grain: Grain::Numbered, offset: None }
}

fn day(year: i32, month: u32, day: u32, clock: Clock) -> Option<Date> {
    let stamp = Stamp(Stamp::from_date(year, month, day)?.0 + clock.seconds);
    Some(Date { stamp, grain: Grain::Day, offset: clock.offset })
}

/// The start of a year's month, quarter, half or ISO week.
fn part_of_year(year: i32, grain: Grain, number: u32) -> Option<Date> {
    let months =
        |each: u32| Stamp::from_date(year, number.checked_sub(1)?.checked_mul(each)? + 1, 1);
    let stamp = match grain {
        Grain::Week => Stamp::from_iso_week(year, number),
        Grain::Quarter => months(3),
        Grain::Half => months(6),
        _ => months(1),
    };
    Some(Date { stamp: stamp?, grain, offset: None })
}

impl Parts {
    fn into_written(self) -> Option<Written> {
        let clock = self.clock.unwrap_or_default();
        let is_year = |digits: Digits| digits.length == 4;
        let certain = match (&self.numbers[..self.count], self.month, self.counts) {
            (&[y, m, d], None, None) if is_year(y) => day(y.year()?, m.value, d.value, clock),
            (&[a, b, c], None, None) => return Some(Written::Three([a, b, c], clock)),
            (&[y, n] | &[n, y], None, None)
                if is_year(y)
                    && (n.length <= 2
                        || n.length == 3 && n.value <= 12 && self.numbers[0] == n) =>
            {
                return Some(Written::YearAnd(y.year()?, n.value));
            }
            (&[a, b], None, None) if self.clock.is_none() => return Some(Written::Two(a, b)),
            (&[y], None, None) if (is_year(y) || self.is_fiscal) && self.clock.is_none() => {
                part_of_year(y.year()?, Grain::Year, 1)
            }
            (&[y, d] | &[d, y], Some(month), None) if is_year(y) => {
                day(y.year()?, month, d.value, clock)
            }
            (&[a, b], Some(month), None) => return Some(Written::AroundMonth(a, month, b, clock)),
            (&[y], Some(month), None) => part_of_year(y.year()?, Grain::Month, month),
            (&[y, week, weekday], None, Some((Grain::Week, 1)))
                if (1..=7).contains(&weekday.value) =>
            {
                let monday = Stamp::from_iso_week(y.year()?, week.value)?;
                Some(Date {
                    stamp: Stamp::from_day(monday.day() + i64::from(weekday.value) - 1),
                    grain: Grain::Day,
                    offset: None,
                })
            }
            (&[a, b], None, Some((grain, before))) => {
                // The number comes first in `Q1 21`, `1Q21` and `1. Q 2021`.
                let year_first = is_year(a) || (before == 1 && a.length == 2 && !is_year(b));
                let (year, number) = if year_first { (a, b) } else { (b, a) };
                if grain == Grain::Week {
                    return Some(Written::Week(year.year()?, number.value));
                }
                part_of_year(year.year()?, grain, number.value)
            }
            (&[period], None, Some((_, 0))) => Some(numbered(period.value)),
            _ => None,
        };
        certain.map(Written::Certain)
    }
}
