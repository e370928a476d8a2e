//! Makes a series of each id's records.

use lookback_series::{
    Calendar, Input, OptionName, Period, Periods, Problem, Series, joined_levels, words::grouped,
};

use super::records::Records;
use crate::{
    Accumulate,
    layout::{Measure, Observations, hints::labels_rate},
};

/// Over all the series of a file, gaps included.
pub const MOST_PERIODS: u64 = 20_000_000;

/// A series from its first value to its last, before its gaps and its end are judged.
pub(super) struct Draft<'a> {
    pub series: Series,
    /// Those of its id, and then its labels.
    pub levels: Vec<&'a str>,
    id_count: usize,
    pub records: &'a [u32],
    pub measure: &'a Measure,
    pub is_rate: bool,
    pub accumulate: Accumulate,
    /// The periods for which the file says that it has no value, in order.
    pub unknown: Vec<Period>,
    pub sum: f64,
    /// If not, its values need no going through for gaps.
    pub may_have_gaps: bool,
}

impl<'a> Draft<'a> {
    pub(super) fn ids(&self) -> &[&'a str] {
        &self.levels[..self.id_count]
    }

    pub(super) fn id(&self) -> String {
        joined_levels(self.ids())
    }

    /// Whether "nothing happened" is a zero of it.
    pub(super) fn counts_up(&self) -> bool {
        !self.is_rate && self.accumulate.counts_up()
    }

    /// Those that could be a total or its members. Stock levels add up across series, so rates
    /// are passed over only among other things.
    pub(super) fn summable(all: &[Self]) -> impl Iterator<Item = usize> {
        let are_rates = all.iter().all(|draft| draft.is_rate);
        (0..all.len()).filter(move |&at| all[at].sum != 0.0 && (are_rates || !all[at].is_rate))
    }

    pub(super) fn is_unknown(&self, period: Period) -> bool {
        self.unknown.binary_search(&period).is_ok()
    }

    /// NaN where it has none.
    pub(super) fn value_in(&self, period: Period) -> f64 {
        let position = period.position_from(self.series.start);
        position.and_then(|at| self.series.values.get(at)).copied().unwrap_or(f64::NAN)
    }

    /// What it adds to a total, unless the file says that this is not known.
    pub(super) fn known_in(&self, period: Period) -> Option<f64> {
        let value = self.value_in(period);
        if value.is_nan() { (!self.is_unknown(period)).then_some(0.0) } else { Some(value) }
    }

    /// Leaves out its values from a period on, and the gap before that.
    pub(super) fn end_before(&mut self, end: Period) {
        let values = &mut self.series.values;
        values.truncate(end.position_from(self.series.start).unwrap_or(0));
        values.truncate(values.iter().rposition(|value| !value.is_nan()).map_or(0, |at| at + 1));
    }

    /// The positions that have no value.
    pub(super) fn missing(&self) -> impl Iterator<Item = usize> {
        let values = if self.may_have_gaps { &self.series.values[..] } else { &[] };
        (0..values.len()).filter(|&position| values[position].is_nan())
    }

    pub(super) fn share_of_volume<'b>(some: impl Iterator<Item = &'b Self>, all: &[Self]) -> f64
    where
        'a: 'b,
    {
        let volume: f64 = all.iter().map(|draft| draft.sum.abs()).sum();
        some.map(|draft| draft.sum.abs()).sum::<f64>() / volume.max(f64::MIN_POSITIVE)
    }
}

pub(super) fn check_size(periods: u64) -> Result<(), Problem> {
    if periods <= MOST_PERIODS {
        return Ok(());
    }
    let periods = grouped(periods);
    let most = grouped(MOST_PERIODS);
    let message = format!(
        "The series would have {periods} periods in all, and the limit is {most}. Choose a longer interval, or split the file."
    );
    Err(Problem::at(OptionName::Interval, message))
}

pub(super) struct Builder<'a, F> {
    pub observations: &'a Observations,
    pub calendar: Calendar,
    /// The periods whose values count.
    pub kept: Periods,
    /// The period of a record.
    pub period: F,
    /// The user's, if any.
    pub accumulate: Option<Accumulate>,
    /// Each record has a period of its id to itself.
    pub are_alone: bool,
}

