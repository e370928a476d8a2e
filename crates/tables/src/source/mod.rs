//! Bytes to a table.

mod text;

use crate::{Problem, Table};

/// In bytes; for a workbook, once unpacked.
pub const LARGEST_FILE: u64 = 500_000_000;

/// Refuses a file by its size, so that a caller need not load it first.
pub fn check_size(bytes: u64) -> Result<(), Problem> {
    if bytes <= LARGEST_FILE {
        return Ok(());
    }
    Err(Problem::new(format!(
        "The file holds {} MB, and the limit is {} MB. Split it, or remove columns that are not needed.",
        bytes.div_ceil(1_000_000),
        LARGEST_FILE / 1_000_000
    )))
}

impl Table {
    pub fn parse(bytes: &[u8], _sheet: Option<&str>) -> Result<Self, Problem> {
        check_size(bytes.len() as u64)?;
        text::read(bytes)
    }
}
