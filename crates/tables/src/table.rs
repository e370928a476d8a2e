//! A grid of text cells, as a spreadsheet would show the file.

use serde::{Deserialize, Serialize};

/// All cells share one buffer, so that a table takes little more memory than its file.
/// Rows keep their places, empty ones too, so that messages can name them.
#[derive(Debug)]
pub struct Table {
    text: String,
    /// Where each cell starts in `text`, and where the last one ends.
    cell_starts: Vec<u32>,
    /// The first cell of each row, and the end of the last row.
    row_starts: Vec<u32>,
    width: usize,
    /// What separated the cells, if they came from text.
    pub(crate) delimiter: Option<u8>,
    pub(crate) sheets: Option<Sheets>,
}

/// The sheets of the workbook that a table came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sheets {
    pub names: Vec<String>,
    pub read: String,
}

impl Table {
    pub(crate) fn with_capacity(bytes: usize) -> Self {
        Self {
            text: String::with_capacity(bytes),
            cell_starts: vec![0],
            row_starts: vec![0],
            width: 0,
            delimiter: None,
            sheets: None,
        }
    }

    pub(crate) fn push_cell(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.cell_starts.push(self.text.len() as u32);
    }

    /// Closes the row of the cells pushed so far, less any empty ones at its end.
    pub(crate) fn end_row(&mut self) {
        let start = self.row_starts[self.rows()] as usize;
        while matches!(self.cell_starts[start..], [.., before, end] if before == end) {
            self.cell_starts.pop();
        }
        let end = self.cell_starts.len() - 1;
        self.width = self.width.max(end - start);
        self.row_starts.push(end as u32);
    }

    /// The size that the table would have as text.
    pub(crate) fn bytes(&self) -> u64 {
        (self.text.len() + self.cell_starts.len()) as u64
    }

    pub fn rows(&self) -> usize {
        self.row_starts.len() - 1
    }

    /// The length of the longest row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The cells of a row up to its last filled one.
    pub fn row_length(&self, row: usize) -> usize {
        (self.row_starts[row + 1] - self.row_starts[row]) as usize
    }

    /// A cell without the space around it; empty past the end of its row.
    #[inline]
    pub fn cell(&self, row: usize, column: usize) -> &str {
        if column >= self.row_length(row) {
            return "";
        }
        let index = self.row_starts[row] as usize + column;
        let cell =
            &self.text[self.cell_starts[index] as usize..self.cell_starts[index + 1] as usize];
        match cell.as_bytes() {
            [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => cell,
            _ => cell.trim(),
        }
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = &str> {
        (0..self.row_length(row)).map(move |column| self.cell(row, column))
    }

    /// How many cells of a row hold something.
    pub(crate) fn filled(&self, row: usize) -> usize {
        self.row(row).filter(|cell| !cell.is_empty()).count()
    }
}

/// A column's name in a spreadsheet: A, B, ... AA.
pub fn column_letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    match column / 26 {
        0 => last.to_string(),
        before => format!("{}{last}", column_letters(before - 1)),
    }
}
