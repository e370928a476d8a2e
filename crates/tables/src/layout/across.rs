//! Tables in which time runs across the columns, with a row for each series.

use std::borrow::Cow;

use lookback_series::words::{list, quoted};

use super::{
    Observations,
    findings::Findings,
    frame::Frame,
    hints::{Hint, is_percentage, mentions_total},
    levels::Levels,
    period_header::PeriodHeader,
    roles::numbers_the_rows,
    time,
};
use crate::{
    Account, Layout, Problem, ReadOptions, Role,
    cells::{Kind, number::is_missing, number_column::NumberColumn},
};

const VALUE_NAME: &str = "value";

pub(super) fn observe(
    header: PeriodHeader,
    options: &ReadOptions,
) -> Result<(Observations, Account), Problem> {
    let PeriodHeader { mut frame, periods, row_date } = header;
    if options.inputs.as_ref().is_some_and(|names| !names.0.eq_ignore_ascii_case("none")) {
        return Err(Problem::at(
            "inputs",
            "A table with its periods across the columns has no input columns.",
        ));
    }
    let (table, mut findings) = (frame.table, Findings::default());
    let period_columns: Vec<usize> = periods.iter().map(|(column, _)| *column).collect();
    drop_text_rows(&mut frame, &period_columns, row_date, &mut findings);
    let row_dates = Levels::of_columns(&frame, row_date.as_slice());
    let id_columns = match &options.tsid {
        Some(names) => frame.named("tsid", names)?,
        None => guess_ids(&frame, &period_columns, row_date, &row_dates),
    };
    let mut ids = Levels::of_columns(&frame, &id_columns)
        .map(|parts| parts.into_iter().map(String::from).collect());
    if id_columns.is_empty() && row_date.is_none() && frame.rows.len() > 1 && options.tsid.is_none()
    {
        ids = Levels::new(frame.rows.iter().copied()).map(|row| vec![format!("Row {}", row + 1)]);
    }

    // A record for each filled cell: its position among the rows, and among the periods.
    let filled = |(position, &row): (usize, &u32)| {
        let reach =
            period_columns.partition_point(|&column| column < table.row_length(row as usize));
        let columns = &period_columns;
        (0..reach)
            .filter(move |&period| !is_missing(table.cell(row as usize, columns[period])))
            .map(move |period| (position as u32, period as u32))
    };
    let mut records: Vec<(u32, u32)> = frame.rows.iter().enumerate().flat_map(filled).collect();
    let texts = Levels::new(
        records.iter().map(|&(position, period)| (row_dates.codes[position as usize], period)),
    )
    .map(|(row, period)| {
        let parts = row_dates.values[row as usize]
            .iter()
            .copied()
            .chain([periods[period as usize].1.as_str()]);
        Cow::from(time::join(parts.map(|part| (part, None))))
    });
    let mut dates = time::read("the header", &texts, options.dates)?;
    let mut time = texts.codes;
    let mut is_used = vec![false; frame.columns.len()];
    let mut undated_rows = Vec::new();
    let mut codes = time.iter();
    records.retain(|&(position, period)| {
        let is_dated = codes.next().is_some_and(|&code| dates.stamps[code as usize].is_some());
        is_used[period_columns[period as usize]] |= is_dated;
        undated_rows.extend((!is_dated).then_some(frame.rows[position as usize]));
        is_dated
    });
    time.retain(|&code| dates.stamps[code as usize].is_some());
    undated_rows.dedup();
    if let Some(column) = row_date {
        undated_rows
            .into_iter()
            .for_each(|row| findings.undated(&frame, row, column, &period_columns));
    }

    let place = |&(position, period): &(u32, u32)| {
        (frame.rows[position as usize], period_columns[period as usize])
    };
    let cells = records.iter().map(place).map(|(row, column)| table.cell(row as usize, column));
    let numbers =
        NumberColumn::read("the table", cells, options.decimal, || frame.customary_decimal())?;
    numbers
        .bad
        .iter()
        .map(|&record| place(&records[record]))
        .for_each(|(row, column)| findings.bad_number(row, column));

    let role = |column: usize| match column {
        _ if id_columns.contains(&column) => Role::Id,
        _ if Some(column) == row_date => Role::Time,
        _ if is_used[column] => Role::Value,
        _ => Role::Unused,
    };
    let mut account = frame.account(Layout::Across, role);
    (account.dates, account.decimal) = (dates.style, numbers.decimal);
    let unused = (0..frame.columns.len()).filter(|&column| {
        role(column) == Role::Unused && frame.columns[column].kind != Kind::Missing
    });
    let unused = list(unused.map(|column| quoted(&frame.columns[column].name)), 8);
    findings.notes.append(&mut dates.notes);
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
        time,
        dates,
        is_percent: numbers.is_percent
            || frame.header.is_some_and(|row| is_percentage(table.cell(row, 0))),
        values: vec![(VALUE_NAME.into(), numbers.values)],
        inputs: Vec::new(),
        notes,
    };
    Ok((observations, account))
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
            findings.undated(frame, row, row_date.unwrap_or(0), &[]);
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
