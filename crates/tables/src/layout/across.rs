//! Tables in which time runs across the columns, with a row for each series.

use std::borrow::Cow;

use lookback_series::{OptionName, Problem, words::list};

use super::{
    Observations,
    findings::Findings,
    frame::Frame,
    hints::{Hint, is_percentage},
    levels::Levels,
    outline::{self, Sums},
    period_header::PeriodHeader,
    roles::numbers_the_rows,
    time,
};
use crate::{
    Account, Layout, ReadOptions, Role,
    cells::{Kind, number::is_missing, number_column::NumberColumn},
    total_labels::mentions_total,
};

const VALUE_NAME: &str = "value";

/// A filled cell's position among the rows, and among the periods.
type Record = (u32, u32);

pub(super) fn observe(
    header: PeriodHeader,
    options: &ReadOptions,
) -> Result<(Observations, Account), Problem> {
    let PeriodHeader { mut frame, periods, row_date } = header;
    let has_inputs =
        options.inputs.as_ref().is_some_and(|names| !names.0.eq_ignore_ascii_case("none"));
    if has_inputs || options.baseline.is_some() {
        return Err(Problem::at(
            if has_inputs { OptionName::Inputs } else { OptionName::Baseline },
            "A table with its periods across the columns has no input columns.",
        ));
    }
    let (table, mut findings) = (frame.table, Findings::default());
    let period_columns: Vec<usize> = periods.iter().map(|(column, _)| *column).collect();
    drop_text_rows(&mut frame, &period_columns, row_date, &mut findings);
    let row_dates = Levels::of_columns(&frame, row_date.as_slice());
    let id_columns = match &options.tsid {
        Some(names) => frame.named(OptionName::TsId, names)?,
        None => guess_ids(&frame, &period_columns, row_date, &row_dates),
    };
    let mut ids = Levels::of_columns(&frame, &id_columns)
        .map(|parts| parts.into_iter().map(String::from).collect());
    if id_columns.is_empty() && row_date.is_none() && frame.rows.len() > 1 && options.tsid.is_none()
    {
        ids = Levels::new(frame.rows.iter().copied()).map(|row| vec![format!("Row {}", row + 1)]);
    }

    let mut records = filled_cells(&frame, &period_columns);
    let texts = date_texts(&records, &row_dates, &periods);
    let mut dates = time::read("the header", &texts.values, options)?;
    let mut time = texts.codes;
    let place = |&(position, period): &Record| {
        (frame.rows[position as usize], period_columns[period as usize])
    };
    let is_dated = |code: u32| dates.stamps[code as usize].is_some();
    let (mut is_used, mut undated_rows) = (vec![false; frame.columns.len()], Vec::new());
    for ((row, column), &code) in records.iter().map(place).zip(&time) {
        if is_dated(code) {
            is_used[column] = true;
        } else if undated_rows.last() != Some(&row) {
            undated_rows.push(row);
        }
    }
    if let Some(column) = row_date {
        undated_rows
            .into_iter()
            .for_each(|row| findings.undated(&frame, row, &[column], &period_columns));
    }
    let mut codes = time.iter();
    records.retain(|_| codes.next().is_some_and(|&code| is_dated(code)));
    time.retain(|&code| is_dated(code));

    let cells = records.iter().map(place).map(|(row, column)| table.cell(row as usize, column));
    let numbers =
        NumberColumn::read("the table", cells, options.decimal, || frame.customary_decimal())?;
    numbers
        .bad
        .iter()
        .map(|&record| place(&records[record]))
        .for_each(|(row, column)| findings.bad_number(row, column));

    let values = numbers.values;
    let is_one_label = id_columns.len() == 1 && row_date.is_none();
    if is_one_label {
        nest_groups(&frame, id_columns[0], &records, &values, &mut ids);
    }

    let role = |column: usize| match column {
        _ if id_columns.contains(&column) => Role::Id,
        _ if Some(column) == row_date => Role::Time,
        _ if is_used[column] => Role::Value,
        _ => Role::Unused,
    };
    let mut account = frame.account(Layout::Across, role);
    (account.dates, account.decimal) = (dates.style, numbers.decimal);
    let unused = list(frame.passed_over(&account), 8);
    findings.notes.append(&mut dates.notes);
    findings.notes.extend(numbers.notes);
    let decisions =
        numbers.guess.into_iter().chain(dates.guesses.drain(..)).map(Into::into).collect();
    findings.notes.extend(
        (!unused.is_empty()).then(|| {
            format!("Left out, as totals or other columns that are not periods: {unused}.")
        }),
    );
    let notes = findings.finish(&frame, records.len(), &mut account)?;

    let observations = Observations {
        rows: records.iter().map(|record| place(record).0).collect(),
        ids: Levels {
            codes: records.iter().map(|&(position, _)| ids.codes[position as usize]).collect(),
            values: ids.values,
        },
        id_columns: id_columns.iter().map(|&column| frame.columns[column].name.clone()).collect(),
        time,
        dates,
        is_percent: numbers.is_percent
            || frame.header.is_some_and(|row| is_percentage(table.cell(row, 0))),
        values: vec![(VALUE_NAME.into(), values)],
        inputs: Vec::new(),
        decisions,
        notes,
    };
    Ok((observations, account))
}

