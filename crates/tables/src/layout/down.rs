//! Tables in which time runs down the rows: long ones, order lines, and a column for each series.

use lookback_series::words::{list, quoted};

use super::{
    Observations,
    findings::Findings,
    frame::Frame,
    hints::{Hint, is_percentage},
    ids::{self, Times},
    levels::Levels,
    roles, time,
};
use crate::{
    Account, Layout, Names, Problem, ReadOptions, Role,
    cells::{Kind, date_column::DateColumn, number_column::NumberColumn},
};

pub(super) fn observe(
    mut frame: Frame,
    options: &ReadOptions,
) -> Result<(Observations, Account), Problem> {
    let named = |option: &str, names: &Option<Names>| {
        names.as_ref().map(|names| frame.named(option, names)).transpose()
    };
    let (tsid, y, inputs) =
        (named("tsid", &options.tsid)?, named("y", &options.y)?, named("inputs", &options.inputs)?);
    let time_columns = named("timeid", &options.timeid)?.unwrap_or_else(|| time::guess(&frame));
    let mut taken: Vec<usize> = [&tsid, &y, &inputs]
        .into_iter()
        .flatten()
        .flatten()
        .chain(&time_columns)
        .copied()
        .collect();
    if let Some(twice) = (0..taken.len()).find(|&index| taken[..index].contains(&taken[index])) {
        let name = quoted(&frame.columns[taken[twice]].name);
        return Err(Problem::new(format!(
            "The column {name} is given two roles. It can be the id, the date, the value or an input."
        )));
    }
    let free = |taken: &[usize], frame: &Frame| {
        (0..frame.columns.len()).filter(|column| !taken.contains(column)).collect::<Vec<_>>()
    };

    let mut findings = Findings::default();
    let numeric: Vec<usize> =
        frame.of_kind(Kind::Number).filter(|column| !time_columns.contains(column)).collect();
    let dated = read_dates(&mut frame, &time_columns, &numeric, options, &mut findings)?;
    let times = dated
        .as_ref()
        .map(|(codes, dates)| Times { codes, count: dates.stamps.iter().flatten().count(), limit: dates.stamps.len() });
    let (id_columns, ids) = match tsid {
        Some(columns) => (columns.clone(), Levels::of_columns(&frame, &columns)),
        None => ids::guess(&frame, &free(&taken, &frame), times),
    };
    taken.extend(&id_columns);
    let is_plain = ids.values.len() == 1 && !times.is_some_and(Times::repeat);
    let value_columns =
        y.unwrap_or_else(|| roles::guess_values(&frame, &free(&taken, &frame), is_plain));
    if value_columns.is_empty() {
        return Err(
            frame.ask("y", "No column holds numbers to forecast. Which one has the values?".into())
        );
    }
    taken.extend(&value_columns);
    let (time, mut dates) = dated.unwrap_or_else(|| time::numbered(&ids.codes, ids.values.len()));

    let mut read = |column: usize| read_numbers(&frame, column, options, &mut findings);
    let values = value_columns.iter().map(|&column| read(column)).collect::<Result<Vec<_>, _>>()?;
    let spare: Vec<usize> = numeric.into_iter().filter(|column| !taken.contains(column)).collect();
    let input_columns =
        inputs.unwrap_or_else(|| known_ahead(&frame, &spare, &time, &dates, &values));
    let inputs = input_columns
        .iter()
        .map(|&column| Ok((frame.columns[column].name.clone(), read(column)?.values)));
    let inputs = inputs.collect::<Result<Vec<_>, Problem>>()?;

    let roles = [
        (&id_columns, Role::Id),
        (&time_columns, Role::Time),
        (&value_columns, Role::Value),
        (&input_columns, Role::Input),
    ];
    let role = |column: usize| {
        roles
            .iter()
            .find(|(columns, _)| columns.contains(&column))
            .map_or(Role::Unused, |&(_, role)| role)
    };
    let mut account = frame.account(Layout::Down, role);
    (account.dates, account.decimal) =
        (dates.style, values.iter().find_map(|column| column.decimal));
    findings.notes.append(&mut dates.notes);
    findings.notes.extend(role_notes(&frame, &account, options));
    let notes = findings.finish(&frame, frame.rows.len() * values.len(), &mut account)?;

    let is_percent = values
        .iter()
        .zip(&value_columns)
        .all(|(numbers, &column)| numbers.is_percent || is_percentage(&frame.columns[column].name));
    let names = value_columns.iter().map(|&column| frame.columns[column].name.clone());
    let observations = Observations {
        ids: ids.map(|parts| parts.into_iter().map(String::from).collect()),
        time,
        dates,
        values: names.zip(values.into_iter().map(|column| column.values)).collect(),
        inputs,
        is_percent,
        notes,
        rows: frame.rows,
    };
    Ok((observations, account))
}

