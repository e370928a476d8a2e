//! An unobserved-components model's data, and its likelihood at any variances.

use std::f64::consts::SQRT_2;

use lookback_series::{
    Window,
    summary::{mean, present},
};

use super::{
    differenced::Differenced,
    structure::{UcmSpec, Variance},
};
use crate::{
    numeric::{gaps, least_squares::Columns, marquardt::Local},
    regressors::Regressors,
    statespace::{Filter, Whitened},
};

/// The variances are estimated on this many of the latest values, or on ten cycles if those are more.
const LATEST: usize = 2000;

#[derive(Clone)]
pub(super) struct UcmLikelihood {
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
    /// Takes the filter's place where only the likelihood is needed.
    differenced: Option<Differenced>,
    error_variances: Vec<f64>,
}

impl UcmLikelihood {
    pub(super) fn new(spec: UcmSpec, window: &Window) -> Self {
        let values = window.values();

        let typical_change = mean(
            present(values)
                .zip(present(values).skip(1))
                .map(|(before, now)| (now - before).powi(2)),
        )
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
            differenced: None,
            error_variances: Vec::new(),
        }
    }

    /// The part on which the variances are estimated. It gives only the likelihood.
    pub(super) fn for_estimation(&self, fills_gaps: bool) -> Self {
        let from = self.columns.rows().saturating_sub(LATEST.max(10 * self.season));
        let mut columns = Columns::default();
        self.columns.iter().for_each(|column| columns.push(column[from..].iter().copied()));
        if fills_gaps {
            let values = columns.values.len() - columns.rows();
            gaps::fill(&mut columns.values[values..], self.season);
        }
        Self {
            differenced: Differenced::new(self.spec, self.season, &columns),
            columns,
            ..self.clone()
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
        let variances = self.variances(free);
        self.error_variances.clear();
        if let Some(differenced) = &mut self.differenced {
            differenced.whiten(variances, &mut self.whitened, |variance| {
                self.error_variances.push(variance)
            });
        } else {
            self.spec.represent(self.season, variances, &mut self.filter.system);
            self.filter.prepare(self.columns.last().iter().map(|value| !value.is_nan()));
            self.whitened.filter(&self.filter, &self.columns);
            self.error_variances.extend(self.filter.variances().flatten());
        }
        self.whitened.regress();
        self.whitened.loglik()
    }

    /// Each one-step error and its variance.
    fn errors(&self) -> impl Iterator<Item = (f64, f64)> {
        let variances = self.error_variances.iter().copied();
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

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::{Family, ModelSpec};

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_quick_likelihood_is_the_filters(
            values in vec(0.0..10.0, 20..400),
            variances in vec(prop_oneof![Just(0.0), 0.001..1.0], 3),
            season in 2_usize..13,
            size in prop_oneof![Just(1.0), Just(1e-3)],
            name in "ucm\\(irregular,level(,slope)?(,season|,trig)?\\)",
        ) {
            let Ok(ModelSpec { family: Family::Ucm(spec), .. }) = name.parse() else { panic!("{name}") };
            let mut whole = UcmLikelihood::new(spec, &Window::plain(&values, season, 0));
            let (mut quick, free) = (whole.for_estimation(false), [0.1].iter().chain(&variances).map(|variance| size * variance).collect::<Vec<f64>>());
            prop_assert!(quick.differenced.is_some());
            let (found, expected) = (quick.evaluate(&free), whole.evaluate(&free));
            prop_assert!((found - expected).abs() < 1e-7 * expected.abs().max(1.0), "{found}, not {expected}");
        }
    }
}
