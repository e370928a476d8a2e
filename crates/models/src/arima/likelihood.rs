//! An ARIMA model's data, and its errors under any coefficients.

use lookback_series::Window;

use super::{
    arma::{Arma, Coefficients},
    orders::ArimaSpec,
};
use crate::{
    numeric::{
        lags::{Lags, differences, past, remainders},
        least_squares::{Columns, add_scaled},
    },
    regressors::Regressors,
    statespace::{Filter, Whitened},
};

#[derive(Clone, Default)]
pub(super) struct ArimaLikelihood {
    pub spec: ArimaSpec,
    pub season: usize,
    pub regressors: Regressors,
    /// The regressors and then the values, over the window.
    pub levels: Columns,
    /// The same, differenced. Not used if there are gaps.
    changes: Columns,
    pub has_gaps: bool,
    /// The past values that undo the differences.
    integration: Lags,
    pub arma: Arma,
    pub filter: Filter,
    pub whitened: Whitened,
    /// The differenced values less their ordinary regression, for conditional least squares.
    pub detrended: Vec<f64>,
}

impl ArimaLikelihood {
    pub(super) fn load(&mut self, spec: ArimaSpec, window: &Window) {
        let values = window.values();
        (self.spec, self.season, self.has_gaps) =
            (spec, window.season, window.present() < values.len());
        differences([spec.order[1], spec.seasonal[1]], window.season, &mut self.integration);
        self.regressors.build(spec.terms, window, spec.differences());
        self.levels.clear();
        self.changes.clear();
        for column in
            self.regressors.columns.iter().map(|column| &column[..values.len()]).chain([values])
        {
            self.levels.push(column.iter().copied());
            self.changes.push(remainders(&self.integration, column));
        }
    }

    /// Regresses the differences by ordinary least squares, for a series without gaps.
    pub(super) fn detrend(&mut self) {
        self.whitened.columns.copy(&self.changes);
        self.whitened.log_determinant = 0.0;
        self.whitened.regress();
        self.whitened.residuals().clone_into(&mut self.detrended);
    }

    /// Works out every column's exact one-step errors.
    pub(super) fn whiten(&mut self, coefficients: &Coefficients) {
        self.arma.set(self.spec, self.season, coefficients);
        if self.has_gaps {
            self.prepare_filter();
            self.whitened.filter(&self.filter, &self.levels);
        } else {
            self.arma.whiten(&self.changes, &mut self.whitened);
        }
    }

    pub(super) fn prepare_filter(&mut self) {
        self.arma.represent(&self.integration, &mut self.filter.system);
        self.filter.prepare(self.levels.last().iter().map(|value| !value.is_nan()));
    }

    /// Residuals whose least sum of squares is the greatest likelihood (Ansley, 1979).
    pub(super) fn likelihood_residuals(
        &mut self,
        coefficients: &Coefficients,
        residuals: &mut Vec<f64>,
    ) {
        self.whiten(coefficients);
        self.whitened.regress();
        let scale =
            libm::exp(self.whitened.log_determinant / (2 * self.whitened.columns.rows()) as f64);
        residuals.clear();
        residuals.extend(self.whitened.residuals().iter().map(|residual| residual * scale));
    }

    /// The log-likelihood with the regression's coefficients given too.
    pub(super) fn loglik_at(&mut self, coefficients: &Coefficients, regression: &[f64]) -> f64 {
        self.whiten(coefficients);
        let rows = self.whitened.columns.rows();
        let (regressors, series) =
            self.whitened.columns.values.split_at_mut(regression.len() * rows);
        regression
            .iter()
            .enumerate()
            .for_each(|(index, &weight)| add_scaled(series, -weight, &regressors[index * rows..]));
        self.whitened.concentrated_loglik()
    }

    /// The regressors' effect on a period of the window or its horizon.
    pub(super) fn effect(&self, time: usize) -> f64 {
        self.regressors.columns.combine(&self.whitened.regression.coefficients, time)
    }

    /// The values less the regressors' effects.
    pub(super) fn noise(&self) -> impl Iterator<Item = f64> {
        self.levels.last().iter().enumerate().map(|(time, value)| value - self.effect(time))
    }

    /// Appends to the `noise` the levels that some forecast `changes` add up to.
    pub(super) fn integrate(&self, noise: &mut Vec<f64>, changes: &[f64]) {
        changes
            .iter()
            .for_each(|change| noise.push(change + past(&self.integration, noise, noise.len())));
    }

    /// The differenced values less the regressors' effects.
    pub(super) fn noise_changes(&self) -> impl Iterator<Item = f64> {
        let coefficients = &self.whitened.regression.coefficients;
        self.changes
            .last()
            .iter()
            .enumerate()
            .map(|(time, change)| change - self.changes.combine(coefficients, time))
    }
}
