//! An unobserved-components model's data, and its likelihood at any variances.

use std::f64::consts::SQRT_2;

use lookback_series::{Window, summary::mean};

use super::structure::{UcmSpec, Variance};
use crate::{
    numeric::{least_squares::Columns, marquardt::Local},
    regressors::Regressors,
    statespace::{Filter, Whitened},
};

#[derive(Clone)]
pub(super) struct Problem {
    pub spec: UcmSpec,
    pub season: usize,
    /// The values are held as `(value - centre) / scale`, so that the variances are about 1 or less.
    pub centre: f64,
    pub scale: f64,
    /// The components whose variances are estimated.
    pub free: Vec<usize>,
    pub regressors: Regressors,
    /// The regressors and then the values, over the window.
    pub columns: Columns,
    pub filter: Filter,
    pub whitened: Whitened,
}

impl Problem {
    pub(super) fn new(spec: UcmSpec, window: &Window) -> Self {
        let values = window.values();
        let present = || values.iter().copied().filter(|value| !value.is_nan());
        let typical_change =
            mean(present().zip(present().skip(1)).map(|(before, now)| (now - before).powi(2)))
                .sqrt();
        let (centre, scale) =
            (values[0], if typical_change.is_normal() { typical_change } else { 1.0 });
        let (mut regressors, mut columns) = (Regressors::default(), Columns::default());
        regressors.build(spec.terms, window, 0);
        regressors
            .columns
            .iter()
            .for_each(|column| columns.push(column[..values.len()].iter().copied()));
        columns.push(values.iter().map(|value| (value - centre) / scale));
        let free =
            (0..4).filter(|&component| spec.variances[component] == Variance::Free).collect();
        Self {
            spec,
            season: window.season,
            centre,
            scale,
            free,
            regressors,
            columns,
            filter: Filter::default(),
            whitened: Whitened::default(),
        }
    }

    /// All four variances, on the scale of the values held, given the `free` ones.
    pub(super) fn variances(&self, free: &[f64]) -> [f64; 4] {
        let mut free = free.iter();
        self.spec.variances.map(|variance| match variance {
            Variance::Absent => 0.0,
            Variance::Fixed(variance) => variance / (self.scale * self.scale),
            Variance::Free => free.next().copied().unwrap_or(0.0),
        })
    }

    /// Filters and regresses, and returns the log-likelihood after the diffuse steps.
    pub(super) fn evaluate(&mut self, free: &[f64]) -> f64 {
        self.spec.represent(self.season, self.variances(free), &mut self.filter.system);
        self.filter.prepare(self.columns.last().iter().map(|value| !value.is_nan()));
        self.whitened.filter(&self.filter, &self.columns);
        self.whitened.regress();
        self.whitened.loglik()
    }

    /// Each one-step error and its variance.
    fn errors(&self) -> impl Iterator<Item = (f64, f64)> {
        let variances = self.filter.variances().flatten();
        self.whitened
            .residuals()
            .iter()
            .zip(variances)
            .map(|(residual, variance)| (residual * variance.sqrt(), variance))
    }

    /// The deviance with its gradient and Fisher's information, in the form of a sum of squares
    /// (Harvey, 1989, section 3.4.5).
    pub(super) fn score(&mut self, free: &[f64; 4]) -> Local<4> {
        let loglik = self.evaluate(free);
        let base: Vec<(f64, f64)> = self.errors().collect();
        let mut columns = Columns::default();
        for index in 0..self.free.len() {
            let (mut beside, step) = (*free, 1e-4 * free[index] + 1e-9);
            beside[index] += step;
            self.evaluate(&beside);
            let changes = self.errors().zip(&base).flat_map(
                |((error, variance), &(base_error, base_variance))| {
                    [
                        (error - base_error) / base_variance.sqrt(),
                        (variance - base_variance) / (SQRT_2 * base_variance),
                    ]
                },
            );
            columns.push(changes.map(|change| change / step));
        }
        columns.push(base.iter().flat_map(|&(error, variance)| {
            [error / variance.sqrt(), (1.0 - error * error / variance) / SQRT_2]
        }));
        // The search needs a positive sum, and no error's log-variance is below this.
        Local { sse: 35.0 * base.len() as f64 - 2.0 * loglik, ..Local::from_columns(&columns) }
    }

    /// The regressors' effect on a period of the window or its horizon.
    pub(super) fn effect(&self, time: usize) -> f64 {
        self.regressors.columns.combine(&self.whitened.regression.coefficients, time)
    }

    /// The values less the regressors' effects.
    pub(super) fn noise(&self) -> Vec<f64> {
        self.columns
            .last()
            .iter()
            .enumerate()
            .map(|(time, value)| value - self.effect(time))
            .collect()
    }

    /// A period's value, from its noise.
    pub(super) fn restore(&self, time: usize, noise: f64) -> f64 {
        self.centre + self.scale * (noise + self.effect(time))
    }
}
