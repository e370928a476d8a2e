//! Puts dated records on one calendar, as series.

mod accumulate;
mod grid;
mod notes;
mod records;
pub(crate) mod spacing;

use grid::Grid;
use lookback_series::{
    Dataset, Fill, Series,
    words::{grouped, list, quoted},
};
use records::Records;

use crate::{Account, Accumulate, Problem, ReadOptions, Reading, layout::Observations};

/// Over all the series of a file, gaps included.
pub const MOST_PERIODS: u64 = 20_000_000;

/// Stands between the parts of an id that comes from several columns.
const ID_SEPARATOR: &str = " / ";

pub(crate) fn assemble(
    observations: Observations,
    mut account: Account,
    options: &ReadOptions,
) -> Result<Reading, Problem> {
    let records = Records::new(&observations);
    let repeats = records.repeats();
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

    let (mut series, mut empty) = (Vec::new(), Vec::new());
    for (parts, group) in observations.ids.values.iter().zip(records.groups()) {
        for (name, column) in &observations.values {
            let id = id(parts, name, observations.values.len());
            match builder.series(group, column)? {
                Some(built) => series.push(Series { id, ..built }),
                None => empty.push(id),
            }
        }
    }

    let mut notes = observations.notes.clone();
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

/// A series is named by its id columns, and by its value column if that is needed.
fn id(parts: &[String], value_name: &str, value_columns: usize) -> String {
    let named = (parts.is_empty() || value_columns > 1).then_some(value_name);
    let parts = parts.iter().map(|part| if part.is_empty() { "(blank)" } else { part });
    parts.chain(named).collect::<Vec<_>>().join(ID_SEPARATOR)
}

struct Builder<'a, F> {
    observations: &'a Observations,
    grid: &'a Grid,
    /// The period of a record.
    period: F,
    accumulate: Accumulate,
}

impl<F: Fn(u32) -> i64> Builder<'_, F> {
    fn gaps_are_zero(&self) -> bool {
        self.grid.is_order_lines && self.accumulate.counts_up()
    }

    /// The last period of a series whose last row falls in `own_last`.
    fn last(&self, own_last: i64) -> i64 {
        if self.gaps_are_zero() { own_last.max(*self.grid.kept.end()) } else { own_last }
    }

    fn check_size(&self, records: &Records) -> Result<(), Problem> {
        let span = |group: &[u32]| {
            Some(
                (self.last((self.period)(*group.last()?)) - (self.period)(*group.first()?) + 1)
                    as u64,
            )
        };
        let periods = records
            .groups()
            .filter_map(span)
            .sum::<u64>()
            .saturating_mul(self.observations.values.len() as u64);
        if periods <= MOST_PERIODS {
            return Ok(());
        }
        let (periods, most) = (grouped(periods), grouped(MOST_PERIODS));
        Err(Problem::at(
            "interval",
            format!(
                "The series would have {periods} periods in all, and the limit is {most}. Choose a longer interval, or split the file."
            ),
        ))
    }

    /// The series, from its first value to its last, of one id's records in one column.
    fn series(&self, group: &[u32], column: &[f64]) -> Result<Option<Series>, Problem> {
        let period = &self.period;
        let counts = |&&record: &&u32| {
            !column[record as usize].is_nan() && self.grid.kept.contains(&period(record))
        };
        let (Some(&first), Some(&last)) = (group.iter().find(counts), group.iter().rfind(counts))
        else {
            return Ok(None);
        };
        let (start, end) = (period(first), self.last(period(last)) + 1);
        let inputs_end = end.max(period(group[group.len() - 1]) + 1);
        let mut values = vec![f64::NAN; (end - start) as usize];
        let mut inputs: Vec<Vec<f64>> = self
            .observations
            .inputs
            .iter()
            .map(|_| vec![f64::NAN; (inputs_end - start) as usize])
            .collect();
        for rows in group.chunk_by(|&a, &b| period(a) == period(b)) {
            let Ok(position) = usize::try_from(period(rows[0]) - start) else { continue };
            if self.accumulate == Accumulate::None && rows.len() > 1 {
                let label = self.grid.calendar.label(period(rows[0]));
                return Err(Problem::at(
                    "accumulate",
                    format!(
                        "One series has {} rows for {label}. Say how to combine them, such as TOTAL.",
                        rows.len()
                    ),
                ));
            }
            if let Some(value) = values.get_mut(position) {
                *value = self.accumulate.apply(rows.iter().map(|&record| column[record as usize]));
            }
            for (input, (_, source)) in inputs.iter_mut().zip(&self.observations.inputs) {
                input[position] =
                    Accumulate::Average.apply(rows.iter().map(|&record| source[record as usize]));
            }
        }
        Ok(values.iter().any(|value| !value.is_nan()).then(|| Series {
            id: String::new(),
            start,
            values,
            inputs,
        }))
    }
}
