//! Several tables, one under the other, each with a header of its own.

use foldhash::HashMap;
use lookback_series::{
    Input, Stamp,
    words::{count, list},
};

use super::{
    Measure, Observations, Observed, fiscal::is_year, levels::Levels, observations::Label,
    observe_part,
};
use crate::{Account, Layout, ReadOptions, Role, Table, cells::Kind};

/// Each is read on its own, at the cost of the table's width.
const MOST_TABLES: usize = 2000;

struct Part<'a> {
    header: usize,
    /// The title right above it.
    heading: Option<&'a str>,
    observations: Observations,
    account: Account,
}

/// `None` if the file is one table. `whole` is how it was read as one, if that went well.
pub(super) fn observe(
    table: &Table,
    whole: Option<&Account>,
    options: &ReadOptions,
) -> Option<Observed> {
    if let Some(account) = whole {
        let above = 0..account.header.unwrap_or(0);
        let mut suspects = above.chain(account.left_out.iter().map(|&row| row as usize));
        suspects.find(|&row| is_header(table, row))?;
    }
    let headers = headers(table);
    let is_repeat = |&row: &usize| table.row(row).eq(table.row(headers[0]));
    let is_paged =
        headers.iter().all(is_repeat) && whole.is_some_and(|whole| whole.layout == Layout::Down);
    if !(2..=MOST_TABLES).contains(&headers.len()) || is_paged {
        return None;
    }

    let mut parts = Vec::new();
    for (&header, &next) in headers.iter().zip(headers[1..].iter().chain([&table.rows()])) {
        let end = (header..next).rfind(|&row| table.filled(row) > 1)? + 1;
        match observe_part(table, Some(header + 1), Some(end), options) {
            Ok((observations, account)) => {
                let is_dated =
                    account.layout == Layout::Across || account.names(Role::Time).next().is_some();
                parts.extend(is_dated.then(|| Part {
                    header,
                    heading: heading(table, header),
                    observations,
                    account,
                }));
            }
            Err(problem)
                if problem.option.is_some_and(asks_of_all) && !problem.choices.is_empty() =>
            {
                return Some(Err(problem));
            }
            Err(_) => {}
        }
    }
    let shape =
        |part: &Part| (part.observations.dates.grain, part.observations.ids.values[0].len());
    let usual = parts.iter().rev().max_by_key(|part| part.observations.time.len()).map(shape)?;
    parts.retain(|part| shape(part) == usual);
    Some(Ok(join(table, &headers, parts)))
}

/// A question whose answer would hold for every table.
fn asks_of_all(option: lookback_series::OptionName) -> bool {
    use lookback_series::OptionName::{Dates, Decimal, Fiscal};
    matches!(option, Dates | Decimal | Fiscal)
}

/// Names or periods, over a row with numbers.
fn is_header(table: &Table, row: usize) -> bool {
    let kinds =
        || table.row(row).filter(|cell| !cell.is_empty()).map(|cell| (Kind::of(cell), cell));
    let is_period =
        |&(kind, cell): &(Kind, &str)| matches!(kind, Kind::Date | Kind::Time) || is_year(cell);
    let has_data = |below: usize| {
        table.row_length(below) <= table.row_length(row)
            && table.row(below).any(|cell| Kind::of(cell) == Kind::Number)
    };
    kinds().all(|cell| cell.0 == Kind::Text || is_period(&cell))
        && kinds().count() > 1
        && !(1..=2).contains(&kinds().filter(is_period).count())
        && (row + 1..table.rows()).find(|&below| !table.is_blank(below)).is_some_and(has_data)
}

/// A row of text within a table is a header only after a break, or if it starts as the first did.
fn headers(table: &Table) -> Vec<usize> {
    let mut headers: Vec<usize> = Vec::new();
    for row in 0..table.rows() {
        let could_be = |&first: &usize| {
            table.filled(row - 1) <= 1
                || table.cell(row, 0) == table.cell(first, 0) && !table.cell(row, 0).is_empty()
        };
        if headers.first().is_none_or(could_be) && is_header(table, row) {
            headers.push(row);
        }
    }
    headers
}

fn heading(table: &Table, header: usize) -> Option<&str> {
    let above =
        (0..header).rfind(|&row| !table.is_blank(row)).filter(|&row| table.filled(row) == 1)?;
    table.row(above).find(|cell| !cell.is_empty())
}

fn join(table: &Table, headers: &[usize], parts: Vec<Part>) -> (Observations, Account) {
    let mut account = parts[0].account.clone();
    let mut is_used = vec![false; table.rows()];
    parts
        .iter()
        .flat_map(|part| &part.observations.rows)
        .for_each(|&row| is_used[row as usize] = true);
    let left_out =
        (account.body_start..table.rows()).filter(|&row| !is_used[row] && !table.is_blank(row));
    account.left_out = left_out.map(|row| row as u32).collect();

    let mut notes = Vec::new();
    if parts.len() > 1 {
        let rows = list(parts.iter().map(|part| part.header + 1), 5);
        notes.push(format!(
            "Read {}, with their headers in rows {rows}.",
            count(parts.len(), "table")
        ));
    }
    let others: Vec<usize> = headers
        .iter()
        .filter(|&&row| parts.iter().all(|part| part.header != row))
        .map(|row| row + 1)
        .collect();
    if !others.is_empty() {
        let tables = count(others.len(), "table");
        notes.push(format!(
            "Left out {tables} with other periods or none, from row {}.",
            list(others, 5)
        ));
    }
    let mut observations = concatenate(parts);
    observations.notes.splice(0..0, notes);
    (observations, account)
}

