//! The effects of those inputs that help.

use lookback_series::{Window, summary::mean};

use crate::{
    Parameter, Terms,
    arima::{Arima, ArimaSpec, Method},
    numeric::patterns::has_season,
    regressors::{Regressor, Regressors, within_reach},
};

/// An input helps if its coefficient is this many standard errors from zero.
const T_THRESHOLD: f64 = 2.0;

pub(super) struct Inputs {
    arima: Arima,
    regressors: Regressors,
    /// The inputs that help, with their coefficients and standard errors.
    kept: Vec<(usize, f64, f64)>,
    /// Over the window and its horizon, from the inputs' means.
    pub effects: Vec<f64>,
}

impl Default for Inputs {
    fn default() -> Self {
        Self {
            arima: Arima::by(ArimaSpec::default(), Method::Rough),
            regressors: Regressors::default(),
            kept: Vec::new(),
            effects: Vec::new(),
        }
    }
}

impl Inputs {
    /// Regresses a window without gaps on its inputs, about a level that may wander.
    pub(super) fn estimate(&mut self, window: Window) {
        let length = window.values().len();
        self.kept.clear();
        self.effects.clear();
        self.effects.resize(length + window.horizon, 0.0);
        if window.input_count() == 0 || length < 2 * window.input_count() + 6 {
            return;
        }
        let is_seasonal = length >= 3 * window.season && has_season(window.values(), window.season);
        self.arima.estimate_as(
            ArimaSpec::new([0, 1, 1], if is_seasonal { [0, 1, 1] } else { [0; 3] }),
            window,
        );
        self.regressors.build(Terms { inputs: true, ..Terms::default() }, &window, 0);
        for (input, estimate, se) in self.arima.input_effects() {
            let Some(se) = se.filter(|se| estimate.abs() > T_THRESHOLD * se) else { continue };
            let coefficient = estimate * (1.0 - (se / estimate).powi(2));
            let column = self.regressors.columns.column(input);
            let (within, centre) =
                (within_reach(&column[..length]), mean(column[..length].iter().copied()));
            self.effects
                .iter_mut()
                .zip(column)
                .for_each(|(effect, &value)| *effect += coefficient * (within(value) - centre));
            self.kept.push((input, coefficient, se));
        }
    }

    pub(super) fn parameters(&self, residual_df: usize) -> Vec<Parameter> {
        self.kept
            .iter()
            .map(|&(input, coefficient, se)| {
                Parameter::of_regressor(Regressor::Input(input), coefficient, Some(se), residual_df)
            })
            .collect()
    }
}
