//! Tables in which time runs down the rows: long ones, order lines, and a column for each series.

use lookback_series::{
    Input, InputRole, OptionName, Problem,
    words::{list, quoted},
};

use super::{
    Observations,
    dated_rows::DatedRows,
    findings::Findings,
    frame::Frame,
    hints::is_percentage,
    ids,
    levels::Levels,
    roles::{self, Roles},
    time,
};
use crate::{
    Account, Layout, Names, ReadOptions, Role,
    cells::{number::flag_as_digit, number_column::NumberColumn},
};

pub(super) fn observe(
    mut frame: Frame,
    options: &ReadOptions,
) -> Result<(Observations, Account), Problem> {
    let named = |option: OptionName, names: &Option<Names>| {
        names.as_ref().map(|names| frame.named(option, names)).transpose()
    };
    let (tsid, y, mut inputs) = (
        named(OptionName::TsId, &options.tsid)?,
        named(OptionName::Y, &options.y)?,
        named(OptionName::Inputs, &options.inputs)?,
    );
    let baseline = named(OptionName::Baseline, &options.baseline)?;
    if baseline.as_ref().is_some_and(|columns| columns.len() != 1) {
        return Err(Problem::at(OptionName::Baseline, "Name one column as the baseline."));
    }
    let baseline = baseline.unwrap_or_default();
    inputs.iter_mut().for_each(|inputs| inputs.retain(|column| !baseline.contains(column)));
    let time_columns =
        named(OptionName::TimeId, &options.timeid)?.unwrap_or_else(|| time::guess(&frame));
    let mut roles = Roles::new(&frame);
    roles.give(&frame, &time_columns, Role::Time)?;
    roles.give(&frame, &baseline, Role::Input)?;
    for (columns, role) in [(&tsid, Role::Id), (&y, Role::Value), (&inputs, Role::Input)] {
        roles.give(&frame, columns.as_deref().unwrap_or_default(), role)?;
    }

    let mut findings = Findings::default();
    let mut dated = DatedRows::read(&mut frame, &time_columns, options, &mut findings)?;
    let (id_columns, ids) = read_ids(&frame, tsid, &mut roles, dated.as_mut())?;
    let is_plain =
        ids.values.len() == 1 && !dated.as_ref().is_some_and(|dated| dated.times().repeat());
    let mut dated = dated.unwrap_or_else(|| DatedRows::numbered(&ids));

    let value_columns =
        roles.settle(&frame, y, Role::Value, |free| roles::guess_values(&frame, free, is_plain))?;
    if value_columns.is_empty() {
        let question = "No column holds numbers to forecast. Which one has the values? To count the rows, choose any column of numbers and set ACCUMULATE to N.";
        return Err(frame.ask(OptionName::Y, question.into()));
    }
    let values = read_numbers(&frame, &value_columns, |cell| cell, options, &mut findings)?;
    let mut input_columns = roles.settle(&frame, inputs, Role::Input, |free| {
        roles::guess_inputs(&frame, free, &dated, &values)
    })?;
    let guessed = if options.inputs.is_none() { input_columns.clone() } else { Vec::new() };
    input_columns.extend(&baseline);
    let inputs = read_numbers(&frame, &input_columns, flag_as_digit, options, &mut findings)?;

    let mut account = frame.account(Layout::Down, |column| roles.of(column));
    account.dates = dated.dates.style;
    account.decimal = values.iter().find_map(|column| column.decimal);
    findings.notes.append(&mut dated.dates.notes);
    let guesses = values
        .iter()
        .find_map(|column| column.guess.clone())
        .into_iter()
        .chain(dated.dates.guesses.drain(..));
    let decisions = guesses.map(Into::into).collect();
    findings.notes.extend(role_notes(&frame, &account, options, &guessed, &baseline));
    let notes = findings.finish(&frame, frame.rows.len() * values.len(), &mut account)?;

    let name = |&column: &usize| frame.columns[column].name.clone();
    let input = |(column, read): (&usize, NumberColumn)| Input {
        name: name(column).into(),
        role: if baseline.contains(column) { InputRole::Baseline } else { InputRole::Given },
        values: read.values,
    };
    let mut each = values.iter().zip(&value_columns);
    let observations = Observations {
        ids: ids.map(|parts| parts.into_iter().map(String::from).collect()),
        id_columns: id_columns.iter().map(name).collect(),
        time: dated.codes,
        dates: dated.dates,
        is_percent: each.all(|(read, column)| read.is_percent || is_percentage(&name(column))),
        values: value_columns
            .iter()
            .map(name)
            .zip(values.into_iter().map(|read| read.values))
            .collect(),
        inputs: input_columns.iter().zip(inputs).map(input).collect(),
        decisions,
        notes,
        rows: frame.rows,
    };
    Ok((observations, account))
}

/// The id columns, and each row's id: from the `chosen` columns, or guessed ones, or the heading that it stands under.
fn read_ids<'a>(
    frame: &Frame<'a>,
    chosen: Option<Vec<usize>>,
    roles: &mut Roles,
    dated: Option<&mut DatedRows<'a>>,
) -> Result<(Vec<usize>, Levels<Vec<&'a str>>), Problem> {
    if let Some(columns) = chosen {
        let ids = Levels::of_columns(frame, &columns);
        return Ok((columns, ids));
    }
    let (columns, ids) = ids::guess(frame, roles, dated.as_deref().map(DatedRows::times));
    match dated.and_then(|dated| dated.headings.take()) {
        Some(headings) if ids.values.len() == 1 => {
            Ok((Vec::new(), headings.map(|heading| vec![heading])))
        }
        _ => roles.give(frame, &columns, Role::Id).map(|()| (columns, ids)),
    }
}

fn read_numbers<'a>(
    frame: &Frame<'a>,
    columns: &[usize],
    respell: impl Fn(&'a str) -> &'a str + Copy,
    options: &ReadOptions,
    findings: &mut Findings,
) -> Result<Vec<NumberColumn>, Problem> {
    let customary = std::cell::LazyCell::new(|| frame.customary_decimal());
    let read = |&column: &usize| {
        let (name, cells) = (&frame.columns[column].name, frame.cells(column).map(respell));
        let numbers = NumberColumn::read(name, cells, options.decimal, || *customary)?;
        numbers.bad.iter().for_each(|&position| findings.bad_number(frame.rows[position], column));
        findings.notes.extend(numbers.notes.iter().cloned());
        Ok(numbers)
    };
    columns.iter().map(read).collect()
}

/// Says which columns were passed over or taken as inputs, unless the user chose them.
fn role_notes(
    frame: &Frame,
    account: &Account,
    options: &ReadOptions,
    guessed_inputs: &[usize],
    baseline: &[usize],
) -> Vec<String> {
    let named = |columns: &[usize]| {
        list(columns.iter().map(|&column| quoted(&frame.columns[column].name)), 6)
    };
    let names = |role| list(account.names(role).map(quoted), 6);
    let unused = list(frame.passed_over(account), 6);
    let mut notes = Vec::new();
    if !unused.is_empty() && options.y.is_none() {
        notes.push(format!("The values come from {}. Not used: {unused}.", names(Role::Value)));
    }
    if !baseline.is_empty() {
        notes.push(format!(
            "{} is the baseline: models forecast the deviations from it.",
            named(baseline)
        ));
    }
    if !guessed_inputs.is_empty() {
        notes.push(format!(
            "Taken as inputs, because the file has their future values: {}.",
            named(guessed_inputs)
        ));
    }
    notes
}
