//! Puts dated records on one calendar, as series.

mod accumulate;
mod builder;
mod grid;
mod notes;
mod records;
pub(crate) mod spacing;
mod totals;

use builder::Builder;
pub use builder::MOST_PERIODS;
use grid::Grid;
use lookback_series::{
    Dataset, Fill, Series,
    words::{list, quoted},
};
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

    let (mut found, mut labels, mut empty) = (Vec::new(), Vec::new(), Vec::new());
    for (parts, group) in observations.ids.values.iter().zip(records.groups()) {
        for (name, column) in &observations.values {
            // A series is named by its id columns, and by its value column if that is needed.
            let named = (parts.is_empty() || observations.values.len() > 1).then_some(name);
            let parts: Vec<&str> = parts.iter().chain(named).map(String::as_str).collect();
            match builder.series(group, column)? {
                Some(built) => {
                    let sum = built.present().sum();
                    found.push((Series { id: id(&parts), ..built }, group, name));
                    labels.push(Labelled { parts, sum });
                }
                None => empty.push(id(&parts)),
            }
        }
    }

    let is_total = if options.totals == Some(Keep::Keep) {
        vec![false; found.len()]
    } else {
        totals::find(&labels)
    };
    let (mut series, mut totals) = (Vec::new(), Vec::new());
    for ((one, group, name), is_total) in found.into_iter().zip(is_total) {
        if !is_total {
            series.push(one);
            continue;
        }
        totals.push(quoted(&one.id));
        if observations.values.len() == 1 {
            account.left_out.extend(group.iter().map(|&record| observations.rows[record as usize]));
        } else if observations.ids.values.len() == 1 {
            account
                .columns
                .iter_mut()
                .filter(|column| column.name == *name)
                .for_each(|column| column.role = Role::Unused);
        }
    }
    account.left_out.sort_unstable();
    account.left_out.dedup();

    let mut notes = observations.notes.clone();
    notes.extend(
        (!totals.is_empty())
            .then(|| format!("Left out as totals of other series: {}.", list(&totals, 5))),
    );
    notes.extend(notes::about_periods(&observations, &grid, &repeats, account.accumulate));
    if !empty.is_empty() {
        notes.push(format!(
            "Left out for having no values: {}.",
            list(empty.iter().map(|id| quoted(id)), 5)
        ));
    }
    if series.is_empty() {
        return Err(Problem::new(format!("No series has a value. {}", notes.join(" "))));
    }
    account.periods = series.iter().map(|series| series.present().count()).sum();
    account.sum = series.iter().map(|series| series.present().sum::<f64>()).sum();

    let fill = options.setmissing.or(builder.gaps_are_zero().then_some(Fill::Number(0.0)));
    notes.extend(notes::about_gaps(&series, grid.calendar, fill));
    if let Some(Fill::Number(number)) = fill {
        series
            .iter_mut()
            .flat_map(|series| &mut series.values)
            .filter(|value| value.is_nan())
            .for_each(|value| *value = number);
    }
    let input_names = observations.inputs.iter().map(|(name, _)| name.clone()).collect();
    Ok(Reading {
        dataset: Dataset { calendar: grid.calendar, series, input_names, notes },
        account,
    })
}

fn id(parts: &[&str]) -> String {
    let parts = parts.iter().map(|&part| if part.is_empty() { "(blank)" } else { part });
    parts.collect::<Vec<_>>().join(ID_SEPARATOR)
}
