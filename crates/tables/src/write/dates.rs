//! Writes periods as the user's file wrote them, so that a forecast joins back to it.

use lookback_series::{Calendar, DAY, Interval, Period, Periods, Stamp};

use super::Cell;
use crate::{
    Account, DateStyle, Layout, Role, Table,
    cells::date::{EXCEL_EPOCH, SAS_EPOCH},
};

const SAMPLES: usize = 16;

/// How many periods from each end of the file are tried against the samples.
const PERIODS_TRIED: usize = 400;

/// As for `strftime`, with `excel` and `sas` for their day numbers. Day comes before month here.
const DAYS: [&str; 21] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y%m%d",
    "%Y-%-m-%-d",
    "%Y/%-m/%-d",
    "%d.%m.%Y",
    "%-d.%-m.%Y",
    "%d.%m.%y",
    "%d/%m/%Y",
    "%-d/%-m/%Y",
    "%d/%m/%y",
    "%-d/%-m/%y",
    "%d-%m-%Y",
    "%d%b%Y",
    "%d%b%y",
    "%d-%b-%Y",
    "%-d-%b-%y",
    "%-d %b %Y",
    "%b %-d, %Y",
    "excel",
    "sas",
];
const TIMES: [&str; 7] =
    ["", " %H:%M", " %H:%M:%S", "T%H:%M:%S", "T%H:%M:%SZ", " %-H:%M", " %-I:%M %p"];
const LONGER: [&str; 19] = [
    "%Y-%m", "%Y/%m", "%Y%m", "%m/%Y", "%m.%Y", "%b %Y", "%B %Y", "%b-%y", "%b-%Y", "%b%Y",
    "%YM%m", "%YQ%q", "%Y-Q%q", "%Y Q%q", "Q%q %Y", "%G-W%V", "%GW%V", "%G%V", "%Y",
];
/// For a date that is spread over several columns.
const PARTS: [&str; 15] = [
    "%Y", "%-m", "%m", "%b", "%B", "%q", "Q%q", "%-V", "%V", "W%V", "%-d", "%d", "%-H", "%H:%M",
    "%H:%M:%S",
];

/// Some cells of each date column, or of the header if the periods run across.
pub(crate) fn date_samples(table: &Table, account: &Account) -> Vec<Vec<String>> {
    let with_role =
        |role| account.columns.iter().enumerate().filter(move |(_, column)| column.role == role);
    if account.layout == Layout::Across {
        return vec![
            with_role(Role::Value).take(SAMPLES).map(|(_, column)| column.name.clone()).collect(),
        ];
    }
    let rows = (account.body_start..table.rows())
        .filter(|&row| account.left_out.binary_search(&(row as u32)).is_err());
    let cells = |column: usize| {
        let mut cells: Vec<String> = Vec::new();
        for cell in rows
            .clone()
            .take(50_000)
            .map(|row| table.cell(row, column))
            .filter(|cell| !cell.is_empty())
        {
            if cells.len() < SAMPLES && !cells.iter().any(|known| known == cell) {
                cells.push(cell.into());
            }
        }
        cells
    };
    with_role(Role::Time).map(|(column, _)| cells(column)).collect()
}

pub struct DateFormat {
    calendar: Calendar,
    /// The name of each date column, and its pattern.
    columns: Vec<(String, Pattern)>,
}

#[derive(Clone)]
struct Pattern {
    text: String,
    names_last_day: bool,
    is_upper: bool,
}

impl Pattern {
    fn stamp(&self, calendar: Calendar, period: Period) -> Stamp {
        if self.names_last_day {
            Stamp(calendar.start(period + 1).0 - DAY)
        } else {
            calendar.start(period)
        }
    }

    fn write(&self, stamp: Stamp) -> String {
        let text = match self.text.as_str() {
            "excel" => (stamp.0 as f64 / DAY as f64 - EXCEL_EPOCH as f64).to_string(),
            "sas" => (stamp.day() - SAS_EPOCH).to_string(),
            pattern => stamp.format(pattern),
        };
        if self.is_upper { text.to_uppercase() } else { text }
    }
}

