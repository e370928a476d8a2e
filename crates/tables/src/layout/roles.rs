//! Tells the values from the inputs among the columns of numbers.

use super::{
    frame::Frame,
    hints::{Hint, mentions_total},
};
use crate::cells::{Kind, number::is_missing};

/// The columns to forecast, among the `free` ones. `is_plain` says that each date has one row,
/// as when each column is a series.
pub(super) fn guess_values(frame: &Frame, free: &[usize], is_plain: bool) -> Vec<usize> {
    let hint = |column: usize| frame.columns[column].hint;
    let numeric: Vec<usize> =
        free.iter().copied().filter(|&column| frame.columns[column].kind == Kind::Number).collect();
    let could_be_value = |&column: &usize| {
        let is_flag =
            || frame.sample(column).all(|cell| cell == "0" || cell == "1") && numeric.len() <= 4;
        match hint(column) {
            Some(Hint::Quantity | Hint::Amount) => true,
            Some(Hint::Input | Hint::Time(_)) => false,
            Some(Hint::Record | Hint::Item | Hint::Group) if !is_plain => false,
            _ => !is_flag() && !numbers_the_rows(frame, column),
        }
    };
    let candidates: Vec<usize> = numeric.iter().copied().filter(could_be_value).collect();
    let named: Vec<usize> = candidates
        .iter()
        .copied()
        .filter(|&column| {
            hint(column).is_some_and(Hint::is_value) && !mentions_total(&frame.columns[column].name)
        })
        .collect();
    match (named.as_slice(), candidates.as_slice()) {
        ([], []) => numeric.last().copied().into_iter().collect(),
        ([], [first, others @ ..])
            if (1..=3).contains(&others.len())
                && future_inputs(frame, *first, others) == others =>
        {
            vec![*first]
        }
        ([], _) => candidates,
        ([_, _, ..], _) if is_plain => candidates,
        _ => named
            .iter()
            .copied()
            .min_by_key(|&column| hint(column) != Some(Hint::Quantity))
            .into_iter()
            .collect(),
    }
}

/// A first column that only counts 0, 1, 2 or 1, 2, 3, as data frames and SAS listings have.
pub(super) fn numbers_the_rows(frame: &Frame, column: usize) -> bool {
    let counts_from = |first: usize| {
        frame.cells(column).take(20).zip(first..).all(|(cell, row)| cell.parse() == Ok(row))
    };
    column == 0 && (counts_from(0) || counts_from(1))
}

/// Those of the `others` that go on in the table's last row, where the `value` has stopped.
pub(super) fn future_inputs(frame: &Frame, value: usize, others: &[usize]) -> Vec<usize> {
    let Some(&last) = frame.rows.last() else { return Vec::new() };
    let is_filled = |column: usize| !is_missing(frame.table.cell(last as usize, column));
    others.iter().copied().filter(|&column| !is_filled(value) && is_filled(column)).collect()
}
