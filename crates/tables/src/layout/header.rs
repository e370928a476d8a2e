//! Finds the row that names the columns, and reads their names.

use foldhash::HashSet;
use lookback_series::{Problem, words::quoted};

use super::{
    frame::Frame,
    hints::{Hint, is_unit},
};
use crate::{Table, cells::Kind, column_letters, table::TOP_ROWS, total_labels::mentions_total};

/// The header's row, if there is one, and the first row of the body. `whole` has all rows as its body.
pub(super) fn find(whole: &Frame) -> (Option<usize>, usize) {
    let table = whole.table;
    let top = || whole.rows.iter().take(TOP_ROWS).map(|&row| row as usize);
    let has_dates = whole.of_kind(Kind::Date).next().is_some();
    // Whether a row has a cell of one kind in a column of another.
    let has = |row: usize, kind: Kind, usual: Kind| {
        whole.of_kind(usual).any(|column| Kind::of(table.cell(row, column)) == kind)
    };
    let is_dated = |row: usize| has(row, Kind::Date, Kind::Date);
    let has_data =
        |&row: &usize| has(row, Kind::Number, Kind::Number) && (is_dated(row) || !has_dates);
    let first_data = top()
        .filter(has_data)
        .find(|&row| !has(row, Kind::Text, Kind::Number))
        .or_else(|| top().find(has_data).filter(|_| has_dates))
        .unwrap_or(1.min(table.rows()));

    let usual_fill = top().map(|row| table.filled(row)).max().unwrap_or(0);
    let is_total = |row: usize| {
        table.row(row).any(mentions_total)
            && table.row(row).any(|cell| Kind::of(cell) == Kind::Number)
    };
    // A header has no date where the dates go, and may leave their column unnamed.
    let could_be_header =
        |&row: &usize| table.row_length(row) * 2 > usual_fill && !is_dated(row) && !is_total(row);
    let body = top().filter(|&row| row >= first_data);
    let body_width = body.map(|row| table.row_length(row)).max().unwrap_or(usual_fill);
    let merit = |&row: &usize| {
        let is_units = row > 0
            && table.row(row).filter(|cell| is_unit(cell)).count() * 2 > table.filled(row)
            && table.filled(row - 1) >= table.filled(row);
        (
            !is_units,
            table.filled(row).min(body_width),
            table.row(row).filter_map(Hint::of).count() > 1,
        )
    };
    match top().take_while(|&row| row < first_data).filter(could_be_header).max_by_key(merit) {
        Some(header) if is_upper_half(table, header, first_data) => (Some(header + 1), header + 2),
        Some(header) => (Some(header), header + 1),
        None => {
            (None, top().find(|&row| is_dated(row)).map_or(first_data, |row| row.min(first_data)))
        }
    }
}

fn is_upper_half(table: &Table, row: usize, first_data: usize) -> bool {
    row + 1 < first_data
        && repeats_names(table, row)
        && table.row_length(row + 1) >= table.row_length(row)
}

fn repeats_names(table: &Table, row: usize) -> bool {
    let mut seen = HashSet::default();
    !table.row(row).filter(|name| !name.is_empty()).all(|name| seen.insert(name))
}

/// Whether the row above the header names groups of columns, as regions over their products.
pub(super) fn has_groups(table: &Table, header: usize) -> bool {
    header > 0
        && table.row(header - 1).skip(1).filter(|cell| !cell.is_empty()).count() > 1
        && (repeats_names(table, header) || repeats_names(table, header - 1))
}

/// Each column's own name, and a full name that no other column has.
pub(super) fn names(table: &Table, header: Option<usize>) -> Vec<(&str, String)> {
    let groups = header.filter(|&row| has_groups(table, row)).map(|row| row - 1);
    let unnamed = usize::from(header.is_some_and(|row| skips_row_numbers(table, row)));
    let (mut group, mut seen) = ("", HashSet::default());
    let name = |column: usize| {
        let place = header.zip(column.checked_sub(unnamed));
        let own = place.map_or("", |(row, column)| table.cell(row, column));
        // A merged cell holds its text only in its first column.
        let above = groups.filter(|_| column > 0).map(|row| table.cell(row, column));
        group = above.filter(|cell| !cell.is_empty()).unwrap_or(group);
        let full = match (group, own) {
            (_, "") => column_letters(column),
            ("", _) => own.into(),
            _ => format!("{group} / {own}"),
        };
        match seen.insert(full.to_lowercase()) {
            true => (own, full),
            false => (own, format!("{full} ({})", column_letters(column))),
        }
    };
    (0..table.width()).map(name).collect()
}

/// R numbers the rows in a first column, and starts the header without a cell for it.
fn skips_row_numbers(table: &Table, header: usize) -> bool {
    let is_numbered = |row: usize| {
        table.cell(row, 0).parse() == Ok(row - header) && table.written_length(row) == table.width()
    };
    table.delimiter.is_some()
        && table.written_length(header) + 1 == table.width()
        && !table.cell(header, 0).is_empty()
        && Hint::of(table.cell(header, 0)).is_none_or(|hint| !matches!(hint, Hint::Time(_)))
        && (header + 1..table.rows()).take(20).all(is_numbered)
        && header + 1 < table.rows()
        && Kind::of(table.cell(header + 1, 1)) == Kind::Text
}

/// Refuses a comma-separated file in which a number's own comma has cut it in two.
pub(super) fn check_rows_fit(frame: &Frame) -> Result<(), Problem> {
    let table = frame.table;
    let Some(header) = frame.header.filter(|_| table.delimiter == Some(b',')) else {
        return Ok(());
    };
    let named = table.written_length(header) + usize::from(skips_row_numbers(table, header));
    if named >= table.width() {
        return Ok(());
    }
    let halves = |row: usize| {
        let ends_in_number = Kind::of(table.cell(row, table.row_length(row) - 1)) == Kind::Number;
        let pairs = table.row(row).zip(table.row(row).skip(1));
        let joined = pairs.map(|(whole, rest)| format!("{whole},{rest}"));
        let number =
            joined.filter(|both| !both.starts_with(',') && Kind::of(both) == Kind::Number).last();
        let spills = ends_in_number || frame.columns[named - 1].kind == Kind::Text;
        Some((row, number.filter(|_| spills)?))
    };
    let too_long =
        frame.rows.iter().map(|&row| row as usize).filter(|&row| table.row_length(row) > named);
    match too_long.filter_map(halves).next() {
        None => Ok(()),
        Some((row, number)) => Err(Problem::new(format!(
            "Row {} has more cells than the header, so {} may be one number cut at its comma. Save the file with semicolons or with quotes around its numbers, or give each column a name.",
            row + 1,
            quoted(&number)
        ))),
    }
}
