//! A learner trained on the first part of a history, with the scaling that it learnt there.

use std::ops::Range;

use lookback_series::summary::extremes;

use super::{
    Features, Learner,
    adjustment::Adjustment,
    examples::{Examples, Predictor, inverse_size},
    features::{Feature, Past, choose, level_span},
    history::History,
};
use crate::{Description, FeatureName, Parameter, ParameterName, Regressor, Traits};

const LEAST_ROWS: usize = 10;

/// Adjusted values this small beside the series are only rounding.
const ROUNDING: f64 = 1e-9;

pub(super) struct Trained {
    adjustment: Adjustment,
    /// The size of the adjusted values, which `past` is measured in.
    unit: f64,
    /// Covers the whole history, but only the `periods` were learnt from.
    past: Past,
    periods: Range<usize>,
    columns: Vec<Feature>,
    /// What scales each column, and the target.
    factors: Vec<f64>,
    target_factor: f64,
    target_range: (f64, f64),
    predictor: Box<dyn Predictor>,
}

impl Trained {
    /// Learns from the first `length` values, unless they are too few.
    pub(super) fn new(learner: Learner, history: &History, length: usize) -> Option<Self> {
        let values = &history.values;
        let span = level_span(history.season);
        let columns = choose(history, length, learner.most_rows());
        let reach = columns.iter().map(Feature::reach).max()?;
        let periods = reach.max(length.saturating_sub(learner.most_rows()))..length;
        let times: Vec<usize> = periods.clone().filter(|&time| !values[time].is_nan()).collect();
        if length < 2 * history.season || times.len() < LEAST_ROWS {
            return None;
        }

        let adjustment = Adjustment::new(history, length, span);
        let adjusted: Vec<f64> =
            (0..values.len()).map(|time| values[time] - adjustment.at(history, time)).collect();
        let largest = |values: &[f64]| {
            values[..length].iter().fold(f64::MIN_POSITIVE, |most, value| most.max(value.abs()))
        };
        let unit = largest(&adjusted).max(ROUNDING * largest(values));
        let past = Past::new(adjusted.iter().map(|value| value / unit));

        let mut examples =
            Examples { width: columns.len(), features: Vec::new(), targets: Vec::new() };
        for time in times {
            let level = past.mean_of_last(span, time);
            let row = columns.iter().map(|column| column.value(history, &past, time, level));
            examples.features.extend(row);
            examples.targets.push(past.mean_of_last(1, time + 1) - level);
        }
        let factors: Vec<f64> =
            (0..examples.width).map(|index| inverse_size(examples.column(index))).collect();
        let target_factor = inverse_size(examples.targets.iter().copied());
        examples.features.iter_mut().zip(factors.iter().cycle()).for_each(|(cell, by)| *cell *= by);
        examples.targets.iter_mut().for_each(|target| *target *= target_factor);
        let target_range = extremes(&examples.targets);
        let predictor = learner.train(examples)?;
        Some(Self {
            adjustment,
            unit,
            past,
            periods,
            columns,
            factors,
            target_factor,
            target_range,
            predictor,
        })
    }

    /// The recent level at `time`, and the scaled features.
    fn row(&self, history: &History, past: &Past, time: usize) -> (f64, Vec<f64>) {
        let level = past.mean_of_last(level_span(history.season), time);
        let cells = self.columns.iter().map(|column| column.value(history, past, time, level));
        (level, cells.zip(&self.factors).map(|(cell, factor)| cell * factor).collect())
    }

    /// The adjusted value at `time`. No step is larger than those seen, so feedback cannot run away.
    fn next(&self, history: &History, past: &Past, time: usize) -> f64 {
        let (level, row) = self.row(history, past, time);
        let (least, most) = self.target_range;
        let step = self.predictor.predict(&row).max(least).min(most);
        if self.target_factor > 0.0 { level + step / self.target_factor } else { level }
    }

    fn restore(&self, history: &History, adjusted: f64, time: usize) -> f64 {
        history.bounded(adjusted * self.unit + self.adjustment.at(history, time), time)
    }

    /// Forecasts of `leads` periods on the working scale, from the values before `origin`.
    pub(super) fn path(&self, history: &History, origin: usize, leads: usize) -> Vec<f64> {
        let mut past = self.past.before(origin);
        let step = |time: usize| {
            let adjusted = self.next(history, &past, time);
            past.push(adjusted);
            self.restore(history, adjusted, time)
        };
        (origin..origin + leads).map(step).collect()
    }

    /// One-step predictions on the working scale.
    pub(super) fn fitted(&self, history: &History) -> impl Iterator<Item = f64> {
        let reach = self.columns.iter().map(Feature::reach).max().unwrap_or_default();
        (0..self.periods.end).map(move |time| {
            if time < reach {
                f64::NAN
            } else {
                self.restore(history, self.next(history, &self.past, time), time)
            }
        })
    }

    pub(super) fn features(&self, history: &History) -> Features {
        let row = |time: usize| {
            let (level, mut row) = self.row(history, &self.past, time);
            let target = (self.past.mean_of_last(1, time + 1) - level) * self.target_factor;
            row.push(if history.values[time].is_nan() { f64::NAN } else { target });
            row
        };
        let names = self.columns.iter().map(|column| column.name(history));
        Features {
            names: names.chain([FeatureName::Target]).collect(),
            first: self.periods.start,
            rows: self.periods.clone().map(row).collect(),
        }
    }

    pub(super) fn describe(&self, history: &History) -> Description {
        let effects = history.design.regressors.iter().zip(&self.adjustment.effects);
        let effects =
            effects.map(|(regressor, &effect)| Parameter::new(regressor.clone(), effect, None, 0));
        let coefficients = (self.columns.iter().zip(self.predictor.coefficients()))
            .filter(|(column, _)| !matches!(column, Feature::Regressor { .. }))
            .map(|(column, &weight)| {
                Parameter::new(ParameterName::Feature(column.name(history)), weight, None, 0)
            });
        let trend = Parameter::new(Regressor::Trend, self.adjustment.slope, None, 0);
        Description {
            parameters: [trend].into_iter().chain(effects).chain(coefficients).collect(),
            traits: Traits {
                trend: self.adjustment.slope != 0.0,
                seasonal: self.adjustment.has_season(),
                ..history.design.traits()
            },
            ..Description::default()
        }
    }
}
