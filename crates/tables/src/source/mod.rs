//! Bytes to a table. A file's first bytes say what it is, whatever it is called.

mod sas;
mod split;
mod text;
mod workbook;

use lookback_series::{DAY, OptionName, Problem, Stamp};

use crate::Table;

/// In bytes; for a workbook, once unpacked.
pub const LARGEST_FILE: u64 = 500_000_000;

/// Refuses a file by its size, so that a caller need not load it first.
pub fn check_size(bytes: u64) -> Result<(), Problem> {
    if bytes <= LARGEST_FILE {
        return Ok(());
    }
    Err(Problem::new(format!(
        "The file holds {} MB, and the limit is {} MB, unpacked. Split it, or remove columns that are not needed.",
        bytes.div_ceil(1_000_000),
        LARGEST_FILE / 1_000_000
    )))
}

impl Table {
    /// `sheet` names a workbook's sheet. Without it, the first that is full of numbers is taken.
    pub fn parse(bytes: impl Into<Vec<u8>>, sheet: Option<&str>) -> Result<Self, Problem> {
        let bytes: Vec<u8> = bytes.into();
        check_size(bytes.len() as u64)?;
        if workbook::is_one(&bytes) {
            workbook::read(&bytes, sheet)
        } else if sheet.is_some() {
            Err(Problem::at(OptionName::Sheet, "Only a workbook has sheets."))
        } else if sas::is_one(&bytes) {
            sas::read(bytes)
        } else {
            text::read(bytes)
        }
    }
}

/// A typed number as text that has one reading only.
fn number_text(number: f64) -> String {
    if number.is_nan() {
        return String::new();
    }
    let text = number.to_string();
    // Exactly three decimals could be taken for a group of thousands.
    if text.len() > 4 && text.rfind('.') == Some(text.len() - 4) { text + "0" } else { text }
}

/// A typed date as ISO 8601, with its time unless that is midnight.
fn stamp_text(stamp: Stamp) -> String {
    if stamp.time() == 0 {
        stamp.iso_date()
    } else {
        format!("{} {}", stamp.iso_date(), stamp.iso_time())
    }
}

/// A time of day, or a longer duration in hours.
fn time_text(seconds: i64) -> String {
    if (0..DAY).contains(&seconds) {
        Stamp(seconds).iso_time()
    } else {
        number_text(seconds as f64 / 3600.0)
    }
}
