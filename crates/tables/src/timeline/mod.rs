//! Puts dated records on one calendar, as series.

mod accumulate;
mod builder;
mod grid;
mod notes;
mod records;
pub(crate) mod spacing;
pub(crate) mod totals;

use builder::Builder;
pub use builder::MOST_PERIODS;
use foldhash::HashSet;
use grid::Grid;
use lookback_series::{Dataset, Fill, Series};
use records::Records;
use totals::Labelled;

use crate::{
    Account, Accumulate, Keep, Problem, ReadOptions, Reading, Role, Table, layout::Observations,
};

/// Stands between the parts of an id that comes from several columns.
const ID_SEPARATOR: &str = " / ";

pub(crate) fn assemble(
    table: &Table,
    observations: Observations,
    mut account: Account,
    options: &ReadOptions,
) -> Result<Reading, Problem> {
    let records = Records::new(&observations);
    let repeats = records.repeats(table);
    let grid = Grid::choose(&observations, &records, &repeats, options)?;
    account.accumulate = options.accumulate.unwrap_or(if observations.is_percent {
        Accumulate::Average
    } else {
        Accumulate::Total
    });
    let builder = Builder {
        observations: &observations,
        grid: &grid,
        period: records.periods(grid.calendar),
        accumulate: account.accumulate,
    };
    builder.check_size(&records)?;

    let (found, empty) = build_all(&builder, &records)?;
    let (mut series, totals) = match options.totals {
        Some(Keep::Keep) => (found.into_iter().map(|found| found.series).collect(), Vec::new()),
        _ => take_out_totals(found, &observations, &mut account),
    };

    let mut notes = observations.notes.clone();
    notes.extend(notes::left_out("as totals of other series", &totals));
    notes.extend(notes::about_periods(&observations, &grid, &repeats, account.accumulate));
    notes.extend(notes::left_out("for having no values", &empty));
    if series.is_empty() {
        return Err(Problem::new(format!("No series has a value. {}", notes.join(" "))));
    }
    account.periods = series.iter().map(|series| series.present().count()).sum();
    account.sum = series.iter().map(|series| series.present().sum::<f64>()).sum();

    let fill = options.setmissing.or(builder.gaps_are_zero().then_some(Fill::Number(0.0)));
    notes.extend(notes::about_gaps(&series, grid.calendar, fill));
    if let Some(Fill::Number(number)) = fill {
        let values = series.iter_mut().flat_map(|series| &mut series.values);
        values.filter(|value| value.is_nan()).for_each(|value| *value = number);
    }
    let input_names = observations.inputs.iter().map(|(name, _)| name.clone()).collect();
    Ok(Reading {
        dataset: Dataset { calendar: grid.calendar, series, input_names, notes },
        account,
    })
}

/// A series, and where in the table it comes from.
struct Found<'a> {
    series: Series,
    parts: Vec<&'a str>,
    records: &'a [u32],
    column: &'a str,
}

/// A series for each id and value column, and the ids of those that have no value.
fn build_all<'a>(
    builder: &Builder<'a, impl Fn(u32) -> i64>,
    records: &'a Records,
) -> Result<(Vec<Found<'a>>, Vec<String>), Problem> {
    let observations = builder.observations;
    let (mut found, mut empty) = (Vec::new(), Vec::new());
    for (parts, records) in observations.ids.values.iter().zip(records.groups()) {
        for (column, values) in &observations.values {
            // A series is named by its id columns, and by its value column if that is needed.
            let named = (parts.is_empty() || observations.values.len() > 1).then_some(column);
            let parts: Vec<&str> = parts.iter().chain(named).map(String::as_str).collect();
            match builder.series(records, values)? {
                Some(series) => found.push(Found {
                    series: Series {
                        id: id(&parts),
                        parts: parts
                            .iter()
                            .filter(|_| parts.len() > 1)
                            .map(|&part| part.into())
                            .collect(),
                        ..series
                    },
                    parts,
                    records,
                    column,
                }),
                None => empty.push(id(&parts)),
            }
        }
    }
    Ok((found, empty))
}

/// The series that stay, and the ids of the totals, whose rows or columns the account marks.
fn take_out_totals(
    mut found: Vec<Found>,
    observations: &Observations,
    account: &mut Account,
) -> (Vec<Series>, Vec<String>) {
    let labels: Vec<Labelled> = found
        .iter_mut()
        .map(|one| Labelled {
            parts: std::mem::take(&mut one.parts),
            sum: one.series.present().sum(),
        })
        .collect();
    let (mut series, mut totals, mut columns) = (Vec::new(), Vec::new(), HashSet::default());
    for (one, is_total) in found.into_iter().zip(totals::find(&labels)) {
        if !is_total {
            series.push(one.series);
            continue;
        }
        totals.push(one.series.id);
        if observations.values.len() == 1 {
            account
                .left_out
                .extend(one.records.iter().map(|&record| observations.rows[record as usize]));
        } else if observations.ids.values.len() == 1 {
            columns.insert(one.column);
        }
    }
    for column in account.columns.iter_mut().filter(|column| columns.contains(column.name.as_str()))
    {
        column.role = Role::Unused;
    }
    account.left_out.sort_unstable();
    account.left_out.dedup();
    (series, totals)
}

fn id(parts: &[&str]) -> String {
    let parts = parts.iter().map(|&part| if part.is_empty() { "(blank)" } else { part });
    parts.collect::<Vec<_>>().join(ID_SEPARATOR)
}