/// Tables with other measures are other series. So are those that cover the same periods.
fn concatenate(parts: Vec<Part>) -> Observations {
    let columns = || {
        parts
            .iter()
            .flat_map(|part| part.observations.measures.iter().map(move |measure| (part, measure)))
    };
    let first = &parts[0].observations;
    let names_differ = columns().any(|(_, measure)| measure.name != first.measures[0].name);
    let overlap = overlap(&parts);
    let headings = Levels::new(parts.iter().filter_map(|part| part.heading)).values.len();
    let has_same_inputs = |part: &Part| {
        part.observations
            .inputs
            .iter()
            .map(|input| &input.name)
            .eq(first.inputs.iter().map(|input| &input.name))
    };
    let has_same_labels = |part: &Part| {
        part.observations
            .labels
            .iter()
            .map(|label| &label.column)
            .eq(first.labels.iter().map(|label| &label.column))
    };

    let mut ids = Levels { codes: Vec::new(), values: Vec::<Vec<String>>::new() };
    let mut known = HashMap::default();
    let mut all = Measure {
        name: first.measures[0].name.clone(),
        values: Vec::new(),
        unknown: Vec::new(),
        is_rate: Vec::new(),
    };
    let shared_inputs = first.inputs.iter().filter(|_| parts.iter().all(has_same_inputs));
    let mut inputs: Vec<Input> = shared_inputs
        .map(|input| Input { name: input.name.clone(), role: input.role, values: Vec::new() })
        .collect();
    let shared_labels = first.labels.iter().filter(|_| parts.iter().all(has_same_labels));
    let mut labels: Vec<Label> = shared_labels
        .map(|label| Label { column: label.column.clone(), of_ids: Vec::new() })
        .collect();
    let (mut rows, mut stamps) = (Vec::new(), Vec::new());
    for (part, measure) in columns() {
        let own = &part.observations;
        let table_name = match part.heading.filter(|_| headings > 1) {
            Some(heading) => heading.into(),
            None => format!("Row {}", part.header + 1),
        };
        let more = [names_differ.then_some(&measure.name), overlap.then_some(&table_name)];
        let code = |(id, parts): (usize, &Vec<String>)| {
            let parts: Vec<String> =
                parts.iter().chain(more.into_iter().flatten()).cloned().collect();
            *known.entry(parts.clone()).or_insert_with(|| {
                all.is_rate.push(measure.is_rate[id]);
                labels
                    .iter_mut()
                    .zip(&own.labels)
                    .for_each(|(all, own)| all.of_ids.push(own.of_ids[id].clone()));
                ids.values.push(parts);
                ids.values.len() as u32 - 1
            })
        };
        let codes: Vec<u32> = own.ids.values.iter().enumerate().map(code).collect();
        ids.codes.extend(own.ids.codes.iter().map(|&id| codes[id as usize]));
        all.unknown.extend(measure.unknown.iter().map(|record| record + rows.len() as u32));
        all.values.extend(&measure.values);
        inputs.iter_mut().zip(&own.inputs).for_each(|(all, own)| all.values.extend(&own.values));
        rows.extend(&own.rows);
        stamps.extend(own.time.iter().map(|&time| own.dates.stamps[time as usize]));
    }

    let has_unlike_measures =
        names_differ && parts.iter().all(|part| part.observations.measures.len() == 1);
    let Levels { codes: time, values: stamps } = Levels::new(stamps.into_iter());
    let rest = parts.into_iter().map(|part| part.observations).reduce(|mut first, next| {
        let is_new = |decision: &crate::Decision| {
            first
                .decisions
                .iter()
                .all(|known| known.guess.settlement().option != decision.guess.settlement().option)
        };
        let decisions: Vec<_> = next.decisions.into_iter().filter(is_new).collect();
        first.decisions.extend(decisions);
        let notes: Vec<_> =
            next.notes.into_iter().filter(|note| !first.notes.contains(note)).collect();
        first.notes.extend(notes);
        first
    });
    let mut rest = rest.expect("there is a first part");
    rest.dates.stamps = stamps;
    Observations {
        rows,
        ids,
        labels,
        time,
        measures: vec![all],
        inputs,
        has_unlike_measures,
        ..rest
    }
}

/// Whether two tables have a value for the same id, measure and time.
fn overlap(parts: &[Part]) -> bool {
    let mut seen = HashMap::<(&[String], &str, Option<Stamp>), usize>::default();
    parts.iter().any(|Part { header, observations, .. }| {
        let Observations { ids, time, dates, measures, .. } = observations;
        measures.iter().any(|measure| {
            (0..time.len()).filter(|&record| !measure.values[record].is_nan()).any(|record| {
                let id = ids.values[ids.codes[record] as usize].as_slice();
                seen.entry((id, &measure.name, dates.stamps[time[record] as usize]))
                    .or_insert(*header)
                    != header
            })
        })
    })
}
