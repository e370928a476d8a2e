//! Which settings carry over to the next file. Next month's export keeps them, and another
//! table starts afresh.

use lookback_series::{OptionName, Problem};
use lookback_studies::{Kind, Settings, Study};
use lookback_tables::{Column, Layout, Role, column_letters};

use super::data::read;
use crate::engine::{DataView, Source};

/// Every study takes these, but they do not change how a file is read.
const NOT_CORRECTIONS: [OptionName; 2] = [OptionName::Seasonality, OptionName::Workers];

/// A setting, or a part of one, that does not apply to the new file.
#[derive(Clone, Debug, PartialEq)]
pub enum Dropped {
    Column { option: OptionName, name: String },
    Setting { option: OptionName, value: String },
}

/// A new file, read with the settings that it can take.
pub(super) struct Carried {
    pub settings: Settings,
    pub view: DataView,
    pub dropped: Vec<Dropped>,
}

/// Reads a file with the settings of the `open` one, or gives `None` if it is another table.
/// The user's `answers` about the new file overrule those settings.
pub(super) async fn carry(
    source: &Source,
    open: Option<&DataView>,
    settings: &Settings,
    answers: &Settings,
) -> Option<Carried> {
    // A correction such as the header row can itself hide that the columns are the same.
    let mut uncorrected = settings.clone();
    for option in Study::Read.options() {
        if !NOT_CORRECTIONS.contains(&option.name) {
            uncorrected.set(Study::Read, option.name, String::new());
        }
    }
    for attempt in [settings.clone(), uncorrected] {
        let Ok((mut kept, mut view)) = read_leniently(source, attempt, answers).await else {
            continue;
        };
        let mut dropped = Vec::new();
        if let Some(open) = open {
            if !is_same_table(&fixed_columns(open), &fixed_columns(&view)) {
                continue;
            }
            let mut renamed = kept.clone();
            let mut gone = Vec::new();
            for spec in Study::Read.options().filter(|spec| spec.kind == Kind::Columns) {
                let option = spec.name;
                let names = settings.get(Study::Read, option);
                if names.is_empty() {
                    continue;
                }
                let Some(found) = find_again(names, &open.account.columns, &view.account.columns)
                else {
                    continue;
                };
                renamed.set(Study::Read, option, found.names.join(","));
                gone.extend(found.gone.into_iter().map(|name| Dropped::Column { option, name }));
            }
            let Ok(reading) = read_leniently(source, renamed, answers).await else { continue };
            (kept, view) = reading;
            dropped = gone;
        }
        for option in Study::Read.options().map(|spec| spec.name) {
            let value = settings.get(Study::Read, option);
            let is_named = dropped.iter().any(
                |one| matches!(one, Dropped::Column { option: named, .. } if *named == option),
            );
            if !value.is_empty() && kept.get(Study::Read, option).is_empty() && !is_named {
                dropped.push(Dropped::Setting { option, value: value.into() });
            }
        }
        return Some(Carried { settings: kept, view, dropped });
    }
    None
}

/// Leaves out each setting that the reader refuses, and returns those that remain.
async fn read_leniently(
    source: &Source,
    mut settings: Settings,
    answers: &Settings,
) -> Result<(Settings, DataView), Problem> {
    settings.extend(answers.clone());
    loop {
        let problem = match read(source, &settings).await {
            Ok(view) => return Ok((settings, view)),
            Err(problem) => problem,
        };
        let can_go = |&option: &OptionName| {
            !settings.get(Study::Read, option).is_empty()
                && answers.get(Study::Read, option).is_empty()
        };
        let Some(at_fault) = problem.option.filter(can_go) else { return Err(problem) };
        settings.set(Study::Read, at_fault, String::new());
    }
}

/// Without the periods of a wide table, which differ from month to month.
pub(super) fn fixed_columns(view: &DataView) -> Vec<Column> {
    let is_fixed =
        |column: &&Column| view.account.layout == Layout::Down || column.role == Role::Id;
    view.account.columns.iter().filter(is_fixed).cloned().collect()
}

fn normalized(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Whether the series' ids and values are all still there, or else most of the narrower table's
/// columns are in the other. Dates are no evidence, because unrelated tables name them alike.
fn is_same_table(before: &[Column], after: &[Column]) -> bool {
    let is_evidence = |column: &&Column| column.role != Role::Time;
    let names: Vec<String> = after.iter().map(|column| normalized(&column.name)).collect();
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

#[derive(Debug, Default, PartialEq)]
struct Found {
    /// As an option names them in the new file.
    names: Vec<String>,
    gone: Vec<String>,
}

/// Follows the columns that an option names into the new file, where their letters or spelling
/// may differ. `None` if it did not name columns of the old one.
fn find_again(names: &str, before: &[Column], after: &[Column]) -> Option<Found> {
    let position = |columns: &[Column], name: &str| {
        let name = normalized(name);
        columns.iter().position(|column| normalized(&column.name) == name)
    };
    let resolve = |name: &str| {
        position(before, name)
            .or_else(|| (0..before.len()).find(|&index| column_letters(index) == name.trim()))
    };
    let indices: Vec<usize> = match resolve(names) {
        Some(index) => vec![index],
        None => names.split(',').map(resolve).collect::<Option<_>>()?,
    };
    let mut found = Found::default();
    for index in indices {
        let name = &before[index].name;
        // Of several columns with one name, the reader takes the first; letters tell them apart.
        let is_in_place = after.get(index).is_some_and(|column| column.name == *name);
        let first = position(after, name);
        let Some(index) = (if is_in_place { Some(index) } else { first }) else {
            found.gone.push(name.clone());
            continue;
        };
        let name = &after[index].name;
        if name.contains(',') || first != Some(index) {
            found.names.push(column_letters(index));
        } else {
            found.names.push(name.clone());
        }
    }
    Some(found)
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
        let before = columns("date;sales, net;price;promo");
        let after = columns("note;Price;date;sales, net");
        let found = find_again("B,price,promo", &before, &after);
        let expected =
            Found { names: vec!["D".into(), "Price".into()], gone: vec!["promo".into()] };
        assert_eq!(found, Some(expected));
        assert_eq!(find_again("none", &before, &after), None);

        let twins = columns("date;sales;sales");
        assert_eq!(
            find_again("C", &twins, &twins).map(|found| found.names),
            Some(vec!["C".into()])
        );
    }
}
