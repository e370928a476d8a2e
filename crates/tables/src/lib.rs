//! Reads a user's file as series: bytes to a [`Table`], and a table to a [`Reading`].
//!
//! Everything is guessed from the file, every guess can be overruled in [`ReadOptions`], and
//! whatever is left out is reported. Where two readings both fit, the [`Problem`] asks.
//! A reading is a [`Dataset`] and an [`Account`] of each column's role. The module [`write`] goes
//! the other way, in the file's own style.
//!
//! ```
//! use lookback_tables::{ReadOptions, Table};
//!
//! let file = "Shop;01.2024;02.2024;03.2024\nNorth;1.200,5;1.310;980\nSouth;70;90;85";
//! let reading = Table::parse(file.as_bytes(), None)?.read(&ReadOptions::default())?;
//! let north = &reading.dataset.series[0];
//! assert_eq!((north.id.as_str(), &north.values[..]), ("North", &[1200.5, 1310.0, 980.0][..]));
//! assert_eq!(reading.dataset.calendar.label(north.start), "2024-01-01");
//! # Ok::<(), lookback_series::Problem>(())
//! ```

mod account;
mod batches;
mod cells;
mod decision;
mod events;
mod layout;
mod options;
mod preview;
mod source;
mod table;
mod timeline;
mod total_labels;
pub mod write;

use lookback_series::{Dataset, Problem};

pub use account::{Account, Column, Role};
pub use cells::date::TypedDate;
pub use decision::{Absence, Decision, Guess, Reach, Settlement, Shortfall};
pub use options::{
    Absent, Accumulate, Blanks, DateStyle, Decimal, Edge, End, Keep, Layout, Names, Partial,
    ReadOptions, Spellings, Totals,
};
pub use preview::RawRow;
pub use source::{LARGEST_FILE, check_size, is_project_file};
pub use table::{Sheets, Table, column_letters};
pub use timeline::MOST_PERIODS;

/// The series of a table, and how they were found.
#[derive(Clone, Debug)]
pub struct Reading {
    pub dataset: Dataset,
    pub account: Account,
    pub decisions: Vec<Decision>,
    /// What else a reader should know about how the file was understood.
    pub notes: Vec<String>,
}

impl Table {
    pub fn read(&self, options: &ReadOptions) -> Result<Reading, Problem> {
        self.read_series(options).map_err(|problem| self.with_source(problem))
    }

    fn read_series(&self, options: &ReadOptions) -> Result<Reading, Problem> {
        let (observations, account) = layout::observe(self, options)?;
        let ends_weeks = observations.dates.ends_weeks;
        let mut reading = timeline::assemble(self, observations, account, options)?;
        if ends_weeks {
            reading.dataset.calendar = reading.dataset.calendar.dated_by_end();
        }
        reading.decisions.splice(0..0, self.decisions.iter().cloned());
        reading.notes.splice(0..0, self.notes.iter().cloned());
        reading.account.delimiter = self.delimiter;
        reading.account.date_samples = write::date_samples(self, &reading.account);
        Ok(reading)
    }
}
