//! Finds the columns to forecast among those of numbers.

use lookback_series::{OptionName, Problem, summary::median};

use super::{
    frame::Frame,
    hints::{Hint, ends_in_measure, names_budget, names_budget_of, only_starts_as_input},
    logs,
};
use crate::{
    Decimal, Guess,
    cells::{
        Kind,
        number::{Written, flag_as_digit, is_missing},
    },
    total_labels::mentions_total,
};

/// Series side by side are within this factor of each other in size. An input rarely is.
const ALIKE: f64 = 5.0;

/// What the ids and the dates have shown of a table's rows.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    /// They fall irregularly, or several to a series and time.
    pub are_events: bool,
    /// Each date has one, as when each column is a series.
    pub is_plain: bool,
}

/// The value columns among the `free` ones, or none if the rows are to be counted.
pub(super) fn guess(
    frame: &Frame,
    free: &[usize],
    rows: Rows,
) -> Result<(Vec<usize>, Option<Guess>), Problem> {
    let (mut identifiers, free): (Vec<usize>, Vec<usize>) =
        free.iter().partition(|&&column| logs::is_identifier(frame, column, rows.are_events));
    let numeric: Vec<usize> =
        free.iter().copied().filter(|&column| frame.columns[column].kind == Kind::Number).collect();
    identifiers.extend(free.iter().filter(|&&column| logs::holds_references(frame, column)));
    if rows.are_events && logs::lacks_quantity(frame, &free, &identifiers) {
        return Ok((Vec::new(), Some(Guess::RowsCounted { others: frame.names(&numeric) })));
    }

    let candidates = candidates(frame, &numeric, rows.is_plain);
    let columns = match candidates.as_slice() {
        [] => last_resort(frame, &numeric, rows.is_plain).into_iter().collect(),
        _ => choose(frame, &candidates, rows.is_plain),
    };
    if columns.is_empty() {
        let question = "No column holds numbers to forecast. Which one has the values? To count the rows, choose none.";
        return Err(frame.ask(OptionName::Y, question.into()));
    }
    let is_unsaved = |column: &usize| frame.table.unsaved_columns.contains(column);
    let lacks_named = || {
        let is_named = |&column: &usize| is_named(frame, column, rows.is_plain);
        !columns.iter().any(is_named)
            && free.iter().copied().filter(is_unsaved).any(|one| is_named(&one))
    };
    if columns.iter().all(is_unsaved) || lacks_named() {
        return Err(frame.ask(OptionName::Y, "The value column has no saved numbers.".into()));
    }
    // Those that go on after the last value are inputs, and have a decision of their own.
    let is_rival = |column: &usize| {
        columns.binary_search(column).is_err() && !outlast(frame, columns[0], &[*column])
    };
    let is_budget = |&column: &usize| names_budget(&frame.columns[column].name);
    let could_be = |column: &usize| candidates.binary_search(column).is_ok() || is_budget(column);
    let others: Vec<usize> = numeric.iter().copied().filter(could_be).filter(is_rival).collect();
    let ends_first = (2..=4).contains(&columns.len()) && outlast(frame, columns[0], &columns[1..]);
    let guess = (!others.is_empty() || ends_first)
        .then(|| Guess::Values { columns: frame.names(&columns), others: frame.names(&others) });
    Ok((columns, guess))
}

fn measures(frame: &Frame, column: usize, is_plain: bool) -> bool {
    match frame.columns[column].hint {
        Some(Hint::Record) => is_plain && !counts_up(frame, column),
        Some(Hint::Item | Hint::Group) => is_plain,
        _ => true,
    }
}

fn candidates(frame: &Frame, numeric: &[usize], is_plain: bool) -> Vec<usize> {
    let could_be_value = |&column: &usize| match frame.columns[column].hint {
        Some(Hint::Quantity | Hint::Amount) => true,
        Some(Hint::Input | Hint::Time(_)) => false,
        _ => measures(frame, column, is_plain) && !numbers_the_rows(frame, column),
    };
    let sure = without_budgets(
        frame,
        without_flags(frame, numeric.iter().copied().filter(could_be_value).collect()),
    );
    let has_named = sure.iter().any(|&column| is_named(frame, column, is_plain));
    // "Event Hall" is one more among places, and "Price EUR" is not.
    let is_one_more = |column: usize| {
        is_plain
            && !has_named
            && only_starts_as_input(&frame.columns[column].name)
            && !holds_flags(frame, column)
            && sure
                .iter()
                .any(|&other| are_alike(frame, column, other) && !outlast(frame, other, &[column]))
    };
    numeric
        .iter()
        .copied()
        .filter(|&column| sure.binary_search(&column).is_ok() || is_one_more(column))
        .collect()
}

