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
use lookback_series::{Future, Window};
pub use orders::{ArimaSpec, MOST_COEFFICIENTS, Order, Polynomial};

use crate::{
    FitError, Model,
    design::DesignMatrix,
    numeric::{jacobian::Jacobian, marquardt::Search},
};

/// Partial autocorrelations stay within this of zero. A guard.
const BOUND: f64 = 0.9999;

/// Within this, a model forgets its start and keeps learning its level. A guard.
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

#[derive(Clone)]
pub struct Arima {
    asked: ArimaSpec,
    pub(crate) method: Method,
    objective: ArimaLikelihood,
    jacobian: Jacobian,
    partials: Coefficients,
    /// The least sum of squares that the method found.
    sse: f64,
    path: Path,
    forecast: Vec<f64>,
}

/// The window and then the forecasts, less the regressors' effects.
#[derive(Clone, Default)]
struct Path {
    noise: Vec<f64>,
    /// Its differences, and their conditional errors. Neither is used if there are gaps.
    changes: Vec<f64>,
    errors: Vec<f64>,
}

/// What the search found, from which [`Arima::resume`] gets the fit back.
#[derive(Clone, Copy, Default)]
pub(crate) struct Estimates {
    spec: ArimaSpec,
    partials: Coefficients,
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
            path: Path::default(),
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

    fn is_conditional(&self) -> bool {
        self.method == Method::Conditional && !self.objective.has_gaps
    }

    /// Runs the estimated model over the window, and on over its horizon.
    fn forecast_ahead(&mut self, horizon: usize) {
        let coefficients = self.coefficients();
        let is_conditional = self.is_conditional();
        let objective = &mut self.objective;
        if is_conditional {
            objective.arma.set(objective.spec, objective.season, &coefficients);
        } else {
            objective.whiten(&coefficients);
            objective.whitened.regress();
        }
        let mut path = std::mem::take(&mut self.path);
        let mut forecast = std::mem::take(&mut self.forecast);
        self.project(&self.objective.design, horizon, &mut path, &mut forecast);
        self.path = path;
        self.forecast = forecast;
    }

    fn project(
        &self,
        design: &DesignMatrix,
        horizon: usize,
        path: &mut Path,
        forecast: &mut Vec<f64>,
    ) {
        let objective = &self.objective;
        let regression = &objective.whitened.regression.coefficients;
        let Path { noise, changes, errors } = path;
        noise.clear();
        noise.extend(objective.noise());
        let length = noise.len();
        if objective.has_gaps {
            let state = objective.filter.apply(noise, |_, _| {});
            noise.extend(objective.filter.project(state).take(horizon));
        } else {
            changes.clear();
            changes.extend(objective.noise_changes());
            if self.is_conditional() {
                objective.arma.conditional_errors(changes, errors);
                objective.arma.extend_conditionally(changes, errors, horizon);
            } else {
                objective.arma.extend_exactly(changes, regression, horizon);
            }
            objective.integrate(noise, &changes[changes.len() - horizon..]);
        }
        let value = |time: usize| noise[time] + design.columns.combine(regression, time);
        forecast.clear();
        forecast.extend((length..length + horizon).map(value));
    }

    /// The point forecasts of another future.
    pub(crate) fn forecast_of(&self, future: &Future) -> Vec<f64> {
        let design = self.objective.design.with_future(future);
        let mut forecast = Vec::new();
        self.project(&design, future.horizon(), &mut Path::default(), &mut forecast);
        forecast
    }

    pub(crate) fn estimates(&self) -> Estimates {
        Estimates { spec: self.objective.spec, partials: self.partials }
    }

    /// Takes up an earlier fit of the same values, which have no gaps, without a search.
    pub(crate) fn resume(&mut self, estimates: Estimates, window: Window) {
        self.objective.load(estimates.spec, &window);
        self.objective.detrend();
        self.partials = estimates.partials;
        self.forecast_ahead(window.horizon);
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
