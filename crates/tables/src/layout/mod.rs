//! Works out what a table's rows and columns mean.

mod across;
mod dated_rows;
mod down;
mod findings;
mod frame;
mod header;
pub(crate) mod hints;
mod ids;
pub(crate) mod levels;
mod outline;
mod period_header;
mod roles;
mod time;

use frame::Frame;
use levels::Levels;
use lookback_series::{Input, OptionName, Problem};
use period_header::PeriodHeader;

use crate::{Account, Layout, ReadOptions, Table, cells::date_column::DateColumn};

/// A table's rows as records, whatever its layout was.
pub(crate) struct Observations {
    /// The row of the table that each record stands in.
    pub rows: Vec<u32>,
    /// Each record's id, in its parts.
    pub ids: Levels<Vec<String>>,
    /// The names of the columns that the first parts come from.
    pub id_columns: Vec<String>,
    /// Each record's position in `dates`.
    pub time: Vec<u32>,
    pub dates: DateColumn,
    /// Named columns with a number for each record. Each id has one series for each of `values`.
    pub values: Vec<(String, Vec<f64>)>,
    /// With a number for each record.
    pub inputs: Vec<Input>,
    pub is_percent: bool,
    pub notes: Vec<String>,
}

pub(crate) fn observe(
    table: &Table,
    options: &ReadOptions,
) -> Result<(Observations, Account), Problem> {
    if options.header > Some(table.rows()) {
        return Err(Problem::at(
            OptionName::Header,
            format!("The table ends at row {}.", table.rows()),
        ));
    }
    let across =
        |least| PeriodHeader::find(table, options.header.map(|row| row.saturating_sub(1)), least);
    let names_columns =
        options.timeid.is_some() || options.y.is_some() || options.header == Some(0);
    let header = match options.layout {
        Some(Layout::Across) => Some(across(2).ok_or_else(|| {
            Problem::at(OptionName::Layout, "No row has periods as the names of its columns.")
        })?),
        None if !names_columns => across(3),
        _ => None,
    };
    if let Some(header) = header {
        header::check_rows_fit(&header.frame)?;
        return across::observe(header, options);
    }
    let frame = match options.header {
        Some(row) => Frame::with_header(table, row.checked_sub(1), row),
        None => Frame::find(table),
    };
    if frame.rows.is_empty() {
        return Err(Problem::new(
            "The file has no rows of data. It needs a column of dates and a column of numbers.",
        ));
    }
    header::check_rows_fit(&frame)?;
    down::observe(frame, options)
}