impl<'a, F: Fn(u32) -> Period> Builder<'a, F> {
    /// One for each id and measure. Some may have no values.
    pub(super) fn drafts(&self, records: &'a Records) -> Result<Vec<Draft<'a>>, Problem> {
        let Observations { ids, measures, .. } = self.observations;
        let span = |group: &[u32]| {
            Some(((self.period)(*group.last()?) - (self.period)(*group.first()?) + 1) as u64)
        };
        let periods: u64 = records.groups().filter_map(span).sum();
        check_size(periods.saturating_mul(measures.len() as u64))?;

        let mut drafts = Vec::with_capacity(ids.values.len() * measures.len());
        for (id, records) in records.groups().enumerate() {
            for measure in measures {
                drafts.push(self.draft(id, records, measure)?);
            }
        }
        Ok(drafts)
    }

    #[inline(never)]
    fn draft(
        &self,
        id: usize,
        records: &'a [u32],
        measure: &'a Measure,
    ) -> Result<Draft<'a>, Problem> {
        let Observations { ids, measures, labels, .. } = self.observations;
        let parts = &ids.values[id];
        // A series is named by its id columns, and by its value column if that is needed.
        let named = (parts.is_empty() || measures.len() > 1).then_some(&measure.name);
        let mut levels: Vec<&str> = parts.iter().chain(named).map(String::as_str).collect();
        let id_count = levels.len();
        levels.extend(labels.iter().map(|label| label.of_ids[id].as_str()));

        let is_rate = measure.is_rate[id] || parts.iter().any(|part| labels_rate(part));
        let accumulate = self.accumulate.unwrap_or(Accumulate::usual(is_rate));
        let series = self.series(records, &measure.values, accumulate)?;
        let mut unknown = Vec::new();
        if !measure.unknown.is_empty() {
            let own = records.iter().filter(|record| measure.unknown.binary_search(record).is_ok());
            unknown.extend(own.map(|&record| (self.period)(record)));
        }
        let whole_sum: f64 = series.values.iter().sum();
        let may_have_gaps = whole_sum.is_nan();
        let sum = if may_have_gaps { series.present().sum() } else { whole_sum };
        Ok(Draft {
            series,
            levels,
            id_count,
            records,
            measure,
            is_rate,
            accumulate,
            unknown,
            sum,
            may_have_gaps,
        })
    }

    #[inline(never)]
    fn series(
        &self,
        group: &[u32],
        column: &[f64],
        accumulate: Accumulate,
    ) -> Result<Series, Problem> {
        let period = &self.period;
        let counts = |&&record: &&u32| {
            !column[record as usize].is_nan() && self.kept.contains(period(record))
        };
        let (Some(&first), Some(&last)) = (group.iter().find(counts), group.iter().rfind(counts))
        else {
            return Ok(Series::default());
        };
        let start = period(first);
        let end = period(last) + 1;
        let inputs_end = period(group[group.len() - 1]) + 1;
        let mut values = vec![f64::NAN; (end - start) as usize];
        let blank = |Input { name, role, .. }: &Input| Input {
            name: name.clone(),
            role: *role,
            values: vec![f64::NAN; (inputs_end - start) as usize],
        };
        let mut inputs: Vec<Input> = self.observations.inputs.iter().map(blank).collect();
        if self.are_alone
            && inputs.is_empty()
            && matches!(accumulate, Accumulate::Total | Accumulate::Average)
        {
            for &record in group {
                if let Some(value) =
                    period(record).position_from(start).and_then(|at| values.get_mut(at))
                {
                    *value = column[record as usize];
                }
            }
            return Ok(Series { start, values, ..Series::default() });
        }
        for rows in group.chunk_by(|&a, &b| period(a) == period(b)) {
            let Some(position) = period(rows[0]).position_from(start) else { continue };
            if accumulate == Accumulate::None && rows.len() > 1 {
                return Err(self.uncombined(rows));
            }
            if let Some(value) = values.get_mut(position) {
                *value = accumulate.apply(rows.iter().map(|&record| column[record as usize]));
            }
            for (input, source) in inputs.iter_mut().zip(&self.observations.inputs) {
                let own = rows.iter().map(|&record| source.values[record as usize]);
                input.values[position] = Accumulate::Average.apply(own);
            }
        }
        if values.iter().all(|value| value.is_nan()) {
            values.clear();
        }
        Ok(Series { start, values, inputs, ..Series::default() })
    }

    fn uncombined(&self, rows: &[u32]) -> Problem {
        let label = self.calendar.label((self.period)(rows[0]));
        let count = rows.len();
        let message = format!(
            "One series has {count} rows for {label}. Say how to combine them, such as TOTAL."
        );
        Problem::at(OptionName::Accumulate, message)
    }
}
