//! A file's columns as options name them, and the same columns in the next file.

use std::collections::{HashMap, HashSet};

use lookback_tables::{Column, Layout, Role, column_letters};

use crate::engine::DataView;

/// What an option says to name no column.
pub const NO_COLUMNS: &str = "none";

/// Goes between columns' positions and the text of an option, as the reader does.
#[derive(PartialEq)]
pub struct ColumnNames {
    names: Vec<String>,
    /// Of the first column with each normalized name.
    by_name: HashMap<String, usize>,
    by_letters: HashMap<String, usize>,
}

impl ColumnNames {
    pub fn new(columns: &[Column]) -> Self {
        let names: Vec<String> = columns.iter().map(|column| column.name.clone()).collect();
        let last_first = names.iter().enumerate().rev();
        let by_name = last_first.map(|(index, name)| (normalized(name), index)).collect();
        let by_letters = (0..names.len()).map(|index| (column_letters(index), index)).collect();
        Self { names, by_name, by_letters }
    }

    pub fn all(&self) -> &[String] {
        &self.names
    }

    fn first_named(&self, name: &str) -> Option<usize> {
        self.by_name.get(&normalized(name)).copied()
    }

    /// The columns that an option names, without any that the file does not have.
    pub fn parse(&self, text: &str) -> Vec<usize> {
        let find = |name: &str| {
            self.first_named(name).or_else(|| self.by_letters.get(name.trim()).copied())
        };
        match find(text) {
            Some(index) => vec![index],
            None => text.split(',').filter_map(find).collect(),
        }
    }

    /// Letters stand for a name that holds a comma, or that an earlier column has too.
    pub fn write(&self, indices: impl IntoIterator<Item = usize>) -> String {
        let name = |index: usize| {
            let name = &self.names[index];
            if name.contains(',') || self.first_named(name) != Some(index) {
                column_letters(index)
            } else {
                name.clone()
            }
        };
        indices.into_iter().map(name).collect::<Vec<_>>().join(",")
    }
}

/// Without the periods of a wide table, which differ from month to month.
pub(super) fn fixed_columns(view: &DataView) -> Vec<Column> {
    let is_fixed = |column: &&Column| {
        view.account.layout == Layout::Down || matches!(column.role, Role::Id | Role::Label)
    };
    view.account.columns.iter().filter(is_fixed).cloned().collect()
}

fn normalized(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Whether the series' ids and values are all still there, or else most of the narrower table's
/// columns are in the other. Dates are no evidence, because unrelated tables name them alike.
pub(super) fn is_same_table(before: &[Column], after: &[Column]) -> bool {
    let is_evidence = |column: &&Column| column.role != Role::Time;
    let names: HashSet<String> = after.iter().map(|column| normalized(&column.name)).collect();
    let remains = |column: &&Column| names.contains(&normalized(&column.name));
    let before: Vec<&Column> = before.iter().filter(is_evidence).collect();
    let width_after = after.iter().filter(is_evidence).count();
    if before.is_empty() {
        return width_after == 0;
    }
    let mut essential =
        before.iter().copied().filter(|column| matches!(column.role, Role::Id | Role::Value));
    let shared = before.iter().copied().filter(remains).count();
    essential.all(|column| remains(&column)) || 2 * shared > before.len().min(width_after)
}

/// Whether a column of one name has the role in both tables, or none has it in either.
pub(super) fn share_role(before: &[Column], after: &[Column], role: Role) -> bool {
    let [before, after] = [before, after].map(|columns| {
        let with_role = columns.iter().filter(|column| column.role == role);
        with_role.map(|column| normalized(&column.name)).collect::<HashSet<_>>()
    });
    before == after || !before.is_disjoint(&after)
}

#[derive(Debug, PartialEq)]
pub(super) struct Found {
    /// As an option names them in the new file.
    pub names: String,
    pub gone: Vec<String>,
}

/// Follows the columns that an option names into the new file, where their letters or spelling
/// may differ. `None` if it did not name columns of the old one.
pub(super) fn find_again(text: &str, before: &ColumnNames, after: &ColumnNames) -> Option<Found> {
    let indices = before.parse(text);
    if indices.is_empty() {
        return None;
    }
    let mut found = Vec::new();
    let mut gone = Vec::new();
    for index in indices {
        let name = &before.names[index];
        if after.names.get(index) == Some(name) {
            found.push(index);
        } else if let Some(moved) = after.first_named(name) {
            found.push(moved);
        } else {
            gone.push(name.clone());
        }
    }
    Some(Found { names: after.write(found), gone })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `@` marks a date, `#` an id and `=` a value. Any other column is unused.
    fn columns(header: &str) -> Vec<Column> {
        let column = |name: &str| Column {
            name: name.trim_start_matches(['@', '#', '=']).into(),
            role: match name.chars().next() {
                Some('@') => Role::Time,
                Some('#') => Role::Id,
                Some('=') => Role::Value,
                _ => Role::Unused,
            },
            is_numeric: false,
        };
        header.split_terminator(';').map(column).collect()
    }

    #[test]
    fn the_next_export_is_the_same_table() {
        for (before, after) in [
            ("@date;=sales", "@date;=sales;price;promo;note"),
            ("@date;=sales;note", "@date;=sales"),
            ("@date;=sales;note", "@date;=sales;price"),
            ("@date;#store;=net sales", "= NET  Sales ;#Store;@Month"),
            ("@date;#store;#item;=units", "@date;#store;#item;=quantity"),
            ("@date;=north;=south", "@date;=north"),
            ("", ""),
        ] {
            assert!(is_same_table(&columns(before), &columns(after)), "{before} to {after}");
        }
    }

    #[test]
    fn dates_or_one_common_name_do_not_make_the_same_table() {
        for (before, after) in [
            ("@date;=sales", "@date;=visits"),
            ("@year;@month;=sales", "@year;@month;=visits"),
            ("@date;#region;=sales", "@date;#region;=headcount"),
            ("@date;#queue;=value", "@date;#country;=value"),
            ("", "@date;=sales"),
            ("@date;=sales", ""),
        ] {
            assert!(!is_same_table(&columns(before), &columns(after)), "{before} to {after}");
        }
    }

    #[test]
    fn named_columns_are_followed_to_their_new_places() {
        let before = ColumnNames::new(&columns("date;sales, net;price;promo"));
        let after = ColumnNames::new(&columns("note;Price;date;sales, net"));
        let found = find_again("B,price,promo", &before, &after);
        assert_eq!(found, Some(Found { names: "D,Price".into(), gone: vec!["promo".into()] }));
        assert_eq!(find_again("none", &before, &after), None);

        let twins = ColumnNames::new(&columns("date;sales;sales"));
        assert_eq!(find_again("C", &twins, &twins).map(|found| found.names), Some("C".into()));
    }
}
