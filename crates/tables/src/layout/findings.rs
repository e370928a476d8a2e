//! Collects what was left out of a table or could not be read, and words the notes about it.

use lookback_series::{
    OptionName, Problem,
    words::{count, list},
};

use super::frame::Frame;
use crate::{
    Account, Decision, Guess, Reach,
    cells::{Kind, date_column::DateColumn},
    total_labels::{mentions_total, names_average},
};

/// Beyond this share of bad cells the column was misunderstood, and no result can be trusted.
const MOST_BAD_SHARE: f64 = 0.2;
const QUOTED: usize = 3;

/// Places are rows and columns of the table, from 0.
#[derive(Default)]
pub(super) struct Findings {
    totals: Vec<u32>,
    text_rows: Vec<u32>,
    headings: Vec<u32>,
    bad_dates: Vec<u32>,
    date_columns: Vec<usize>,
    bad_numbers: Vec<(u32, usize)>,
    strays: Vec<(u32, Vec<usize>)>,
    pub decisions: Vec<Decision>,
    pub notes: Vec<String>,
}

impl Findings {
    /// Records a row whose date cannot be read: a total, a footer, or a mistake.
    pub(super) fn undated(
        &mut self,
        frame: &Frame,
        row: u32,
        date_columns: &[usize],
        value_columns: &[usize],
    ) {
        let cell = |column: usize| frame.table.cell(row as usize, column);
        let has_value = value_columns.iter().any(|&column| Kind::of(cell(column)) == Kind::Number);
        let is_last_and_bare = cell(date_columns[0]).is_empty() && frame.rows.last() == Some(&row);
        if !has_value {
            self.text_rows.push(row);
        } else if is_last_and_bare
            || frame.table.row(row as usize).any(|cell| mentions_total(cell) || names_average(cell))
        {
            self.totals.push(row);
        } else {
            self.bad_dates.push(row);
            self.date_columns = date_columns.into();
        }
    }

    /// Records the cells of a date far from all others.
    pub(super) fn stray(&mut self, row: u32, columns: &[usize]) {
        self.strays.push((row, columns.into()));
    }

    pub(super) fn footer(&mut self, row: u32) {
        self.text_rows.push(row);
    }

    /// For guesses that touch the whole table.
    pub(super) fn decide(&mut self, guesses: impl IntoIterator<Item = Guess>) {
        self.decisions.extend(guesses.into_iter().map(Decision::from));
    }

    pub(super) fn take_from(&mut self, dates: &mut DateColumn) {
        self.decide(dates.guesses.drain(..));
        self.notes.append(&mut dates.notes);
    }

    pub(super) fn total(&mut self, row: u32) {
        self.totals.push(row);
    }

    /// Records a row that names the rows below it.
    pub(super) fn heading(&mut self, row: u32) {
        self.headings.push(row);
    }

    pub(super) fn bad_number(&mut self, row: u32, column: usize) {
        self.bad_numbers.push((row, column));
    }

    /// The decisions and the notes, or a refusal if too many of the `cells` read were bad.
    pub(super) fn finish(
        mut self,
        frame: &Frame,
        cells: usize,
        account: &mut Account,
    ) -> Result<(Vec<Decision>, Vec<String>), Problem> {
        let quote_date = |row: u32, columns: &[usize]| {
            let cells = columns.iter().map(|&column| frame.quote(row as usize, column));
            cells.collect::<Vec<_>>().join(" with ")
        };
        let bad_dates = quote_some(&self.bad_dates, |&row| quote_date(row, &self.date_columns));
        let bad_numbers =
            quote_some(&self.bad_numbers, |&(row, column)| frame.quote(row as usize, column));
        let too_many = |bad: usize, of: usize| bad > 2 && bad as f64 > MOST_BAD_SHARE * of as f64;
        if too_many(self.bad_dates.len(), frame.rows.len()) {
            let message = format!(
                "Too many dates cannot be read: {bad_dates}. Write them all the same way, as in 2024-01-31."
            );
            return Err(Problem::at(OptionName::TimeId, message));
        }
        if too_many(self.bad_numbers.len(), cells) {
            return Err(Problem::at(
                OptionName::Y,
                format!("Too many values are not numbers: {bad_numbers}."),
            ));
        }

        if !self.strays.is_empty() {
            let cells = quote_some(&self.strays, |(row, columns)| quote_date(*row, columns));
            let reach = Reach::rows(self.strays.len(), frame.rows.len() + self.strays.len());
            self.decisions.push(Decision { guess: Guess::Strays { cells }, reach });
        }

        let mut notes = Vec::new();
        if !self.bad_numbers.is_empty() {
            notes.push(format!("Not a number, so taken as missing: {bad_numbers}."));
        }
        if !self.bad_dates.is_empty() {
            let rows = count(self.bad_dates.len(), "row");
            notes.push(format!("Left out {rows} with a date that cannot be read: {bad_dates}."));
        }
        notes.extend(frame.notes());
        for (rows, what) in [
            (&self.totals, "total row"),
            (&self.headings, "group heading"),
            (&self.text_rows, "footer or text row"),
        ] {
            if !rows.is_empty() {
                notes.push(format!(
                    "Left out {}: row {}.",
                    count(rows.len(), what),
                    list(rows.iter().map(|row| row + 1), 5)
                ));
            }
        }
        notes.extend(self.notes);
        account.left_out = [self.totals, self.headings, self.text_rows, self.bad_dates].concat();
        let strays = self.strays.iter().map(|(row, _)| *row);
        account.left_out.extend(strays.filter(|&row| row as usize >= frame.body_start));
        account.left_out.sort_unstable();
        Ok((self.decisions, notes))
    }
}

fn quote_some<T>(places: &[T], quote: impl Fn(&T) -> String) -> String {
    let shown = |(index, place)| if index < QUOTED { quote(place) } else { String::new() };
    list(places.iter().enumerate().map(shown), QUOTED)
}