fn filled_cells(frame: &Frame, period_columns: &[usize]) -> Vec<Record> {
    let table = frame.table;
    let of_row = |(&row, position): (&u32, u32)| {
        let row = row as usize;
        let within =
            period_columns.iter().take_while(move |&&column| column < table.row_length(row));
        let filled =
            within.zip(0..).filter(move |&(&column, _)| !is_missing(table.cell(row, column)));
        filled.map(move |(_, period)| (position, period))
    };
    frame.rows.iter().zip(0..).flat_map(of_row).collect()
}

/// Each record's date, from what its row says of it and what its column does.
fn date_texts(
    records: &[Record],
    row_dates: &Levels<Vec<&str>>,
    periods: &[(usize, String)],
) -> Levels<Cow<'static, str>> {
    let pairs =
        records.iter().map(|&(position, period)| (row_dates.codes[position as usize], period));
    Levels::new(pairs).map(|(row, period)| {
        let of_row = row_dates.values[row as usize].iter().copied();
        time::join(of_row.chain([periods[period as usize].1.as_str()])).into()
    })
}

/// Gives the rows of a compact pivot table their group's name, and marks its subtotals as such.
fn nest_groups(
    frame: &Frame,
    label_column: usize,
    records: &[Record],
    values: &[f64],
    ids: &mut Levels<Vec<String>>,
) {
    let labels: Vec<&str> = frame.cells(label_column).collect();
    let mut sums = vec![Sums::default(); labels.len()];
    for (&(position, period), &value) in records.iter().zip(values) {
        sums[position as usize].add(period, value);
    }
    sums.truncate(
        labels.len() - usize::from(labels.last().is_some_and(|last| mentions_total(last))),
    );
    let Some(heads) = outline::heads(&sums) else { return };
    let parts = |position: usize| match heads.get(position) {
        Some(&head) if head == position => [labels[head], "Total"],
        Some(&head) => [labels[head], labels[position]],
        None => [labels[position], ""],
    };
    *ids = Levels::new((0..labels.len()).map(parts)).map(|parts| parts.map(String::from).into());
}

/// Takes out footers, headings, and the header where it comes again.
fn drop_text_rows(
    frame: &mut Frame,
    period_columns: &[usize],
    row_date: Option<usize>,
    findings: &mut Findings,
) {
    let (table, header) = (frame.table, frame.header.unwrap_or_default());
    let mut kept = Vec::with_capacity(frame.rows.len());
    for &row in &frame.rows {
        let within =
            period_columns.iter().take_while(|&&column| column < table.row_length(row as usize));
        let has_number = within
            .clone()
            .any(|&column| Kind::of(table.cell(row as usize, column)) == Kind::Number);
        if has_number && !table.row(row as usize).eq(table.row(header)) {
            kept.push(row);
        } else {
            findings.undated(frame, row, &[row_date.unwrap_or(0)], &[]);
        }
    }
    frame.rows = kept;
}

/// The label columns, from the left, that it takes to tell the rows apart.
fn guess_ids(
    frame: &Frame,
    period_columns: &[usize],
    row_date: Option<usize>,
    row_dates: &Levels<Vec<&str>>,
) -> Vec<usize> {
    let is_label = |&column: &usize| {
        let profile = &frame.columns[column];
        let is_code = || {
            column < period_columns[0]
                && !profile.hint.is_some_and(|hint| hint == Hint::Input || hint.is_value())
                && !mentions_total(&profile.name)
        };
        Some(column) != row_date
            && period_columns.binary_search(&column).is_err()
            && (profile.kind == Kind::Text || (profile.kind != Kind::Missing && is_code()))
    };
    let mut labels: Vec<usize> = (0..frame.columns.len()).filter(is_label).collect();
    if labels.len() > 1 && frame.columns[0].hint.is_none() && numbers_the_rows(frame, labels[0]) {
        labels.remove(0);
    }
    let (mut chosen, mut levels) = (Vec::new(), row_dates.clone());
    for &column in &labels {
        let finer = levels.with(&Levels::of_column(frame, column));
        if finer.values.len() > levels.values.len() {
            chosen.push(column);
            levels = finer;
        }
    }
    if chosen.is_empty() { labels.into_iter().take(1).collect() } else { chosen }
}
