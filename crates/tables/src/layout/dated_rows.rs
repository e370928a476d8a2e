//! Gives each row of a table its date, and sorts out the rows that have none.

use lookback_series::{Problem, Stamp};

use super::{findings::Findings, frame::Frame, ids::Times, levels::Levels, time};
use crate::{
    ReadOptions,
    cells::{Kind, date_column::DateColumn},
    total_labels::mentions_total,
};

pub(super) struct DatedRows<'a> {
    /// Each row's position in `dates`.
    pub codes: Vec<u32>,
    pub dates: DateColumn,
    /// The heading over each row, if the table is in blocks that each run through the dates.
    pub headings: Option<Levels<&'a str>>,
}

impl<'a> DatedRows<'a> {
    /// Reads the date `columns`, if there are any, and takes the rows without a date out of the frame.
    pub(super) fn read(
        frame: &mut Frame<'a>,
        columns: &[usize],
        options: &ReadOptions,
        findings: &mut Findings,
    ) -> Result<Option<Self>, Problem> {
        let Some(&first) = columns.first() else { return Ok(None) };
        let Levels { codes, values: texts } = time::texts(frame, columns);
        let dates = time::read(&frame.columns[first].name, &texts, options)?;
        let mut dated = Self { codes, dates, headings: None };
        if dated.dates.stamps.iter().all(Option::is_some) {
            return Ok(Some(dated));
        }

        let is_dated: Vec<bool> =
            (0..frame.rows.len()).map(|at| dated.stamp(at).is_some()).collect();
        let blocks = Blocks::find(frame, &dated, &is_dated);
        let numeric: Vec<usize> =
            frame.of_kind(Kind::Number).filter(|column| !columns.contains(column)).collect();
        for at in (0..frame.rows.len()).filter(|&at| !is_dated[at]) {
            let (row, text) = (frame.rows[at], &texts[dated.codes[at] as usize]);
            if blocks.as_ref().is_some_and(|blocks| blocks.rows.binary_search(&row).is_ok()) {
                findings.heading(row);
            } else if dated.dates.is_longer_period(text) {
                findings.total(row);
            } else {
                findings.undated(frame, row, columns, &numeric);
            }
        }
        dated.headings = blocks.map(|blocks| blocks.headings);
        for list in [&mut frame.rows, &mut dated.codes] {
            let mut keeps = is_dated.iter();
            list.retain(|_| keeps.next() == Some(&true));
        }
        Ok(Some(dated))
    }

    /// Numbers each series' rows from 1, for a table with no dates.
    pub(super) fn numbered<T>(ids: &Levels<T>) -> Self {
        let mut lengths = vec![0_u32; ids.values.len()];
        let next = |&id: &u32| {
            lengths[id as usize] += 1;
            lengths[id as usize] - 1
        };
        let codes = ids.codes.iter().map(next).collect();
        let dates = DateColumn::numbered(lengths.into_iter().max().unwrap_or(0));
        Self { codes, dates, headings: None }
    }

    pub(super) fn stamp(&self, position: usize) -> Option<Stamp> {
        self.dates.stamps[self.codes[position] as usize]
    }

    pub(super) fn times(&self) -> Times<'_> {
        let stamps = &self.dates.stamps;
        Times { codes: &self.codes, count: stamps.iter().flatten().count(), limit: stamps.len() }
    }
}

/// Reports and compact pivot tables name a series in a row of its own, over its dates.
struct Blocks<'a> {
    /// The rows of the headings.
    rows: Vec<u32>,
    /// For each dated row.
    headings: Levels<&'a str>,
}

impl<'a> Blocks<'a> {
    fn find(frame: &Frame<'a>, dated: &DatedRows, is_dated: &[bool]) -> Option<Self> {
        let table = frame.table;
        let label = |row: usize| {
            let is_header = frame.header.is_some_and(|header| table.row(header).eq(table.row(row)));
            let first = table.row(row).find(|cell| !cell.is_empty());
            first.filter(|cell| !is_header && Kind::of(cell) != Kind::Date && !mentions_total(cell))
        };
        // Where each block repeats the header, the first heading stands above it.
        let mut heading = (0..frame.header.unwrap_or(0)).rev().find_map(label);
        let (mut rows, mut unused, mut of_rows) = (Vec::new(), None, Vec::new());
        for (at, &row) in frame.rows.iter().enumerate() {
            if is_dated[at] {
                rows.extend(unused.take());
                of_rows.push((heading?, dated.codes[at]));
            } else if let Some(label) = label(row as usize) {
                (heading, unused) = (Some(label), Some(row));
            }
        }
        if rows.is_empty() || dated.times().count * 10 >= of_rows.len() * 9 {
            return None;
        }
        let sets_rows_apart = Levels::new(of_rows.iter()).values.len() == of_rows.len();
        sets_rows_apart
            .then(|| Self { rows, headings: Levels::new(of_rows.iter().map(|row| row.0)) })
    }
}
