//! A table's rows as records, whatever its layout was.

use lookback_series::{Input, summary::present};

use super::levels::Levels;
use crate::{
    Decision,
    cells::{date_column::DateColumn, number_column::NumberColumn},
};

pub(crate) struct Observations {
    /// The row of the table that each record stands in.
    pub rows: Vec<u32>,
    /// Each record's id, in its parts.
    pub ids: Levels<Vec<String>>,
    /// The names of the columns that the first parts come from.
    pub id_columns: Vec<String>,
    pub labels: Vec<Label>,
    /// Each record's position in `dates`.
    pub time: Vec<u32>,
    pub dates: DateColumn,
    /// Each id has one series for each.
    pub measures: Vec<Measure>,
    /// With a number for each record.
    pub inputs: Vec<Input>,
    /// A column identifies the rows, as order numbers do.
    pub is_log: bool,
    /// The records come from tables of different things.
    pub has_unlike_measures: bool,
    pub decisions: Vec<Decision>,
    pub notes: Vec<String>,
}

/// A column that describes the series.
pub(crate) struct Label {
    pub column: String,
    pub of_ids: Vec<String>,
}

pub(crate) struct Measure {
    pub name: String,
    /// For each record.
    pub values: Vec<f64>,
    /// The records that say that their value is not known, in order.
    pub unknown: Vec<u32>,
    /// For each id.
    pub is_rate: Vec<bool>,
}

/// Whether a cell of a pivot table is as good as no row. `n/a` says more than that.
pub(super) fn is_void(cell: &str) -> bool {
    matches!(cell, "" | "-" | "–" | "—")
}

impl Measure {
    /// `cell` gives a record's text, and `is_unknown` whether one without a number says so.
    pub(super) fn new<'a, T>(
        name: &str,
        numbers: NumberColumn,
        ids: &Levels<T>,
        cell: impl Fn(usize) -> &'a str,
        is_unknown: impl Fn(&str) -> bool,
    ) -> Self {
        let values = numbers.values;
        let missing = (0..values.len()).filter(|&record| values[record].is_nan());
        let unknown = missing.filter(|&record| is_unknown(cell(record)));
        let unknown = unknown.map(|record| record as u32).collect();
        let mut is_rate = vec![numbers.is_average; ids.values.len()];
        if numbers.is_percent {
            let percentages = (0..values.len()).filter(|&record| cell(record).contains('%'));
            percentages.for_each(|record| is_rate[ids.codes[record] as usize] = true);
        }
        Self { name: name.into(), values, unknown, is_rate }
    }

    /// One for each record, so that they add up to their number.
    pub(super) fn counting<T>(ids: &Levels<T>) -> Self {
        Self {
            name: "rows".into(),
            values: vec![1.0; ids.codes.len()],
            unknown: Vec::new(),
            is_rate: vec![false; ids.values.len()],
        }
    }

    /// As percentages are stored: none above one, and most below.
    pub(super) fn holds_fractions(&self) -> bool {
        let values = || present(&self.values);
        values().all(|value| value.abs() <= 1.0)
            && 2 * values().filter(|value| value.fract() != 0.0).count() > values().count()
    }

    pub(super) fn with_rates_if(mut self, are_rates: bool) -> Self {
        self.is_rate.iter_mut().for_each(|is_rate| *is_rate |= are_rates);
        self
    }
}
