//! Logs, in which each row is one event: their identifiers, and whether they have a quantity.

use super::{
    frame::{Frame, Profile},
    hints::{Hint, ends_in_measure, has_word, names_a_thing},
    levels::Levels,
};
use crate::cells::Kind;

/// A log with a column of such a name lists cases. Its numbers describe them.
const CASE_WORDS: &str = "priority severity assignee";

/// So does one whose rows are numbered by such a name.
const CASE_NAMES: &str = "ticket case incident issue";

/// Words for what describes an event, and does not measure it.
const ATTRIBUTE_WORDS: &str =
    "duration minutes seconds score rating age priority latitude longitude zip postcode phone";

/// Unlike a column of comments, it is always filled, and mostly with something new.
pub(super) fn holds_order_numbers(frame: &Frame, column: usize) -> bool {
    let first_cells = || frame.cells(column).take(100);
    frame.columns[column].hint == Some(Hint::Record)
        && first_cells().all(|cell| !cell.is_empty())
        && Levels::new(first_cells()).values.len() * 20 > first_cells().count()
}

/// Whether nearly every row has a text of its own in a column, as in "INC0042".
pub(super) fn holds_references(frame: &Frame, column: usize) -> bool {
    let first_cells = || frame.cells(column).take(100);
    frame.columns[column].kind == Kind::Text
        && first_cells().all(|cell| cell.ends_with(|c: char| c.is_ascii_digit()))
        && Levels::new(first_cells()).values.len() * 4 > first_cells().count()
}

/// Whether a column's numbers name things. Among `events`, a serial number needs no name for that.
pub(super) fn is_identifier(frame: &Frame, column: usize, are_events: bool) -> bool {
    let profile = &frame.columns[column];
    let is_serial = || {
        let numbers: Option<Vec<i64>> =
            frame.sample(column).map(|cell| cell.parse().ok()).collect();
        numbers.is_some_and(|numbers| {
            let in_step = numbers.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) <= 1).count();
            let is_ordered = numbers.is_sorted() || numbers.iter().rev().is_sorted();
            let moves = Levels::new(numbers.iter()).values.len() * 10 >= numbers.len();
            let is_named = profile.hint == Some(Hint::Record);
            is_ordered
                && moves
                && numbers.len() >= 10
                && (is_named || in_step * 10 >= numbers.len() * 8)
        })
    };
    match profile.hint {
        _ if profile.kind != Kind::Number => false,
        Some(Hint::Item | Hint::Group | Hint::Record) if names_a_thing(&profile.name) => true,
        Some(Hint::Quantity | Hint::Amount | Hint::Input) => false,
        _ => are_events && is_serial(),
    }
}

/// Whether a log has no quantity among its `free` columns, beside the `identifiers` of its rows.
pub(super) fn lacks_quantity(frame: &Frame, free: &[usize], identifiers: &[usize]) -> bool {
    let has_identifier = !identifiers.is_empty();
    let columns = || free.iter().map(|&column| (column, &frame.columns[column]));
    // A quantity that cannot be read is a fault to be told, and no reason to count.
    let names_quantity = columns().any(|(column, profile)| {
        let is_wording = profile.kind == Kind::Text
            && !frame.sample(column).any(|cell| cell.contains(|c: char| c.is_ascii_digit()));
        profile.hint.is_some_and(Hint::is_value) && !is_wording
    });
    let mut numeric = columns()
        .map(|(_, profile)| profile)
        .filter(|profile| profile.kind == Kind::Number)
        .peekable();
    let has_items = frame.columns.iter().any(|profile| profile.hint == Some(Hint::Item));
    let names_cases = |(column, profile): (usize, &Profile)| {
        let numbers_them = identifiers.contains(&column) && has_word(&profile.name, CASE_NAMES);
        numbers_them || has_identifier && has_word(&profile.name, CASE_WORDS)
    };
    let lists_cases = !has_items && frame.columns.iter().enumerate().any(names_cases);
    let has_unreadable = columns().any(|(column, profile)| {
        profile.kind == Kind::Text
            && profile.hint.is_none()
            && frame.sample(column).all(|cell| cell.starts_with(|c: char| c.is_ascii_digit()))
    });
    let has_no_numbers = numeric.peek().is_none() && (has_identifier || !has_unreadable);
    let describes = |profile: &Profile| match profile.hint {
        Some(Hint::Time(_)) => true,
        Some(Hint::Item | Hint::Group | Hint::Record) => !ends_in_measure(&profile.name),
        _ => has_word(&profile.name, ATTRIBUTE_WORDS),
    };
    let only_describe = has_identifier && numeric.all(describes);
    !names_quantity && (has_no_numbers || lists_cases || only_describe)
}
