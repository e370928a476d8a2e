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
use lookback_series::{Dataset, Fill, Period, Problem, Series, joined_levels};
use records::Records;
use totals::Labelled;

use crate::{Account, Accumulate, Keep, ReadOptions, Reading, Role, Table, layout::Observations};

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
    let (found, totals) = match options.totals {
        Some(Keep::Keep) => (found, Vec::new()),
        _ => take_out_totals(found, &observations, &mut account),
    };
    let (levels, series): (Vec<_>, Vec<_>) =
        found.into_iter().map(|found| (found.levels, found.series)).unzip();
    let column = |dimension: usize| observations.id_columns.get(dimension).cloned();
    let columns = (0..levels.first().map_or(0, Vec::len)).map(column).collect();
    let mut dataset = Dataset::new(grid.calendar, columns, &levels, series);
    let series = &mut dataset.series;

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
    notes.extend(notes::about_gaps(series, grid.calendar, fill));
    if let Some(Fill::Number(number)) = fill {
        let values = series.iter_mut().flat_map(|series| &mut series.values);
        values.filter(|value| value.is_nan()).for_each(|value| *value = number);
    }
    Ok(Reading { dataset, account, notes })
}

/// A series, and where in the table it comes from.
struct Found<'a> {
    series: Series,
    levels: Vec<&'a str>,
    records: &'a [u32],
    column: &'a str,
}

/// A series for each id and value column, and the ids of those that have no value.
fn build_all<'a>(
    builder: &Builder<'a, impl Fn(u32) -> Period>,
    records: &'a Records,
) -> Result<(Vec<Found<'a>>, Vec<String>), Problem> {
    let observations = builder.observations;
    let (mut found, mut empty) = (Vec::new(), Vec::new());
    for (parts, records) in observations.ids.values.iter().zip(records.groups()) {
        for (column, values) in &observations.values {
            // A series is named by its id columns, and by its value column if that is needed.
            let named = (parts.is_empty() || observations.values.len() > 1).then_some(column);
            let levels: Vec<&str> = parts.iter().chain(named).map(String::as_str).collect();
            match builder.series(records, values)? {
                Some(series) => found.push(Found { series, levels, records, column }),
                None => empty.push(joined_levels(&levels)),
            }
        }
    }
    Ok((found, empty))
}

/// The series that stay, and the ids of the totals, whose rows or columns the account marks.
fn take_out_totals<'a>(
    found: Vec<Found<'a>>,
    observations: &Observations,
    account: &mut Account,
) -> (Vec<Found<'a>>, Vec<String>) {
    let labels: Vec<Labelled> = found
        .iter()
        .map(|one| Labelled { parts: one.levels.clone(), sum: one.series.present().sum() })
        .collect();
    let mut series = Vec::new();
    let mut totals = Vec::new();
    let mut columns = HashSet::default();
    for (one, is_total) in found.into_iter().zip(totals::find(&labels)) {
        if !is_total {
            series.push(one);
            continue;
        }
        totals.push(joined_levels(&one.levels));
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
