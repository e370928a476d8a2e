//! A grid of text cells, as a spreadsheet would show the file.

use serde::{Deserialize, Serialize};

use crate::Decision;

/// How far down a header is looked for.
pub(crate) const TOP_ROWS: usize = 100;

/// All cells share one buffer, so that a table takes little more memory than its file.
/// Rows keep their places, empty ones too, so that messages can name them.
#[derive(Debug)]
pub struct Table {
    text: String,
    bounds: Bounds,
    /// What separated the cells, if they came from text.
    pub(crate) delimiter: Option<u8>,
    pub(crate) sheets: Option<Sheets>,
    /// What its source had to guess, and what else a reader should know of it.
    pub(crate) decisions: Vec<Decision>,
    pub(crate) notes: Vec<String>,
    /// Those with formulas that were saved without their values.
    pub(crate) unsaved_columns: Vec<usize>,
    /// Its source does not say which fractions are shown as percentages.
    pub(crate) lacks_formats: bool,
}

/// The sheets of the workbook that a table came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sheets {
    pub names: Vec<String>,
    pub read: String,
    /// Its columns that store digits as text, which an export must do too if it is to join back.
    pub text_columns: Vec<usize>,
}

/// Where a table's rows and cells lie in its text. One byte stands between two cells of a row.
#[derive(Debug)]
pub(crate) struct Bounds {
    /// For each row, where its cells start, and where one more would.
    cell_starts: Vec<u32>,
    /// Where each row's part of `cell_starts` begins, and that of the row to come.
    row_starts: Vec<u32>,
    width: usize,
    /// How many cells each of the first rows was written with, empty ones at its end included.
    written_lengths: Vec<usize>,
}

impl Bounds {
    pub(crate) fn with_capacity(rows: usize, cells: usize) -> Self {
        let starts = |count: usize| {
            let mut starts = Vec::with_capacity(count + 1);
            starts.push(0);
            starts
        };
        Self {
            cell_starts: starts(cells + rows),
            row_starts: starts(rows),
            width: 0,
            written_lengths: Vec::new(),
        }
    }

    #[inline(always)]
    pub(crate) fn end_cell(&mut self, end: usize) {
        self.cell_starts.push(end as u32 + 1);
    }

    /// Closes the row of the cells ended so far, less any empty ones at its end.
    #[inline(always)]
    pub(crate) fn end_row(&mut self, next_row_start: usize) {
        let start = self.row_starts[self.rows()] as usize;
        if self.written_lengths.len() < TOP_ROWS {
            self.written_lengths.push(self.cell_starts.len() - 1 - start);
        }
        while matches!(self.cell_starts[start..], [.., last, next] if last + 1 == next) {
            self.cell_starts.pop();
        }
        self.width = self.width.max(self.cell_starts.len() - 1 - start);
        self.row_starts.push(self.cell_starts.len() as u32);
        self.cell_starts.push(next_row_start as u32);
    }

    /// Forgets the cells ended since the last row.
    pub(crate) fn restart_row(&mut self) {
        self.cell_starts.truncate(self.row_starts[self.rows()] as usize + 1);
    }

    #[inline(always)]
    pub(crate) fn rows(&self) -> usize {
        self.row_starts.len() - 1
    }

    /// Where the cells of a row start, and where one more would.
    #[inline(always)]
    fn of_row(&self, row: usize) -> &[u32] {
        &self.cell_starts[self.row_starts[row] as usize..self.row_starts[row + 1] as usize]
    }
}

impl Table {
    pub(crate) fn new(text: String, bounds: Bounds) -> Self {
        Self {
            text,
            bounds,
            delimiter: None,
            sheets: None,
            decisions: Vec::new(),
            notes: Vec::new(),
            unsaved_columns: Vec::new(),
            lacks_formats: false,
        }
    }

    pub(crate) fn empty() -> Self {
        Self::new(String::new(), Bounds::with_capacity(0, 0))
    }

