//! Exponential smoothing as SAS's PROC ESM does it: a backcast start, and least-squares weights.

mod equivalent;
mod esm;
mod grid;
mod recursion;
mod search;
mod start;

use lookback_series::Window;

pub use equivalent::Equivalent;
pub use esm::Esm;
pub use recursion::{Gains, State};
pub use search::{HIGHEST_WEIGHT, LOWEST_WEIGHT};
use search::{Sample, WeightSearch};

use crate::{
    Description, Family, Fit, FitError, ForecastDistribution, Model, ModelSpec, Parameter, Traits,
    distribution::error_variance, numeric::curvature::standard_errors,
};

pub struct Smoothing {
    asked: Esm,
    used: Esm,
    /// The window as `(value - centre) / scale`, so that `f32` serves any magnitude.
    /// Missing values follow, one for each period of the horizon.
    values: Vec<f64>,
    /// The same for the search, which would otherwise convert each value in each pass.
    singles: Vec<f32>,
    centre: f64,
    scale: f64,
    length: usize,
    /// The length up to the last present value.
    span: usize,
    present: usize,
    /// Where the backcast starts.
    end: State<f64>,
    state: State<f64>,
    weights: [f64; 3],
    /// At those weights, on the scale of `values`.
    sse: f64,
    search: WeightSearch,
    forecast: Vec<f64>,
}

impl Smoothing {
    pub fn new(asked: Esm) -> Self {
        Self {
            asked,
            used: asked,
            values: Vec::new(),
            singles: Vec::new(),
            centre: 0.0,
            scale: 1.0,
            length: 0,
            span: 0,
            present: 0,
            end: State::default(),
            state: State::default(),
            weights: [0.0; 3],
            sse: 0.0,
            search: WeightSearch::default(),
            forecast: Vec::new(),
        }
    }

    /// The estimated weights, in the order of [`Esm::weight_names`].
    pub fn weights(&self) -> [f64; 3] {
        self.weights
    }

    /// The sum of squared one-step errors that any weights give on the last window.
    pub fn sse(&self, weights: [f64; 3]) -> f64 {
        let mut sse = 0.0;
        self.sample()
            .run(self.used, weights, &mut State::default(), |_, error| sse += error * error);
        sse * self.scale * self.scale
    }

    pub(crate) fn least_sse(&self) -> f64 {
        self.sse * self.scale * self.scale
    }

    fn sample(&self) -> Sample<'_, f64> {
        Sample { values: &self.values[..self.span], end: &self.end }
    }

    fn residual_df(&self) -> usize {
        let most = self.used.weight_names().len();
        // Three values fix a trend's weights and still leave some idea of the error.
        self.present.saturating_sub(most).max(usize::from(self.present > 1))
    }

    fn load(&mut self, window: Window) -> Result<(), FitError> {
        let values = window.values();
        self.span = values.iter().rposition(|value| !value.is_nan()).ok_or(FitError::Empty)? + 1;
        (self.length, self.present) = (values.len(), window.present());
        if self.asked.is_multiplicative() && values.iter().any(|&value| value <= 0.0) {
            return Err(FitError::NotPositive);
        }
        self.used = self.asked.stepped_down(self.span, self.present, window.season);
        self.centre = if self.used.is_multiplicative() { 0.0 } else { values[self.span - 1] };
        let distances = values.iter().map(|value| (value - self.centre).abs());
        let reach =
            distances.fold(0.0, |reach, distance| if distance > reach { distance } else { reach });
        self.scale = if reach.is_normal() { reach } else { 1.0 };
        let (centre, per_scale) = (self.centre, self.scale.recip());
        self.values.clear();
        self.values.extend(values.iter().map(|value| (value - centre) * per_scale));
        self.values.resize(values.len() + window.horizon, f64::NAN);
        Ok(())
    }

    #[inline(always)]
    fn solve(&mut self, esm: Esm, season: usize) {
        let (known, ahead) = self.values.split_at(self.span);
        start::regress(esm, known, if esm.has_season() { season } else { 1 }, &mut self.end);
        let sample = Sample { values: known, end: &self.end };
        self.singles.clear();
        self.singles.extend(known.iter().map(|&value| value as f32));
        self.weights =
            self.search.best_weights(esm, Sample { values: &self.singles, end: &self.end });
        let mut sse = 0.0;
        sample.run(esm, self.weights, &mut self.state, |_, error| sse += error * error);
        self.sse = sse;

        let (gap, horizon) = ahead.split_at(self.length - self.span);
        let gains = Gains::new(esm, self.weights);
        self.state.smooth(esm, &gains, self.span, gap, |_, _| {});
        self.forecast.clear();
        self.state.smooth(esm, &gains, self.length, horizon, |prediction, _| {
            self.forecast.push(self.centre + self.scale * prediction);
        });
    }

    /// The one-step variance. Below two cycles a seasonal fit can be exact, which says nothing,
    /// so the fit without a season stands in.
    pub(crate) fn variance(&self) -> f64 {
        if self.used.has_season() && self.span < 2 * self.state.season.len() {
            let mut plain = Self::new(self.used.without_season());
            if plain.estimate(Window::plain(&self.values[..self.span], 1, 0)).is_ok() {
                return plain.variance() * self.scale * self.scale;
            }
        }
        error_variance(self.least_sse(), self.residual_df(), self.centre)
    }
}

