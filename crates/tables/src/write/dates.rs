//! Writes periods as the user's file wrote them, so that a forecast joins back to it.

use lookback_series::{Calendar, Interval, Period, Periods};

use super::{
    Cell,
    date_patterns::{Anchor, Pattern, Search},
};
use crate::{Account, Layout, Role, Table};

const SAMPLES: usize = 16;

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

impl DateFormat {
    /// Finds the patterns that give the file's own dates back, or else takes ISO 8601.
    pub fn new(account: &Account, calendar: Calendar, periods: Periods) -> Self {
        let mut names: Vec<String> = account
            .names(Role::Time)
            .filter(|_| account.layout == Layout::Down)
            .map(String::from)
            .collect();
        let is_split = names.len() > 1;
        let search = Search { is_part: is_split, style: account.dates, calendar, periods };
        let found = |samples: &Vec<String>| search.find(samples);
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
            let anchor = if calendar.is_dated_by_end() { Anchor::LastDay } else { Anchor::Start };
            vec![Pattern { text: text.into(), anchor, is_upper: false, has_us_weeks: false }]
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
                (_, 1) if pattern.is_code() => Cell::Code(text.into()),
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