fn is_named(frame: &Frame, column: usize, is_plain: bool) -> bool {
    let profile = &frame.columns[column];
    profile.hint.is_some_and(Hint::is_value) && !(is_plain && mentions_total(&profile.name))
}

fn choose(frame: &Frame, candidates: &[usize], is_plain: bool) -> Vec<usize> {
    let named: Vec<usize> =
        candidates.iter().copied().filter(|&column| is_named(frame, column, is_plain)).collect();
    let drive = |first: usize, others: &[usize]| {
        let are_series = is_plain && others.iter().all(|&other| are_alike(frame, first, other));
        others.len() <= 3 && outlast(frame, first, others) && !are_series
    };
    match (named.as_slice(), candidates) {
        ([], &[first, ref others @ ..]) if drive(first, others) => vec![first],
        ([], _) => candidates.into(),
        ([_, _, ..], _) if is_plain => candidates.into(),
        ([first, ..], _) => {
            let quantity =
                named.iter().find(|&&column| frame.columns[column].hint == Some(Hint::Quantity));
            vec![*quantity.unwrap_or(first)]
        }
    }
}

fn last_resort(frame: &Frame, numeric: &[usize], is_plain: bool) -> Option<usize> {
    let only_starts_as_id = |&column: &usize| {
        let profile = &frame.columns[column];
        profile.hint.is_some_and(|hint| hint.is_id() || hint == Hint::Record)
            && ends_in_measure(&profile.name)
            && !counts_up(frame, column)
    };
    let mut columns = numeric.iter().copied();
    columns
        .clone()
        .rfind(only_starts_as_id)
        .or_else(|| columns.rfind(|&column| measures(frame, column, is_plain)))
}

/// A budget beside what it is the budget of. One that goes on after it needs no clear name.
fn without_budgets(frame: &Frame, columns: Vec<usize>) -> Vec<usize> {
    let name = |column: usize| frame.columns[column].name.as_str();
    let others: Vec<usize> =
        columns.iter().copied().filter(|&column| !names_budget(name(column))).collect();
    let Some(&first) = others.first() else { return columns };
    let is_budget = |column: usize| {
        names_budget_of(name(column), name(first))
            || names_budget(name(column)) && outlast(frame, first, &[column])
    };
    columns.into_iter().filter(|&column| !is_budget(column)).collect()
}

/// Ones and zeros beside a single other column are its flags. Among several, they are slow sellers.
fn without_flags(frame: &Frame, columns: Vec<usize>) -> Vec<usize> {
    let is_measure = |&column: &usize| {
        frame.columns[column].hint.is_some_and(Hint::is_value) || !holds_flags(frame, column)
    };
    let others: Vec<usize> = columns.iter().copied().filter(is_measure).collect();
    if others.len() == 1 && columns.len() <= 4 { others } else { columns }
}

pub(super) fn holds_flags(frame: &Frame, column: usize) -> bool {
    frame.sample(column).all(|cell| matches!(flag_as_digit(cell), "0" | "1"))
}

/// Whether two columns have numbers of the same size, and both whole ones or neither.
fn are_alike(frame: &Frame, one: usize, other: usize) -> bool {
    let describe = |column: usize| {
        let read = |cell| {
            Written::parse(cell)
                .and_then(|written| written.read(Decimal::Point).or(written.read(Decimal::Comma)))
        };
        let mut numbers: Vec<f64> = frame.sample(column).filter_map(read).collect();
        (numbers.iter().all(|number| number.fract() == 0.0), median(&mut numbers))
    };
    let [(is_whole, size), (is_other_whole, other_size)] = [one, other].map(describe);
    is_whole == is_other_whole && (1.0 / ALIKE..=ALIKE).contains(&(size / other_size))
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
