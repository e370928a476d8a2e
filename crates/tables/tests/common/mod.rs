//! Reads a file, and sums up what was found.
#![allow(dead_code, reason = "each test file uses some of these")]

pub mod made_up;

use lookback_series::Problem;
use lookback_tables::{ReadOptions, Reading, Table};

pub fn read_with(file: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Reading, Problem> {
    Table::parse(file.as_ref(), options.sheet.as_deref())?.read(options)
}

pub fn read(file: impl AsRef<[u8]>) -> Result<Reading, Problem> {
    read_with(file, &ReadOptions::default())
}

/// As "MONTH; a from 2024-01-01: 1 2 NaN 4".
pub fn outline(Reading { dataset, .. }: &Reading) -> String {
    let series = dataset.series.iter().map(|series| {
        let values: Vec<String> = series.values.iter().map(f64::to_string).collect();
        format!(
            "; {} from {}: {}",
            series.id,
            dataset.calendar.label(series.start),
            values.join(" ")
        )
    });
    format!("{}{}", dataset.calendar.interval, series.collect::<String>())
}

/// Checks each file's outline. Rows are written with `|` between them.
#[track_caller]
pub fn assert_outlines(cases: &[(&str, &str)]) {
    for (file, expected) in cases {
        assert_eq!(
            read(file.replace('|', "\n")).map(|reading| outline(&reading)).as_deref(),
            Ok(*expected),
            "{file}"
        );
    }
}

pub fn notes(reading: &Reading) -> String {
    let calendar = reading.dataset.calendar;
    let decisions = reading.decisions.iter().map(|decision| decision.in_words(calendar));
    decisions.chain(reading.notes.clone()).collect::<Vec<_>>().join(" ")
}
