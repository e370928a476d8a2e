//! Works out what a table's rows and columns mean.

mod across;
mod dated_rows;
mod down;
mod findings;
mod fiscal;
mod footer;
mod frame;
mod header;
pub(crate) mod hints;
mod ids;
mod labels;
pub(crate) mod levels;
mod logs;
mod observations;
mod outline;
mod period_header;
mod roles;
mod spellings;
mod stacked;
mod strays;
mod time;
mod values;

use frame::Frame;
use lookback_series::{OptionName, Problem};
pub(crate) use observations::{Measure, Observations};
use period_header::PeriodHeader;

use crate::{Account, Layout, ReadOptions, Table};

type Observed = Result<(Observations, Account), Problem>;

pub(crate) fn observe(table: &Table, options: &ReadOptions) -> Observed {
    if options.header > Some(table.rows()) {
        let message = format!("The table ends at row {}.", table.rows());
        return Err(Problem::at(OptionName::Header, message));
    }
    let whole = observe_part(table, options.header, None, options);
    if options.header.is_some() {
        return whole;
    }
    stacked::observe(table, whole.as_ref().ok().map(|(_, account)| account), options)
        .unwrap_or(whole)
}

/// The `header` counts from 1, as its option does. A table that is one of several has an `end`.
fn observe_part(
    table: &Table,
    header: Option<usize>,
    end: Option<usize>,
    options: &ReadOptions,
) -> Observed {
    let across =
        |least| PeriodHeader::find(table, header.map(|row| row.saturating_sub(1)), end, least);
    let names_columns = options.timeid.is_some() || options.y.is_some() || header == Some(0);
    let period_header = match options.layout {
        Some(Layout::Across) => Some(across(2).ok_or_else(|| {
            Problem::at(OptionName::Layout, "No row has periods as the names of its columns.")
        })?),
        None if !names_columns => across(3),
        _ => None,
    };
    if let Some(period_header) = period_header {
        header::check_rows_fit(&period_header.frame)?;
        return across::observe(period_header, options);
    }
    let frame = match header {
        Some(row) => Frame::with_header(table, row.checked_sub(1), end),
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
