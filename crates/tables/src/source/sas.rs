//! SAS data sets.

use std::{borrow::Cow, ops::ControlFlow};

use lookback_series::{DAY, Problem};
use sas7bdat::{CellValue, ColumnMeta, Dataset, LogicalType};

use super::{check_size, duration_text, number_text, stamp_text};
use crate::{Table, cells::date::SAS_EPOCH};

/// Follows twelve zero bytes.
const SIGNATURE: &[u8] = b"\xC2\xEA\x81\x60\xB3\x14\x11\xCF";

pub(super) fn is_one(bytes: &[u8]) -> bool {
    bytes.get(12..).is_some_and(|rest| rest.starts_with(SIGNATURE))
}

pub(super) fn read(bytes: Vec<u8>) -> Result<Table, Problem> {
    let unreadable =
        |error: sas7bdat::Error| Problem::new(format!("The SAS data set cannot be read: {error}."));
    let dataset = Dataset::from_bytes(bytes).map_err(unreadable)?;
    let mut table = Table::empty();
    dataset.columns().iter().for_each(|column| table.push_cell(&column.name));
    table.end_row();
    let scales: Vec<Scale> = dataset.columns().iter().map(Scale::of).collect();
    let rows = dataset.visit_rows(|row| {
        for (column, &scale) in scales.iter().enumerate() {
            table.push_cell(&row.get(column).map_or("".into(), |cell| text(cell, scale)));
        }
        table.end_row();
        Ok(if check_size(table.bytes()).is_ok() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        })
    });
    rows.map_err(unreadable)?;
    check_size(table.bytes())?;
    Ok(table)
}

/// What the numbers of a column count, by its format.
#[derive(Clone, Copy)]
enum Scale {
    Plain,
    Date,
    DateTime,
    Time,
    /// TOD shows the time of a datetime too.
    TimeOrDateTime,
}

impl Scale {
    fn of(column: &ColumnMeta) -> Self {
        let format = column.format.as_deref().unwrap_or_default().trim().to_ascii_uppercase();
        let format = format.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        let starts = |names: &[&str]| names.iter().any(|name| format.starts_with(name));
        match column.logical_type {
            LogicalType::Date => Self::Date,
            LogicalType::DateTime => Self::DateTime,
            LogicalType::Time => Self::Time,
            // The library knows none of these.
            _ if format == "TOD" => Self::TimeOrDateTime,
            _ if format == "DATETIME"
                || starts(&["NLDATM", "EURDFDT", "E8601D", "B8601D", "E8601LX", "B8601LX"]) =>
            {
                Self::DateTime
            }
            _ if starts(&["NLDATE", "EURDF", "YYWEEK"]) => Self::Date,
            _ if starts(&["NLTIM"]) => Self::Time,
            _ => Self::Plain,
        }
    }
}

fn text<'a>(cell: &CellValue<'a>, scale: Scale) -> Cow<'a, str> {
    let number = match *cell {
        CellValue::Null => return "".into(),
        CellValue::Str(text) => return text.into(),
        CellValue::Bytes(bytes) => return String::from_utf8_lossy(bytes),
        CellValue::Int32(number) => number.into(),
        CellValue::Int64(number) => number as f64,
        CellValue::Float64(number) => number,
        CellValue::Date(date) => date.days_since_sas_epoch.into(),
        CellValue::DateTime(time) => time.seconds_since_sas_epoch as f64,
        CellValue::Time(time) => time.seconds_since_midnight.into(),
    };
    let epoch = (SAS_EPOCH * DAY) as f64;
    let text = match scale {
        _ if !number.is_finite() => number_text(number),
        Scale::Plain => number_text(number),
        Scale::Date => stamp_text(epoch + number.floor() * DAY as f64),
        Scale::DateTime => stamp_text(epoch + number),
        Scale::TimeOrDateTime if number.abs() > 2.0 * DAY as f64 => stamp_text(epoch + number),
        Scale::Time | Scale::TimeOrDateTime => duration_text(number.round() as i64, 3),
    };
    text.into()
}