impl Model for Smoothing {
    fn estimate(&mut self, window: Window) -> Result<(), FitError> {
        self.load(window)?;
        // A constant in each arm compiles the recursion without the parts that the model lacks.
        match self.used {
            Esm::Simple => self.solve(Esm::Simple, window.season),
            Esm::Double => self.solve(Esm::Double, window.season),
            Esm::Linear => self.solve(Esm::Linear, window.season),
            Esm::DampTrend => self.solve(Esm::DampTrend, window.season),
            Esm::Seasonal => self.solve(Esm::Seasonal, window.season),
            Esm::MultSeasonal => self.solve(Esm::MultSeasonal, window.season),
            Esm::AddWinters => self.solve(Esm::AddWinters, window.season),
            Esm::Winters => self.solve(Esm::Winters, window.season),
        }
        Ok(())
    }
}

impl Fit for Smoothing {
    fn used(&self) -> ModelSpec {
        Family::Esm(self.used).into()
    }

    fn forecast(&self) -> &[f64] {
        &self.forecast
    }

    fn fitted(&self) -> Vec<f64> {
        let mut fitted = Vec::with_capacity(self.length);
        let mut keep = |prediction, _| fitted.push(self.centre + self.scale * prediction);
        let (gains, mut state) = (Gains::new(self.used, self.weights), State::default());
        state.backcast(self.used, &gains, &self.end, &self.values[..self.span]);
        state.smooth(self.used, &gains, 0, &self.values[..self.length], &mut keep);
        fitted
    }

    fn describe(&self) -> Description {
        let names = self.used.weight_names();
        let at_bound =
            |i: usize| self.weights[i] <= LOWEST_WEIGHT || self.weights[i] >= HIGHEST_WEIGHT;
        let errors = standard_errors(
            &self.weights,
            |i| (i < names.len() && !at_bound(i)).then_some(2e-4),
            |at| self.residual_df() as f64 / 2.0 * libm::log(self.sse([at[0], at[1], at[2]])),
        );
        let row = |(i, name): (usize, &&str)| Parameter {
            at_bound: at_bound(i),
            ..Parameter::new(*name, self.weights[i], errors[i], self.residual_df())
        };
        Description {
            parameters: names.iter().enumerate().map(row).collect(),
            traits: Traits {
                trend: self.used.has_trend(),
                seasonal: self.used.has_season(),
                ..Traits::default()
            },
            ..Description::default()
        }
    }

    fn distribution(&self) -> ForecastDistribution {
        let season = &self.state.season;
        let psi =
            Gains::new(self.used, self.weights).shock_weights(season.len(), self.forecast.len());
        // A shock enters a multiplicative level divided by its own factor, and leaves it times another.
        let factor = |lead: usize| {
            if self.used.is_multiplicative() {
                season[(self.length + lead) % season.len()]
            } else {
                1.0
            }
        };
        ForecastDistribution::from_shocks(&self.forecast, self.variance(), |lead, shock| {
            psi[lead - shock] * factor(lead) / factor(shock)
        })
    }
}
