//! Finds the pattern that gives a file's own dates back.

use lookback_series::{Calendar, DAY, Interval, Period, Periods, Stamp};

use crate::{
    DateStyle,
    cells::{
        date::{EXCEL_EPOCH, SAS_EPOCH},
        weeks::us_week,
    },
};

/// How many periods from each end of the file are tried against the samples.
const PERIODS_TRIED: usize = 400;

/// As for `strftime`, with `excel` and `sas` for their day numbers. Day comes before month here.
const OTHER_DAYS: [&str; 12] = [
    "%Y%m%d",
    "%y%m%d",
    "%d%m%Y",
    "%d%m%y",
    "%b %-d, %Y",
    "%b %d, %Y",
    "%B %-d, %Y",
    "%B %d, %Y",
    "%-d. %B %Y",
    "%Y年%-m月%-d日",
    "excel",
    "sas",
];
const TIMES: [&str; 11] = [
    "",
    " %H:%M",
    " %H:%M:%S",
    "T%H:%M",
    "T%H:%M:%S",
    "T%H:%M:%SZ",
    ":%H:%M:%S",
    " %-H:%M",
    " %-H:%M:%S",
    " %-I:%M %p",
    " %-I:%M:%S %p",
];
const LONGER: [&str; 42] = [
    "%Y-%m",
    "%Y/%m",
    "%Y.%m",
    "%Y%m",
    "%Y-%-m",
    "%Y/%-m",
    "%m/%Y",
    "%-m/%Y",
    "%m.%Y",
    "%-m.%Y",
    "0%m.%Y",
    "%m-%Y",
    "%-m-%Y",
    "%m/%y",
    "%-m/%y",
    "%b %Y",
    "%B %Y",
    "%b-%y",
    "%b %y",
    "%b-%Y",
    "%b%Y",
    "%b%y",
    "%Y %b",
    "%Y-%b",
    "%YM%m",
    "%Y年%-m月",
    "%YQ%q",
    "%Y-Q%q",
    "%Y Q%q",
    "Q%q %Y",
    "Q%q-%y",
    "%qQ%y",
    "%G-W%V",
    "%GW%V",
    "%G W%V",
    "%G-%V",
    "%G%V",
    "W%V %G",
    "W%-V %G",
    "KW %-V %G",
    "KW %V %G",
    "%Y",
];
/// For a date that is spread over several columns.
const PARTS: [&str; 16] = [
    "%Y", "%-m", "%m", "%b", "%B", "%q", "Q%q", "%-V", "%V", "W%V", "W%-V", "%-d", "%d", "%-H",
    "%H:%M", "%H:%M:%S",
];

/// Which day of a period stands for it.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    LastDay,
    /// Of its first month.
    Day(i64),
}

#[derive(Clone)]
pub(super) struct Pattern {
    pub text: String,
    pub anchor: Anchor,
    pub is_upper: bool,
    pub has_us_weeks: bool,
}

impl Pattern {
    pub(super) fn stamp(&self, calendar: Calendar, period: Period) -> Stamp {
        match self.anchor {
            Anchor::Start => calendar.start(period),
            Anchor::LastDay => Stamp(calendar.start(period + 1).0 - DAY),
            Anchor::Day(day) => Stamp(calendar.start(period).0 + (day - 1) * DAY),
        }
    }

    pub(super) fn write(&self, stamp: Stamp) -> String {
        let text = match self.text.as_str() {
            "excel" => (stamp.0 as f64 / DAY as f64 - EXCEL_EPOCH as f64).to_string(),
            "sas" => (stamp.day() - SAS_EPOCH).to_string(),
            pattern if self.has_us_weeks => {
                let (year, week) = us_week(stamp);
                let pattern = pattern.replace("%G", &year.to_string());
                let pattern = pattern.replace("%V", &format!("{week:02}"));
                stamp.format(&pattern.replace("%-V", &week.to_string()))
            }
            pattern => stamp.format(pattern),
        };
        if self.is_upper { text.to_uppercase() } else { text }
    }

    /// Whether a spreadsheet would take it for a number or for text, and not for a date.
    pub(super) fn is_code(&self) -> bool {
        let has_only_digits = self.text.chars().all(|c| "%YymdGV".contains(c));
        let has_lead = self.text.starts_with(['w', 'W']);
        has_only_digits
            || has_lead
            || self.text.contains(['q', 'V', 'G'])
            || ["sas", "%YM%m"].contains(&&*self.text)
    }
}

pub(super) struct Search {
    /// The column holds only a part of the date.
    pub is_part: bool,
    pub style: Option<DateStyle>,
    pub calendar: Calendar,
    pub periods: Periods,
}