    pub(crate) fn push_cell(&mut self, cell: &str) {
        if is_between_quotes(cell.as_bytes()) {
            self.text.extend(["\"", cell, "\""]);
        } else {
            self.text.push_str(cell);
        }
        self.bounds.end_cell(self.text.len());
        self.text.push('\t');
    }

    pub(crate) fn end_row(&mut self) {
        self.bounds.end_row(self.text.len());
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.bounds.cell_starts.len() - self.bounds.row_starts.len()
    }

    /// The size that the table would have as text.
    pub(crate) fn bytes(&self) -> u64 {
        self.text.len() as u64
    }

    pub fn rows(&self) -> usize {
        self.bounds.rows()
    }

    /// The length of the longest row.
    pub fn width(&self) -> usize {
        self.bounds.width
    }

    /// The cells of a row up to its last filled one.
    #[inline]
    pub fn row_length(&self, row: usize) -> usize {
        self.bounds.of_row(row).len() - 1
    }

    /// With the empty cells at its end, for a row that could be the header.
    pub(crate) fn written_length(&self, row: usize) -> usize {
        self.bounds.written_lengths.get(row).copied().unwrap_or(self.width())
    }

    /// A cell without the space around it; empty past the end of its row.
    #[inline(always)]
    pub fn cell(&self, row: usize, column: usize) -> &str {
        let Some(&[start, next, ..]) = self.bounds.of_row(row).get(column..) else { return "" };
        let (start, end) = (start as usize, next as usize - 1);
        match self.text.get(start..end) {
            Some(cell) if is_bare(cell.as_bytes()) => cell,
            cell => bare(cell.unwrap_or_default()),
        }
    }

    #[inline(always)]
    pub(crate) fn is_blank(&self, row: usize) -> bool {
        let &[start, next, ..] = self.bounds.of_row(row) else { return true };
        let starts_filled =
            start + 1 < next && (b'0'..=b'z').contains(&self.text.as_bytes()[start as usize]);
        !starts_filled && self.has_no_cell(row)
    }

    #[inline(never)]
    fn has_no_cell(&self, row: usize) -> bool {
        self.row(row).all(str::is_empty)
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = &str> {
        (0..self.row_length(row)).map(move |column| self.cell(row, column))
    }

    /// How many cells of a row hold something.
    pub(crate) fn filled(&self, row: usize) -> usize {
        self.row(row).filter(|cell| !cell.is_empty()).count()
    }
}

/// A table takes such quotes off, so that a cell that has them of its own needs a second pair.
pub(crate) fn is_between_quotes(cell: &[u8]) -> bool {
    matches!(cell, [b'"', .., b'"'])
}

#[inline(always)]
fn is_bare(cell: &[u8]) -> bool {
    matches!(cell, [b'#'..=b'~', .., b'#'..=b'~'] | [b'#'..=b'~'] | [])
}

/// A cell between quotes is held without the doubling of those inside. The CSV reader also leaves
/// the quotes of `a, "b"`, and of `="007"`, which keeps Excel off an id.
#[inline(never)]
fn bare(cell: &str) -> &str {
    let cell = if is_between_quotes(cell.as_bytes()) { &cell[1..cell.len() - 1] } else { cell };
    if is_bare(cell.as_bytes()) {
        return cell;
    }
    let trimmed = trim(cell);
    let opened = trimmed.strip_prefix("=\"").or_else(|| cell.strip_prefix(" \""));
    opened.and_then(|rest| rest.strip_suffix('"')).map_or(trimmed, trim)
}

/// Takes off space, and the invisible marks that copying and joining files leave behind.
fn trim(cell: &str) -> &str {
    cell.trim_matches(|c: char| {
        c.is_whitespace()
            || matches!(c, '\0' | '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{1a}')
    })
}

/// A column's name in a spreadsheet: A, B, ... AA.
pub fn column_letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    match column / 26 {
        0 => last.to_string(),
        before => format!("{}{last}", column_letters(before - 1)),
    }
}
