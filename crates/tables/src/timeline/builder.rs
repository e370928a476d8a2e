//! Makes a series of one id's records.

use lookback_series::{Input, OptionName, Period, Problem, Series, words::grouped};

use super::{grid::Grid, records::Records};
use crate::{Accumulate, layout::Observations};

/// Over all the series of a file, gaps included.
pub const MOST_PERIODS: u64 = 20_000_000;

pub(super) struct Builder<'a, F> {
    pub observations: &'a Observations,
    pub grid: &'a Grid,
    /// The period of a record.
    pub period: F,
    pub accumulate: Accumulate,
}

impl<F: Fn(u32) -> Period> Builder<'_, F> {
    pub(super) fn gaps_are_zero(&self) -> bool {
        self.grid.is_order_lines && self.accumulate.counts_up()
    }

    /// The last period of a series whose last row falls in `own_last`.
    fn last(&self, own_last: Period) -> Period {
        if self.gaps_are_zero() { own_last.max(self.grid.kept.last()) } else { own_last }
    }

    pub(super) fn check_size(&self, records: &Records) -> Result<(), Problem> {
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
            OptionName::Interval,
            format!(
                "The series would have {periods} periods in all, and the limit is {most}. Choose a longer interval, or split the file."
            ),
        ))
    }

    /// The series, from its first value to its last, of one id's records in one column.
    #[inline(never)]
    pub(super) fn series(&self, group: &[u32], column: &[f64]) -> Result<Option<Series>, Problem> {
        let period = &self.period;
        let counts = |&&record: &&u32| {
            !column[record as usize].is_nan() && self.grid.kept.contains(period(record))
        };
        let (Some(&first), Some(&last)) = (group.iter().find(counts), group.iter().rfind(counts))
        else {
            return Ok(None);
        };
        let start = period(first);
        let end = self.last(period(last)) + 1;
        let inputs_end = end.max(period(group[group.len() - 1]) + 1);
        let mut values = vec![f64::NAN; (end - start) as usize];
        let mut inputs: Vec<Input> = self
            .observations
            .inputs
            .iter()
            .map(|Input { name, role, .. }| Input {
                name: name.clone(),
                role: *role,
                values: vec![f64::NAN; (inputs_end - start) as usize],
            })
            .collect();
        for rows in group.chunk_by(|&a, &b| period(a) == period(b)) {
            let Some(position) = period(rows[0]).position_from(start) else { continue };
            if self.accumulate == Accumulate::None && rows.len() > 1 {
                let label = self.grid.calendar.label(period(rows[0]));
                return Err(Problem::at(
                    OptionName::Accumulate,
                    format!(
                        "One series has {} rows for {label}. Say how to combine them, such as TOTAL.",
                        rows.len()
                    ),
                ));
            }
            if let Some(value) = values.get_mut(position) {
                *value = self.accumulate.apply(rows.iter().map(|&record| column[record as usize]));
            }
            for (input, source) in inputs.iter_mut().zip(&self.observations.inputs) {
                input.values[position] = Accumulate::Average
                    .apply(rows.iter().map(|&record| source.values[record as usize]));
            }
        }
        Ok(values.iter().any(|value| !value.is_nan()).then(|| Series {
            start,
            values,
            inputs,
            ..Series::default()
        }))
    }
}
