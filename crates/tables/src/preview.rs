//! The first and last rows of a table as they were written, for a user to check.

use serde::{Deserialize, Serialize};

use crate::{Account, Table};

const FIRST_ROWS: usize = 8;
const LAST_ROWS: usize = 3;
const MOST_LEFT_OUT: usize = 5;
const MOST_COLUMNS: usize = 60;
const LONGEST_CELL: usize = 80;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RawRow {
    /// From 1, as a spreadsheet numbers it.
    pub number: usize,
    pub cells: Vec<String>,
    pub is_header: bool,
    pub is_left_out: bool,
}

impl Table {
    /// The top of the table, its end, and the first rows between them that were left out.
    pub fn preview(&self, account: &Account) -> Vec<RawRow> {
        let top = account.body_start.saturating_sub(FIRST_ROWS)
            ..self.rows().min(account.body_start + FIRST_ROWS);
        let left_out = account.left_out.iter().take(MOST_LEFT_OUT).map(|&row| row as usize);
        let mut rows: Vec<usize> =
            top.chain(left_out).chain(self.rows().saturating_sub(LAST_ROWS)..self.rows()).collect();
        rows.sort_unstable();
        rows.dedup();
        let raw = |row: usize| {
            let is_header = Some(row) == account.header;
            let is_above = row < account.body_start && !is_header;
            RawRow {
                number: row + 1,
                cells: (0..self.width().min(MOST_COLUMNS))
                    .map(|column| self.cell(row, column).chars().take(LONGEST_CELL).collect())
                    .collect(),
                is_header,
                is_left_out: is_above
                    || self.filled(row) == 0
                    || account.left_out.binary_search(&(row as u32)).is_ok(),
            }
        };
        rows.into_iter().map(raw).collect()
    }
}