impl DateFormat {
    /// Finds the patterns that give the file's own dates back, or else takes ISO 8601.
    pub fn new(account: &Account, calendar: Calendar, periods: Periods) -> Self {
        let mut names: Vec<String> = account
            .names(Role::Time)
            .filter(|_| account.layout == Layout::Down)
            .map(String::from)
            .collect();
        let is_split = names.len() > 1;
        let found = |samples: &Vec<String>| {
            find(samples, is_split, account.dates == Some(DateStyle::MonthFirst), calendar, periods)
        };
        let patterns = account
            .date_samples
            .iter()
            .map(found)
            .collect::<Option<Vec<_>>>()
            .filter(|patterns| !patterns.is_empty());
        let mut patterns = patterns.unwrap_or_else(|| {
            let text = if matches!(calendar.interval, Interval::Minutes(_)) {
                "%Y-%m-%d %H:%M"
            } else {
                "%Y-%m-%d"
            };
            vec![Pattern { text: text.into(), names_last_day: false, is_upper: false }]
        });
        if is_split
            && matches!(calendar.interval, Interval::Weeks { .. })
            && patterns.iter().any(|pattern| pattern.text.ends_with('V'))
        {
            patterns.iter_mut().for_each(|pattern| pattern.text = pattern.text.replace("%Y", "%G"));
        }
        if names.len() != patterns.len() {
            names = vec![
                if calendar.interval == Interval::Numbered { "period" } else { "date" }.into(),
            ];
        }
        Self { calendar, columns: names.into_iter().zip(patterns).collect() }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|(name, _)| name.as_str())
    }

    /// A period, as a cell for each date column.
    pub fn cells(&self, period: Period) -> impl Iterator<Item = Cell<'_>> {
        self.columns.iter().map(move |(_, pattern)| {
            let stamp = pattern.stamp(self.calendar, period);
            let text = pattern.write(stamp);
            match (self.calendar.interval, self.columns.len()) {
                (Interval::Numbered, _) => Cell::Number(period.0 as f64),
                (_, 1) => Cell::Date(stamp, text),
                _ if !text.starts_with('0') && text.len() <= 4 => {
                    text.parse().map_or(text.into(), Cell::Number)
                }
                _ => text.into(),
            }
        })
    }

    /// A period as the heading of a column.
    pub fn heading(&self, period: Period) -> Cell<'_> {
        self.cells(period)
            .next()
            .filter(|_| self.columns.len() == 1)
            .unwrap_or_else(|| Cell::Date(self.calendar.start(period), self.calendar.label(period)))
    }
}

fn find(
    samples: &[String],
    is_part: bool,
    is_month_first: bool,
    calendar: Calendar,
    periods: Periods,
) -> Option<Pattern> {
    let swapped = |text: &str| match is_month_first && !text.starts_with("%Y") && text.contains('m')
    {
        true => text.replace('d', "\0").replace('m', "d").replace('\0', "m"),
        false => text.to_owned(),
    };
    let is_weekly = matches!(calendar.interval, Interval::Weeks { .. });
    let parts = PARTS.iter().filter(|part| {
        is_part && (is_weekly || !part.ends_with('V')) && (!is_weekly || !part.contains(['m', 'q']))
    });
    let parts = parts
        .filter(|part| samples.len() <= 4 || !part.contains('q'))
        .filter(|part| samples.len() > 4 || calendar.season() != 4 || !part.contains('m'));
    let days = DAYS.iter().flat_map(|day| TIMES.map(|time| swapped(day) + time));
    let texts: Vec<String> = parts.chain(&LONGER).map(|&text| text.into()).chain(days).collect();
    let is_upper = samples.iter().all(|cell| !cell.contains(char::is_lowercase));
    let ends = |periods: Periods| {
        periods.iter().take(PERIODS_TRIED).chain(periods.iter().rev().take(PERIODS_TRIED))
    };
    let explained = |pattern: &Pattern, calendar: Calendar, periods: Periods| {
        // Most patterns fail on their length alone.
        let example = pattern.write(pattern.stamp(calendar, periods.start));
        let written: Vec<String> = ends(periods)
            .filter(|_| example.len().abs_diff(samples[0].len()) < 7)
            .map(|period| pattern.write(pattern.stamp(calendar, period)))
            .collect();
        samples.iter().filter(|cell| written.contains(cell)).count()
    };
    let best = |calendar: Calendar, periods: Periods, anchors: &[bool]| {
        let patterns = anchors.iter().flat_map(|&names_last_day| {
            texts.iter().map(move |text| Pattern { text: text.clone(), names_last_day, is_upper })
        });
        let scored = patterns
            .map(|pattern| (explained(&pattern, calendar, periods), pattern))
            .filter(|(count, _)| count * 2 > samples.len());
        scored
            .reduce(|best, next| if next.0 > best.0 { next } else { best })
            .map(|(_, pattern)| pattern)
    };
    samples.first()?;
    // Rows that were rolled up have dates inside their periods.
    let by_day = Calendar::from(Interval::DAY);
    let day = |period| by_day.period(calendar.start(period));
    let days = Periods { start: day(periods.start), end: day(periods.end) };
    best(calendar, periods, if calendar.week().is_none() { &[false, true] } else { &[false] })
        .or_else(|| best(by_day, days, &[false]).filter(|_| calendar.week().is_none()))
}
