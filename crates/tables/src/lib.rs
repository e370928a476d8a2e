//! Reads a user's file as series: bytes to a [`Table`], and a table to a [`Reading`].
//!
//! Everything is guessed from the file, every guess can be overruled in [`ReadOptions`], and
//! whatever is left out is reported. Where two readings both fit, the [`Problem`] asks.

mod account;
mod batches;
mod cells;
mod events;
mod layout;
mod options;
mod preview;
mod problem;
mod source;
mod table;
mod timeline;
mod total_labels;
pub mod write;

use lookback_series::Dataset;

pub use account::{Account, Column, Role};
pub use cells::date::{certain_date, certain_span};
pub use options::{Accumulate, DateStyle, Decimal, Keep, Layout, Names, ReadOptions};
pub use preview::RawRow;
pub use problem::{Choice, Problem};
pub use source::{LARGEST_FILE, check_size};
pub use table::{Sheets, Table, column_letters};
pub use timeline::MOST_PERIODS;

/// The series of a table, and how they were found.
#[derive(Clone, Debug)]
pub struct Reading {
    pub dataset: Dataset,
    pub account: Account,
}

impl Table {
    pub fn read(&self, options: &ReadOptions) -> Result<Reading, Problem> {
        let (observations, account) = layout::observe(self, options)?;
        let mut reading = timeline::assemble(self, observations, account, options)?;
        reading.account.delimiter = self.delimiter;
        reading.account.date_samples = write::date_samples(self, &reading.account);
        Ok(reading)
    }
}
