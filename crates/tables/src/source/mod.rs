//! Bytes to a table. A file's first bytes say what it is, whatever it is called.

mod foreign;
mod formats;
mod sas;
mod sheet;
mod split;
mod text;
mod workbook;

use std::io::Read;

use flate2::read::MultiGzDecoder;
pub use foreign::is_project_file;
use lookback_series::{
    OptionName, Problem, Stamp,
    words::{list, quoted},
};

use crate::Table;

const GZIP: &[u8] = b"\x1F\x8B";

/// In bytes, once unpacked.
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
    /// `sheet` names a workbook's sheet. Without it, the one with dates and numbers is taken.
    pub fn parse(bytes: impl Into<Vec<u8>>, sheet: Option<&str>) -> Result<Self, Problem> {
        let mut bytes: Vec<u8> = bytes.into();
        check_size(bytes.len() as u64)?;
        if bytes.starts_with(GZIP) {
            bytes = gunzip(&bytes)?;
        }
        foreign::check_bytes(&bytes)?;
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

    /// Adds to a refusal what the source knows, since the way out may be another sheet.
    pub(crate) fn with_source(&self, mut problem: Problem) -> Problem {
        let mut sentences = vec![problem.message];
        sentences.extend(self.notes.iter().cloned());
        if let Some(sheets) = self.sheets.as_ref().filter(|sheets| sheets.names.len() > 1) {
            let others = sheets.names.iter().filter(|name| **name != sheets.read);
            sentences.push(format!(
                "This is the sheet {}; the workbook also has {}.",
                quoted(&sheets.read),
                list(others.map(|name| quoted(name)), 12)
            ));
        }
        problem.message = sentences.join(" ");
        problem
    }
}

fn gunzip(packed: &[u8]) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    MultiGzDecoder::new(packed).take(LARGEST_FILE + 1).read_to_end(&mut bytes).map_err(
        |error| {
            Problem::new(format!("The gzip file is damaged ({error}). Open another copy of it."))
        },
    )?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(Problem::new(format!(
            "Unpacked, the file is over the limit of {} MB. Split it, or remove columns that are not needed.",
            LARGEST_FILE / 1_000_000
        )));
    }
    Ok(bytes)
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

/// Seconds since 1970 as ISO 8601, with the time unless that is midnight.
fn stamp_text(seconds: f64) -> String {
    let milliseconds = (1000.0 * seconds).round() as i64;
    let stamp = Stamp(milliseconds.div_euclid(1000));
    let fraction = milliseconds.rem_euclid(1000);
    // Only its column can tell whether this is a moment early, or the last of its minute.
    if fraction > 0 && stamp.time() % 60 == 59 {
        format!("{} {}.{fraction:03}", stamp.iso_date(), stamp.iso_time())
    } else if stamp.time() == 0 {
        stamp.iso_date()
    } else {
        format!("{} {}", stamp.iso_date(), stamp.iso_time())
    }
}

/// A time of day or a duration in two or three `parts`, from its `length` in the last of them.
fn duration_text(length: i64, parts: usize) -> String {
    let sign = if length < 0 { "-" } else { "" };
    let length = length.unsigned_abs();
    if parts == 2 {
        format!("{sign}{:02}:{:02}", length / 60, length % 60)
    } else {
        format!("{sign}{:02}:{:02}:{:02}", length / 3600, length / 60 % 60, length % 60)
    }
}
