//! Seasonal ARIMA with regressors, by exact maximum likelihood or conditional least squares.

mod arma;
mod automatic;
mod likelihood;
mod orders;
mod report;

use arma::{Coefficients, from_partials};
pub(crate) use automatic::AutoArima;
pub use automatic::suggest_orders;
use likelihood::ArimaLikelihood;
use lookback_series::Window;
pub use orders::{ArimaSpec, MOST_COEFFICIENTS, Order};

use crate::{
    FitError, Model,
    numeric::{jacobian::Jacobian, marquardt::Search},
};

/// Partial autocorrelations stay within this of zero.
const BOUND: f64 = 0.9999;

/// Within this, a model forgets its start and keeps learning its level.
const FORGETFUL: f64 = 0.98;

/// How a model is estimated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    /// Maximum likelihood, to the digits that are printed.
    Exact,
    /// Maximum likelihood, as closely as a forecast can tell.
    Rough,
    /// Conditional least squares. Needs a series without gaps.
    Conditional,
}

pub struct Arima {
    asked: ArimaSpec,
    pub(crate) method: Method,
    objective: ArimaLikelihood,
    jacobian: Jacobian,
    partials: Coefficients,
    /// The least sum of squares that the method found.
    sse: f64,
    /// The values, then the forecasts, less the regressors' effects; and their differences.
    noise: Vec<f64>,
    changes: Vec<f64>,
    errors: Vec<f64>,
    forecast: Vec<f64>,
}

impl Arima {
    pub fn new(spec: ArimaSpec) -> Self {
        Self::by(spec, Method::Exact)
    }

    pub(crate) fn by(asked: ArimaSpec, method: Method) -> Self {
        Self {
            asked,
            method,
            objective: ArimaLikelihood::default(),
            jacobian: Jacobian::default(),
            partials: Coefficients::default(),
            sse: 0.0,
            noise: Vec::new(),
            changes: Vec::new(),
            errors: Vec::new(),
            forecast: Vec::new(),
        }
    }

    /// The mean squared one-step error, with the likelihood's penalty if the method has one.
    pub(crate) fn mse(&self) -> f64 {
        self.sse / self.objective.whitened.columns.rows() as f64
    }

    fn search(&self, tolerance: f64, most_steps: usize) -> Search {
        Search {
            count: self.objective.spec.coefficients(),
            lower: -BOUND,
            upper: BOUND,
            tolerance,
            most_steps,
        }
    }

    fn least_squares(&mut self) -> (Coefficients, f64) {
        self.objective.detrend();
        // Conditional errors never forget their start when a root is on the unit circle.
        let search = Search { lower: -FORGETFUL, upper: FORGETFUL, ..self.search(1e-3, 15) };
        let ArimaLikelihood { spec, season, arma, detrended, .. } = &mut self.objective;
        search.minimise(Coefficients::default(), f64::INFINITY, |partials| {
            self.jacobian.linearise(partials, search.count, |partials, errors| {
                arma.set(*spec, *season, &from_partials(*spec, partials));
                arma.conditional_errors(detrended, errors);
            })
        })
    }

    fn maximise_likelihood(&mut self, search: Search, start: Coefficients) -> (Coefficients, f64) {
        let objective = &mut self.objective;
        search.minimise(start, f64::INFINITY, |partials| {
            self.jacobian.linearise(partials, search.count, |partials, residuals| {
                objective.likelihood_residuals(&from_partials(objective.spec, partials), residuals);
            })
        })
    }

    /// Estimates the coefficients of the model that is loaded.
    fn solve(&mut self) {
        let spec = self.objective.spec;
        let search = if self.method == Method::Exact {
            self.search(1e-9, 80)
        } else {
            self.search(1e-3, 15)
        };
        let conditional = (!self.objective.has_gaps).then(|| self.least_squares());
        (self.partials, self.sse) = match conditional {
            Some(found) if self.method == Method::Conditional => found,
            // The likelihood is flat at a moving average's unit root, so no search starts there.
            _ => self.maximise_likelihood(
                search,
                conditional.unwrap_or_default().0.map(|partial| partial.clamp(-0.9, 0.9)),
            ),
        };
        // A mixed model has several maxima, and another start may reach a higher one.
        let [p, q, seasonal_p, seasonal_q] = spec.sizes();
        if self.method == Method::Exact
            && conditional.is_some()
            && p * q + seasonal_p * seasonal_q > 0
        {
            let other = self.maximise_likelihood(search, Coefficients::default());
            if other.1 < self.sse {
                (self.partials, self.sse) = other;
            }
        }
    }

    fn coefficients(&self) -> Coefficients {
        from_partials(self.objective.spec, &self.partials)
    }

    fn forecast_ahead(&mut self, horizon: usize) {
        let coefficients = self.coefficients();
        let objective = &mut self.objective;
        let is_conditional = self.method == Method::Conditional && !objective.has_gaps;
        if is_conditional {
            objective.arma.set(objective.spec, objective.season, &coefficients);
        } else {
            objective.whiten(&coefficients);
            objective.whitened.regress();
        }
        self.noise.clear();
        self.noise.extend(objective.noise());
        let length = self.noise.len();
        if objective.has_gaps {
            let state = objective.filter.apply(&self.noise, |_, _| {});
            self.noise.extend(objective.filter.project(state).take(horizon));
        } else {
            self.changes.clear();
            self.changes.extend(objective.noise_changes());
            if is_conditional {
                objective.arma.conditional_errors(&self.changes, &mut self.errors);
                objective.arma.extend_conditionally(&mut self.changes, &mut self.errors, horizon);
            } else {
                objective.arma.extend_exactly(
                    &mut self.changes,
                    &objective.whitened.regression.coefficients,
                    horizon,
                );
            }
            objective.integrate(&mut self.noise, &self.changes[self.changes.len() - horizon..]);
        }
        self.forecast.clear();
        self.forecast.extend(
            (length..length + horizon).map(|time| self.noise[time] + objective.effect(time)),
        );
    }

    /// Fits noise that fades quickly about a level that moves slowly: ARIMA(1,1,1), searched from
    /// such a start. The usual start ends in a random walk too often, which forecasts far ahead badly.
    pub(crate) fn estimate_slow_level(&mut self, window: Window) {
        let spec = ArimaSpec::new([1, 1, 1], [0; 3]);
        self.objective.load(spec.stepped_down(&window), &window);
        let mut start = Coefficients::default();
        start[..2].copy_from_slice(&[0.4, 0.95]);
        let search = Search { lower: -FORGETFUL, upper: FORGETFUL, ..self.search(1e-3, 15) };
        (self.partials, self.sse) = self.maximise_likelihood(search, start);
        self.forecast_ahead(window.horizon);
    }

    /// Fits other orders than those it was made with.
    pub(crate) fn estimate_as(&mut self, spec: ArimaSpec, window: Window) {
        self.objective.load(spec.stepped_down(&window), &window);
        self.solve();
        self.forecast_ahead(window.horizon);
    }
}

impl Model for Arima {
    fn estimate(&mut self, window: Window) -> Result<(), FitError> {
        self.estimate_as(self.asked, window);
        Ok(())
    }
}
