//! The Theta method, as simple smoothing with half the regression's slope (Hyndman and Billah, 2003).

use lookback_series::Window;

use crate::{
    Description, Family, Fit, FitError, ForecastDistribution, Model, ModelSpec, Parameter, Traits,
    numeric::patterns::{autocorrelations, classical_season, interpolate, slope},
    smoothing::{Esm, Smoothing},
};

pub(crate) struct Theta {
    smoothing: Smoothing,
    adjusted: Vec<f64>,
    /// One for each period of the season; a single neutral one without a season.
    effects: Vec<f64>,
    is_multiplicative: bool,
    drift: f64,
    forecast: Vec<f64>,
}

/// How many drifts lie between the smoothed level and the first forecast, after `length` values.
pub(crate) fn lag_of_level(weight: f64, length: usize) -> f64 {
    (1.0 - libm::pow(1.0 - weight, length as f64)) / weight
}

/// The method's own test: the autocorrelation at the season's lag, at the 10% level.
fn is_seasonal(values: &[f64], season: usize) -> bool {
    season > 1 && values.len() > 2 * season && {
        let correlations = autocorrelations(values, season);
        let earlier: f64 = correlations[..season - 1].iter().map(|r| r * r).sum();
        correlations[season - 1].abs()
            > 1.645 * ((1.0 + 2.0 * earlier) / values.len() as f64).sqrt()
    }
}

impl Theta {
    pub(crate) fn new() -> Self {
        let smoothing = Smoothing::new(Esm::Simple);
        Self {
            smoothing,
            adjusted: Vec::new(),
            effects: Vec::new(),
            is_multiplicative: false,
            drift: 0.0,
            forecast: Vec::new(),
        }
    }

    /// The value of a period, from the smoothed level before it and its lead from there.
    fn restore(&self, level: f64, known: usize, lead: usize) -> f64 {
        let adjusted =
            level + self.drift * (lead as f64 + lag_of_level(self.smoothing.weights()[0], known));
        let effect = self.effects[(known + lead) % self.effects.len()];
        if self.is_multiplicative { adjusted * effect } else { adjusted + effect }
    }
}

impl Model for Theta {
    fn estimate(&mut self, window: Window) -> Result<(), FitError> {
        window.values().clone_into(&mut self.adjusted);
        interpolate(&mut self.adjusted);
        let has_season = is_seasonal(&self.adjusted, window.season);
        self.is_multiplicative = has_season && self.adjusted.iter().all(|&value| value > 0.0);
        self.effects = if has_season {
            classical_season(&self.adjusted, window.season, self.is_multiplicative)
        } else {
            vec![0.0]
        };
        for (value, effect) in self.adjusted.iter_mut().zip(self.effects.iter().cycle()) {
            *value = if self.is_multiplicative { *value / effect } else { *value - effect };
        }
        self.drift = slope(&self.adjusted) / 2.0;
        self.smoothing.estimate(window.with_values(&self.adjusted))?;
        let levels = self.smoothing.forecast().iter().enumerate();
        self.forecast =
            levels.map(|(lead, &level)| self.restore(level, self.adjusted.len(), lead)).collect();
        Ok(())
    }
}

impl Fit for Theta {
    fn used(&self) -> ModelSpec {
        Family::Theta.into()
    }

    fn forecast(&self) -> &[f64] {
        &self.forecast
    }

    fn fitted(&self) -> Vec<f64> {
        self.smoothing
            .fitted()
            .into_iter()
            .enumerate()
            .map(|(known, level)| self.restore(level, known, 0))
            .collect()
    }

    fn describe(&self) -> Description {
        let mut description = self.smoothing.describe();
        description.parameters.push(Parameter::new("drift", self.drift, None, 0));
        Description {
            traits: Traits { trend: true, seasonal: self.effects.len() > 1, ..Traits::default() },
            ..description
        }
    }

    fn distribution(&self) -> ForecastDistribution {
        ForecastDistribution::from_shocks(&self.forecast, self.smoothing.variance(), |_, _| {
            self.smoothing.weights()[0]
        })
    }
}
