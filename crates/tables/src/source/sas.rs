//! SAS data sets.

use std::{borrow::Cow, ops::ControlFlow};

use lookback_series::{Problem, Stamp};
use sas7bdat::{CellValue, Dataset};

use super::{check_size, number_text, stamp_text, time_text};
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
    let rows = dataset.visit_rows(|row| {
        (0..row.len())
            .filter_map(|column| row.get(column))
            .for_each(|cell| table.push_cell(&text(cell)));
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

fn text<'a>(cell: &CellValue<'a>) -> Cow<'a, str> {
    match *cell {
        CellValue::Null => "".into(),
        CellValue::Str(text) => text.into(),
        CellValue::Bytes(bytes) => String::from_utf8_lossy(bytes),
        CellValue::Int32(number) => number.to_string().into(),
        CellValue::Int64(number) => number.to_string().into(),
        CellValue::Float64(number) => number_text(number).into(),
        CellValue::Date(date) => {
            stamp_text(Stamp::from_day(SAS_EPOCH + i64::from(date.days_since_sas_epoch))).into()
        }
        CellValue::DateTime(time) => stamp_text(Stamp(
            Stamp::from_day(SAS_EPOCH).0.saturating_add(time.seconds_since_sas_epoch),
        ))
        .into(),
        CellValue::Time(time) => time_text(time.seconds_since_midnight.into()).into(),
    }
}