impl Search {
    pub(super) fn find(&self, samples: &[String]) -> Option<Pattern> {
        let Self { calendar, periods, .. } = *self;
        let shapes: Vec<String> = samples.iter().map(|cell| punctuation(cell)).collect();
        let pattern = |text: String| Pattern {
            text,
            anchor: Anchor::Start,
            is_upper: samples.iter().all(|cell| !cell.contains(char::is_lowercase)),
            has_us_weeks: self.style == Some(DateStyle::UsWeek),
        };
        let mut patterns: Vec<Pattern> = self.texts(samples)?.into_iter().map(pattern).collect();
        let example = calendar.start(periods.start);
        patterns.retain(|pattern| shapes.contains(&punctuation(&pattern.write(example))));

        let best = |calendar, periods, anchors: &[Anchor]| {
            let anchored = anchors.iter().flat_map(|&anchor| {
                patterns.iter().map(move |pattern| Pattern { anchor, ..pattern.clone() })
            });
            let scored =
                anchored.map(|pattern| (explained(samples, &pattern, calendar, periods), pattern));
            let fitting = scored.filter(|(count, _)| count * 2 > samples.len());
            fitting
                .reduce(|best, next| if next.0 > best.0 { next } else { best })
                .map(|best| best.1)
        };
        if calendar.week().is_some() {
            return best(calendar, periods, &[Anchor::Start]);
        }
        if let Some(found) = best(calendar, periods, &[Anchor::Start, Anchor::LastDay]) {
            return Some(found);
        }
        if matches!(calendar.interval, Interval::Months { .. })
            && let Some(found) = best(calendar, periods, &days_in_all(samples))
        {
            return Some(found);
        }
        // Rows that were rolled up have dates inside their periods.
        let by_day = Calendar::from(Interval::DAY);
        let day = |period| by_day.period(calendar.start(period));
        best(by_day, Periods { start: day(periods.start), end: day(periods.end) }, &[Anchor::Start])
    }

    /// In order of preference.
    fn texts(&self, samples: &[String]) -> Option<Vec<String>> {
        let is_weekly = matches!(self.calendar.interval, Interval::Weeks { .. });
        let could_be_quarters = samples.len() <= 4;
        let suits = |part: &&str| match part.chars().last() {
            Some('V') => is_weekly,
            Some('q') => !is_weekly && could_be_quarters,
            Some('m') => !is_weekly && (!could_be_quarters || self.calendar.season() != 4),
            _ => true,
        };
        let parts = PARTS.into_iter().filter(|_| self.is_part).filter(suits);
        let mut texts: Vec<String> = parts.chain(LONGER).map(String::from).collect();
        // As the "w/e " before a date.
        let lead = samples.first()?.split(char::is_numeric).next();
        let lead =
            lead.filter(|lead| is_weekly && lead.starts_with(['w', 'W']) && !lead.contains('%'));
        for mut day in days() {
            let has_month_second = day.starts_with("%d") || day.starts_with("%-d");
            if self.style == Some(DateStyle::MonthFirst) && has_month_second && day.contains('m') {
                day = day.replace('d', "\0").replace('m', "d").replace('\0', "m");
            }
            texts.extend(TIMES.map(|time| format!("{day}{time}")));
            texts.extend(lead.map(|lead| format!("{lead}{day}")));
        }
        Some(texts)
    }
}

fn days() -> Vec<String> {
    let mut days = Vec::new();
    for (day, month) in [("%d", "%m"), ("%-d", "%-m")] {
        for mark in ["-", "/", "."] {
            let orders = [["%Y", month, day], [day, month, "%Y"], [day, month, "%y"]];
            days.extend(orders.map(|parts| parts.join(mark)));
        }
    }
    // A spreadsheet writes `1-Dec-25`, and SAS `01DEC25`.
    for (day, mark) in
        [("%d", ""), ("%-d", "-"), ("%d", "-"), ("%-d", " "), ("%d", " "), ("%d", "/")]
    {
        let orders = [[day, "%b", "%Y"], [day, "%b", "%y"], [day, "%B", "%Y"]];
        days.extend(orders.map(|parts| parts.join(mark)));
    }
    days.extend(OTHER_DAYS.map(String::from));
    days
}

/// The days of the month whose digits most samples have.
fn days_in_all(samples: &[String]) -> Vec<Anchor> {
    let is_common = |day: &i64| {
        samples.iter().filter(|cell| cell.contains(&day.to_string())).count() * 2 > samples.len()
    };
    (2..=28).filter(is_common).map(Anchor::Day).collect()
}

fn punctuation(text: &str) -> String {
    text.chars().filter(|c| !c.is_alphanumeric()).collect()
}

/// How many of the samples are what the pattern writes for some period.
fn explained(samples: &[String], pattern: &Pattern, calendar: Calendar, periods: Periods) -> usize {
    let ends = periods.iter().take(PERIODS_TRIED).chain(periods.iter().rev().take(PERIODS_TRIED));
    let written: Vec<String> =
        ends.map(|period| pattern.write(pattern.stamp(calendar, period))).collect();
    samples.iter().filter(|cell| written.contains(cell)).count()
}
