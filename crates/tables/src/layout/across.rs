//! Tables in which time runs across the columns, with a row for each series.

use std::{borrow::Cow, ops::Range};

use lookback_series::{OptionName, Problem, words::list};

use super::{
    Measure, Observations, Observed,
    findings::Findings,
    frame::Frame,
    hints::{Hint, names_rate},
    labels::Labels,
    levels::Levels,
    observations::is_void,
    outline::{self, Sums},
    period_header::PeriodHeader,
    spellings, strays, time,
    values::numbers_the_rows,
};
use crate::{
    Layout, ReadOptions, Role, Table,
    cells::{Kind, date_column::DateColumn, number_column::NumberColumn},
    total_labels::mentions_total,
};

const VALUE_NAME: &str = "value";

/// A filled cell's position among the rows, and among the periods.
type Record = (u32, u32);

pub(super) fn observe(header: PeriodHeader, options: &ReadOptions) -> Observed {
    refuse_inputs(options)?;
    let PeriodHeader { mut frame, periods, row_date } = header;
    let mut findings = Findings::default();
    let period_columns: Vec<usize> = periods.iter().map(|(column, _)| *column).collect();
    drop_text_rows(&mut frame, &period_columns, row_date, &mut findings);
    let grid = Grid { frame: &frame, period_columns: &period_columns, row_date };
    let row_dates = row_date.map(|column| time::written_once(&frame, column));
    let row_dates = Levels::joined(row_dates.into_iter(), frame.rows.len());

    let mut records = filled_cells(&frame, &period_columns);
    let Levels { codes: mut time, values: texts } = date_texts(&records, &row_dates, &periods);
    let mut dates = time::read(&frame, "the header", &texts, options)?;
    let is_stray = strays::take_out(&mut dates.stamps, &time, options.strays);
    if dates.stamps.iter().any(Option::is_none) {
        grid.drop_undated(&mut records, &mut time, &dates, &is_stray, &mut findings);
    }
    let cell = |record: usize| {
        let (row, column) = grid.place(records[record]);
        frame.table.cell(row as usize, column)
    };
    let cells = (0..records.len()).map(cell);
    let mut numbers =
        NumberColumn::read("the table", cells, options.decimal, || frame.customary_decimal())?;
    for (row, column) in numbers.bad.iter().map(|&record| grid.place(records[record])) {
        findings.bad_number(row, column);
    }

    let labels = Labels::new(&frame, row_date.as_slice(), options.blanks);
    let mut free = grid.label_columns();
    let id_columns = match &options.tsid {
        Some(names) => frame.named(OptionName::TsId, names)?,
        None => guess_ids(&labels, &free, &row_dates),
    };
    let mut of_rows =
        labels.joined(&id_columns).map(|parts| parts.into_iter().map(String::from).collect());
    match (id_columns.as_slice(), row_date) {
        ([], None) if frame.rows.len() > 1 && options.tsid.is_none() => {
            of_rows =
                Levels::new(frame.rows.iter().copied()).map(|row| vec![format!("Row {}", row + 1)]);
        }
        (&[column], None) => nest_groups(&frame, column, &records, &numbers.values, &mut of_rows),
        _ => {}
    }
    let codes = spread(&records, &of_rows.codes);
    let mut ids = Levels { codes, values: of_rows.values };
    findings.decisions.extend(spellings::merge(&mut ids, &time, false, options.spellings));

    let chosen_labels =
        options.groups.as_ref().map(|names| frame.named(OptionName::Groups, names)).transpose()?;
    free.extend(chosen_labels.iter().flatten());
    free.retain(|column| !id_columns.contains(column));
    let firsts = by_row(&records).map(|(position, run)| (position, ids.codes[run.start]));
    let (label_columns, described) =
        labels.describing(chosen_labels.as_deref(), &free, firsts, ids.values.len())?;
    findings.decisions.extend(labels.decisions(&[id_columns.as_slice(), &label_columns].concat()));

    let mut is_used = vec![false; frame.columns.len()];
    records.iter().for_each(|&(_, period)| is_used[period_columns[period as usize]] = true);
    let role = |column: usize| match column {
        _ if id_columns.contains(&column) => Role::Id,
        _ if label_columns.contains(&column) => Role::Label,
        _ if Some(column) == row_date => Role::Time,
        _ if is_used[column] => Role::Value,
        _ => Role::Unused,
    };
    let mut account = frame.account(Layout::Across, role);
    account.dates = dates.style;
    account.decimal = numbers.decimal;
    findings.decide(numbers.guess.take());
    findings.take_from(&mut dates);
    findings.notes.append(&mut numbers.notes);
    let unused = list(frame.passed_over(&account), 8);
    if !unused.is_empty() {
        findings
            .notes
            .push(format!("Left out, as totals or other columns that are not periods: {unused}."));
    }
    let (decisions, notes) = findings.finish(&frame, records.len(), &mut account)?;

    let are_rates = frame.header.is_some_and(|row| names_rate(frame.table.cell(row, 0)));
    let measure = Measure::new(VALUE_NAME, numbers, &ids, cell, |_| true);
    let are_rates = are_rates || frame.table.lacks_formats && measure.holds_fractions();
    let observations = Observations {
        rows: spread(&records, &frame.rows),
        ids,
        id_columns: frame.names(&id_columns),
        labels: described,
        time,
        dates,
        measures: vec![measure.with_rates_if(are_rates)],
        inputs: Vec::new(),
        is_log: false,
        has_unlike_measures: false,
        decisions,
        notes,
    };
    Ok((observations, account))
}