/// Each row's date, if the table has dates. Takes the rows without one out of the frame.
fn read_dates(
    frame: &mut Frame,
    columns: &[usize],
    numeric: &[usize],
    options: &ReadOptions,
    findings: &mut Findings,
) -> Result<Option<(Vec<u32>, DateColumn)>, Problem> {
    let Some(&first) = columns.first() else { return Ok(None) };
    let texts = time::texts(frame, columns);
    let dates = time::read(&frame.columns[first].name, &texts, options.dates)?;
    let mut codes = texts.codes;
    if dates.stamps.iter().all(Option::is_some) {
        return Ok(Some((codes, dates)));
    }
    let is_dated = |code: u32| dates.stamps[code as usize].is_some();
    for (&row, _) in frame.rows.iter().zip(&codes).filter(|&(_, &code)| !is_dated(code)) {
        findings.undated(frame, row, first, numeric);
    }
    let mut each = codes.iter();
    frame.rows.retain(|_| each.next().is_some_and(|&code| is_dated(code)));
    codes.retain(|&code| is_dated(code));
    Ok(Some((codes, dates)))
}

fn read_numbers(
    frame: &Frame,
    column: usize,
    options: &ReadOptions,
    findings: &mut Findings,
) -> Result<NumberColumn, Problem> {
    let numbers = NumberColumn::read(
        &frame.columns[column].name,
        frame.cells(column),
        options.decimal,
        || frame.customary_decimal(),
    )?;
    numbers.bad.iter().for_each(|&position| findings.bad_number(frame.rows[position], column));
    Ok(numbers)
}

/// The `spare` columns that have numbers for dates after the file's last value.
fn known_ahead(
    frame: &Frame,
    spare: &[usize],
    time: &[u32],
    dates: &DateColumn,
    values: &[NumberColumn],
) -> Vec<usize> {
    if spare.is_empty() {
        return Vec::new();
    }
    let stamp = |position: usize| dates.stamps[time[position] as usize];
    let has_value =
        |&position: &usize| values.iter().any(|column| !column.values[position].is_nan());
    let last = (0..time.len()).filter(has_value).map(stamp).max().flatten();
    let future: Vec<usize> = (0..time.len())
        .filter(|&position| stamp(position) > last)
        .map(|position| frame.rows[position] as usize)
        .collect();
    let could_drive = |&column: &usize| {
        !matches!(
            frame.columns[column].hint,
            Some(Hint::Time(_) | Hint::Record | Hint::Item | Hint::Group)
        )
    };
    let goes_on = |&column: &usize| {
        future.iter().any(|&row| Kind::of(frame.table.cell(row, column)) == Kind::Number)
    };
    spare.iter().copied().filter(could_drive).filter(goes_on).collect()
}

/// Says which columns were passed over or taken as inputs, unless the user chose them.
fn role_notes(frame: &Frame, account: &Account, options: &ReadOptions) -> Vec<String> {
    let names = |role| list(account.names(role).map(quoted), 6);
    let is_passed_over = |&(index, column): &(usize, &crate::Column)| {
        column.role == Role::Unused && frame.columns[index].kind != Kind::Missing
    };
    let unused = list(
        account
            .columns
            .iter()
            .enumerate()
            .filter(is_passed_over)
            .map(|(_, column)| quoted(&column.name)),
        6,
    );
    let mut notes = Vec::new();
    if !unused.is_empty() && options.y.is_none() {
        notes.push(format!("The values come from {}. Not used: {unused}.", names(Role::Value)));
    }
    if account.names(Role::Input).next().is_some() && options.inputs.is_none() {
        notes.push(format!(
            "Taken as inputs, because the file has their future values: {}.",
            names(Role::Input)
        ));
    }
    notes
}
