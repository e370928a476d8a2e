//! Gives each row of a table its date, and sorts out the rows that have none.

use std::borrow::Cow;

use lookback_series::{Problem, Stamp};

use super::{findings::Findings, footer, frame::Frame, ids::Times, levels::Levels, strays, time};
use crate::{
    ReadOptions,
    cells::{Kind, date_column::DateColumn},
    timeline::spacing::{REGULAR_COVERAGE, Spacing},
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
        let dates = time::read(frame, &frame.columns[first].name, &texts, options)?;
        let mut dated = Self { codes, dates, headings: None };
        let is_stray = strays::take_out(&mut dated.dates.stamps, &dated.codes, options.strays);
        if dated.dates.stamps.iter().any(Option::is_none) {
            dated.drop_undated(frame, columns, &texts, &is_stray, findings);
        }
        if dated.headings.is_none() {
            dated.drop_footer(frame, findings);
        }
        Ok(Some(dated))
    }

    fn drop_footer(&mut self, frame: &mut Frame, findings: &mut Findings) {
        let kept = frame.rows.len() - footer::rows(frame, self);
        frame.rows.drain(kept..).for_each(|row| findings.footer(row));
        for code in self.codes.split_off(kept) {
            self.dates.stamps[code as usize].take_if(|_| !self.codes.contains(&code));
        }
    }

    fn drop_undated(
        &mut self,
        frame: &mut Frame<'a>,
        columns: &[usize],
        texts: &[Cow<str>],
        is_stray: &[bool],
        findings: &mut Findings,
    ) {
        let is_dated: Vec<bool> =
            (0..frame.rows.len()).map(|at| self.stamp(at).is_some()).collect();
        let blocks = Blocks::find(frame, self, &is_dated);
        let numeric: Vec<usize> =
            frame.of_kind(Kind::Number).filter(|column| !columns.contains(column)).collect();
        for at in (0..frame.rows.len()).filter(|&at| !is_dated[at]) {
            let row = frame.rows[at];
            let code = self.codes[at] as usize;
            if is_stray[code] {
                findings.stray(row, columns);
            } else if blocks.as_ref().is_some_and(|blocks| blocks.rows.binary_search(&row).is_ok())
            {
                findings.heading(row);
            } else if self.dates.is_longer_period(&texts[code]) {
                findings.total(row);
            } else {
                findings.undated(frame, row, columns, &numeric);
            }
        }
        self.headings = blocks.map(|blocks| blocks.headings);
        for list in [&mut frame.rows, &mut self.codes] {
            let mut keeps = is_dated.iter();
            list.retain(|_| keeps.next() == Some(&true));
        }
    }

    /// Whether the times keep to no grid, or leave much of it empty.
    pub(super) fn is_irregular(&self) -> bool {
        let spacing = Spacing::new(self.dates.stamps.iter().flatten().copied());
        let natural = spacing.natural(self.dates.grain);
        let crowd = 10 * spacing.periods(natural).len() < 9 * spacing.stamps().len();
        natural.week().is_some() && (crowd || spacing.coverage(natural) < REGULAR_COVERAGE)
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