fn refuse_inputs(options: &ReadOptions) -> Result<(), Problem> {
    let has_inputs =
        options.inputs.as_ref().is_some_and(|names| !names.0.eq_ignore_ascii_case("none"));
    if !has_inputs && options.baseline.is_none() {
        return Ok(());
    }
    Err(Problem::at(
        if has_inputs { OptionName::Inputs } else { OptionName::Baseline },
        "A table with its periods across the columns has no input columns.",
    ))
}

/// Where a table has its periods.
struct Grid<'f, 'a> {
    frame: &'f Frame<'a>,
    period_columns: &'f [usize],
    row_date: Option<usize>,
}

impl Grid<'_, '_> {
    /// The row and the column of the table.
    #[inline]
    fn place(&self, (position, period): Record) -> (u32, usize) {
        (self.frame.rows[position as usize], self.period_columns[period as usize])
    }

    fn drop_undated(
        &self,
        records: &mut Vec<Record>,
        time: &mut Vec<u32>,
        dates: &DateColumn,
        is_stray: &[bool],
        findings: &mut Findings,
    ) {
        let is_dated = |code: u32| dates.stamps[code as usize].is_some();
        // The cell at fault is the row's own date if it has one, and else the column's name.
        let header = self.frame.header.unwrap_or_default() as u32;
        let fault = |(&record, &code): (&Record, &u32)| {
            let (row, column) = self.place(record);
            let cell = self.row_date.map_or((header, column), |date| (row, date));
            (!is_dated(code)).then_some((cell, is_stray[code as usize]))
        };
        for ((row, column), is_stray) in
            Levels::new(records.iter().zip(&*time).filter_map(fault)).values
        {
            if is_stray {
                findings.stray(row, &[column]);
            } else if self.row_date.is_some() {
                findings.undated(self.frame, row, &[column], self.period_columns);
            }
        }
        let mut codes = time.iter();
        records.retain(|_| codes.next().is_some_and(|&code| is_dated(code)));
        time.retain(|&code| is_dated(code));
    }

    /// Those of text, and those of codes before the periods.
    fn label_columns(&self) -> Vec<usize> {
        let frame = self.frame;
        let is_label = |&column: &usize| {
            let profile = &frame.columns[column];
            let is_code = || {
                column < self.period_columns[0]
                    && !profile.hint.is_some_and(|hint| hint == Hint::Input || hint.is_value())
                    && !mentions_total(&profile.name)
            };
            Some(column) != self.row_date
                && self.period_columns.binary_search(&column).is_err()
                && (profile.kind == Kind::Text || (profile.kind != Kind::Missing && is_code()))
        };
        let mut labels: Vec<usize> = (0..frame.columns.len()).filter(is_label).collect();
        if labels.len() > 1 && frame.columns[0].hint.is_none() && numbers_the_rows(frame, labels[0])
        {
            labels.remove(0);
        }
        labels
    }
}

fn filled_cells(frame: &Frame, period_columns: &[usize]) -> Vec<Record> {
    let table = frame.table;
    let mut records =
        Vec::with_capacity(table.cell_count().min(frame.rows.len() * period_columns.len()));
    for (&row, position) in frame.rows.iter().zip(0..) {
        add_filled(table, row as usize, position, period_columns, &mut records);
    }
    records
}

#[inline(never)]
fn add_filled(
    table: &Table,
    row: usize,
    position: u32,
    columns: &[usize],
    records: &mut Vec<Record>,
) {
    let length = table.row_length(row);
    for (&column, period) in columns.iter().take_while(|&&column| column < length).zip(0..) {
        if !is_void(table.cell(row, column)) {
            records.push((position, period));
        }
    }
}

/// Each row that has any, by its position, and where its records lie.
fn by_row(records: &[Record]) -> impl Iterator<Item = (usize, Range<usize>)> + Clone {
    let run_from = |start: usize| {
        let &(position, _) = records.get(start)?;
        let count = records[start..].partition_point(|record| record.0 == position);
        Some((position as usize, start..start + count))
    };
    std::iter::successors(run_from(0), move |(_, run)| run_from(run.end))
}

/// For each record, what its row has.
fn spread(records: &[Record], of_rows: &[u32]) -> Vec<u32> {
    let mut all = Vec::with_capacity(records.len());
    by_row(records).for_each(|(position, run)| all.resize(run.end, of_rows[position]));
    all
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
    for (position, run) in by_row(records) {
        sums[position] =
            Sums::new(records[run.clone()].iter().map(|record| record.1).zip(&values[run]));
    }
    sums.truncate(
        labels.len() - usize::from(labels.last().is_some_and(|last| mentions_total(last))),
    );
    let Some(heads) = outline::heads(&sums) else { return };
    let width = heads.iter().map(Vec::len).max().unwrap_or(0) + 1;
    let parts = |position: usize| {
        let own = heads.get(position).map_or(&[][..], Vec::as_slice);
        let last = if own.last() == Some(&position) { "Total" } else { labels[position] };
        let mut parts: Vec<&str> = own.iter().map(|&head| labels[head]).chain([last]).collect();
        parts.resize(width, "");
        parts
    };
    let all: Vec<Vec<&str>> = (0..labels.len()).map(parts).collect();
    *ids = Levels::new(all.iter()).map(|parts| parts.iter().copied().map(String::from).collect());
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
fn guess_ids<'a>(
    labels: &Labels<'_, 'a>,
    columns: &[usize],
    row_dates: &Levels<Vec<&'a str>>,
) -> Vec<usize> {
    let (mut chosen, mut levels) = (Vec::new(), row_dates.clone());
    for &column in columns {
        let finer = levels.with(labels.of(column));
        if finer.values.len() > levels.values.len() {
            chosen.push(column);
            levels = finer;
        }
    }
    if chosen.is_empty() { columns.iter().copied().take(1).collect() } else { chosen }
}
