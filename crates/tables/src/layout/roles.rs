//! Keeps each column's role, and tells the values from the inputs among the columns of numbers.

use lookback_series::{Problem, words::quoted};

use super::{
    dated_rows::DatedRows,
    frame::Frame,
    hints::{Hint, ends_in_measure},
};
use crate::{
    Role,
    cells::{
        Kind,
        number::{flag_as_digit, is_missing},
        number_column::NumberColumn,
    },
    total_labels::mentions_total,
};

pub(super) struct Roles(Vec<Role>);

impl Roles {
    pub(super) fn new(frame: &Frame) -> Self {
        Self(vec![Role::Unused; frame.columns.len()])
    }

    pub(super) fn of(&self, column: usize) -> Role {
        self.0[column]
    }

    pub(super) fn free(&self) -> Vec<usize> {
        (0..self.0.len()).filter(|&column| self.0[column] == Role::Unused).collect()
    }

    pub(super) fn give(
        &mut self,
        frame: &Frame,
        columns: &[usize],
        role: Role,
    ) -> Result<(), Problem> {
        for &column in columns {
            if std::mem::replace(&mut self.0[column], role) != Role::Unused {
                let name = quoted(&frame.columns[column].name);
                return Err(Problem::new(format!(
                    "The column {name} is given two roles. It can be the id, the date, the value or an input."
                )));
            }
        }
        Ok(())
    }

    /// The columns that the user has `chosen` for a role, or else a `guess` among the free ones.
    pub(super) fn settle(
        &mut self,
        frame: &Frame,
        chosen: Option<Vec<usize>>,
        role: Role,
        guess: impl FnOnce(&[usize]) -> Vec<usize>,
    ) -> Result<Vec<usize>, Problem> {
        if let Some(columns) = chosen {
            return Ok(columns);
        }
        let columns = guess(&self.free());
        self.give(frame, &columns, role)?;
        Ok(columns)
    }
}

/// The columns to forecast, among the `free` ones. `is_plain` says that each date has one row,
/// as when each column is a series.
pub(super) fn guess_values(frame: &Frame, free: &[usize], is_plain: bool) -> Vec<usize> {
    let hint = |column: usize| frame.columns[column].hint;
    let measures = |&column: &usize| {
        frame.columns[column].kind == Kind::Number
            && match hint(column) {
                Some(Hint::Record) => is_plain && !counts_up(frame, column),
                Some(Hint::Item | Hint::Group) => is_plain,
                _ => true,
            }
    };
    let numeric: Vec<usize> = free.iter().copied().filter(measures).collect();
    let could_be_value = |&column: &usize| match hint(column) {
        Some(Hint::Quantity | Hint::Amount) => true,
        Some(Hint::Input | Hint::Time(_)) => false,
        _ => !numbers_the_rows(frame, column),
    };
    let candidates = without_flags(frame, numeric.iter().copied().filter(could_be_value).collect());
    let is_named = |&column: &usize| {
        hint(column).is_some_and(Hint::is_value)
            && !(is_plain && mentions_total(&frame.columns[column].name))
    };
    let named: Vec<usize> = candidates.iter().copied().filter(is_named).collect();
    match (named.as_slice(), candidates.as_slice()) {
        ([], []) => last_resort(frame, free).or(numeric.last().copied()).into_iter().collect(),
        ([], &[first, ref others @ ..]) if others.len() <= 3 && outlast(frame, first, others) => {
            vec![first]
        }
        ([], _) => candidates,
        ([_, _, ..], _) if is_plain => candidates,
        ([first, ..], _) => {
            vec![
                *named
                    .iter()
                    .find(|&&column| hint(column) == Some(Hint::Quantity))
                    .unwrap_or(first),
            ]
        }
    }
}

fn last_resort(frame: &Frame, free: &[usize]) -> Option<usize> {
    free.iter().copied().rfind(|&column| {
        let profile = &frame.columns[column];
        profile.kind == Kind::Number
            && profile.hint.is_some_and(|hint| hint.is_id() || hint == Hint::Record)
            && ends_in_measure(&profile.name)
            && !counts_up(frame, column)
    })
}

/// Ones and zeros beside a single other column are its flags. Among several, they are slow sellers.
fn without_flags(frame: &Frame, columns: Vec<usize>) -> Vec<usize> {
    let is_measure = |&column: &usize| {
        frame.columns[column].hint.is_some_and(Hint::is_value) || !holds_flags(frame, column)
    };
    let others: Vec<usize> = columns.iter().copied().filter(is_measure).collect();
    if others.len() == 1 && columns.len() <= 4 { others } else { columns }
}

fn holds_flags(frame: &Frame, column: usize) -> bool {
    frame.sample(column).all(|cell| matches!(flag_as_digit(cell), "0" | "1"))
}

/// Whole numbers that never fall, as order numbers.
fn counts_up(frame: &Frame, column: usize) -> bool {
    let numbers: Option<Vec<u64>> = frame.sample(column).map(|cell| cell.parse().ok()).collect();
    numbers.is_some_and(|numbers| numbers.is_sorted() && numbers.first() < numbers.last())
}

/// A first column that only counts 0, 1, 2 or 1, 2, 3, as data frames and SAS listings have.
pub(super) fn numbers_the_rows(frame: &Frame, column: usize) -> bool {
    let counts_from = |first: usize| {
        frame.cells(column).take(20).zip(first..).all(|(cell, row)| cell.parse() == Ok(row))
    };
    column == 0 && (counts_from(0) || counts_from(1))
}

/// Whether all the `others` go on in the table's last row, where the `value` has stopped.
fn outlast(frame: &Frame, value: usize, others: &[usize]) -> bool {
    let Some(&last) = frame.rows.last() else { return false };
    let is_filled = |&column: &usize| !is_missing(frame.table.cell(last as usize, column));
    !is_filled(&value) && others.iter().all(is_filled)
}

/// The `free` columns that have numbers or flags for dates after the file's last value.
pub(super) fn guess_inputs(
    frame: &Frame,
    free: &[usize],
    dated: &DatedRows,
    values: &[NumberColumn],
) -> Vec<usize> {
    let could_drive = |&column: &usize| {
        let profile = &frame.columns[column];
        profile.hint.is_none_or(|hint| hint == Hint::Input || hint.is_value())
            && (profile.kind == Kind::Number
                || profile.kind == Kind::Text && holds_flags(frame, column))
    };
    let mut drivers: Vec<usize> = free.iter().copied().filter(could_drive).collect();
    if drivers.is_empty() {
        return drivers;
    }
    let positions = 0..frame.rows.len();
    let has_value = |&at: &usize| values.iter().any(|column| !column.values[at].is_nan());
    let last = positions.clone().filter(has_value).map(|at| dated.stamp(at)).max().flatten();
    let future: Vec<u32> =
        positions.filter(|&at| dated.stamp(at) > last).map(|at| frame.rows[at]).collect();
    drivers.retain(|&column| {
        let cell = |&row: &u32| flag_as_digit(frame.table.cell(row as usize, column));
        future.iter().map(cell).any(|cell| Kind::of(cell) == Kind::Number)
    });
    drivers
}
