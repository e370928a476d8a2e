//! The forecasts to beat: random walks, with a season or a drift.

use lookback_series::Window;
use serde::{Deserialize, Serialize};

use crate::{
    Description, Family, Fit, FitError, ForecastDistribution, Model, ModelSpec, Parameter, Traits,
    distribution::error_variance,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RandomWalk {
    Naive,
    SeasonalNaive,
    Drift,
}

pub(crate) struct RandomWalkModel {
    asked: RandomWalk,
    used: RandomWalk,
    values: Vec<f64>,
    /// How far back a prediction looks.
    lag: usize,
    slope: f64,
    forecast: Vec<f64>,
}

impl RandomWalkModel {
    pub(crate) fn new(asked: RandomWalk) -> Self {
        Self { asked, used: asked, values: Vec::new(), lag: 1, slope: 0.0, forecast: Vec::new() }
    }

    /// For each position, and one `lag` more: the latest present value a whole number of `lag`s
    /// before it, moved on by the drift. NaN if there is none.
    fn predictions(&self, lag: usize) -> Vec<f64> {
        let mut predictions = vec![f64::NAN; lag];
        for (time, &value) in self.values.iter().enumerate() {
            predictions.push(
                if value.is_nan() { predictions[time] } else { value } + self.slope * lag as f64,
            );
        }
        predictions
    }

    /// The same for a `lead` within the first `lag`, without a pass over the window.
    fn ahead(&self, lead: usize) -> Option<f64> {
        let backs = (self.lag..=self.values.len() + lead).step_by(self.lag);
        let mut earlier = backs
            .map(|back| self.values[self.values.len() + lead - back] + self.slope * back as f64);
        earlier.find(|value| !value.is_nan())
    }

    fn last_present(&self) -> usize {
        self.values.iter().rposition(|value| !value.is_nan()).unwrap_or(0)
    }

    /// The variance of the one-step errors, and its degrees of freedom.
    fn variance(&self) -> (f64, usize) {
        // Too few seasonal differences say little about the error, so plain ones stand in.
        let lag = if self.values.len() < 2 * self.lag { 1 } else { self.lag };
        let errors = self
            .values
            .iter()
            .zip(self.predictions(lag))
            .map(|(value, prediction)| value - prediction);
        let squares: Vec<f64> =
            errors.filter(|error| !error.is_nan()).map(|error| error * error).collect();
        let residual_df = squares.len().saturating_sub(usize::from(self.used == RandomWalk::Drift));
        (
            error_variance(squares.iter().sum(), residual_df, self.values[self.last_present()]),
            residual_df,
        )
    }
}

impl Model for RandomWalkModel {
    fn estimate(&mut self, window: Window) -> Result<(), FitError> {
        window.values().clone_into(&mut self.values);
        let (count, last) = (self.values.len(), self.last_present());
        (self.used, self.lag, self.slope) = match self.asked {
            RandomWalk::SeasonalNaive if (2..=count).contains(&window.season) => {
                (self.asked, window.season, 0.0)
            }
            RandomWalk::Drift if last > 0 => {
                (self.asked, 1, (self.values[last] - self.values[0]) / last as f64)
            }
            _ => (RandomWalk::Naive, 1, 0.0),
        };
        self.forecast.clear();
        for lead in 0..window.horizon {
            let value = match lead.checked_sub(self.lag) {
                Some(earlier) => self.forecast[earlier] + self.slope,
                None => self.ahead(lead).unwrap_or(self.values[last]),
            };
            self.forecast.push(value);
        }
        Ok(())
    }
}

impl Fit for RandomWalkModel {
    fn used(&self) -> ModelSpec {
        Family::RandomWalk(self.used).into()
    }

    fn forecast(&self) -> &[f64] {
        &self.forecast
    }

    fn fitted(&self) -> Vec<f64> {
        self.predictions(self.lag)[..self.values.len()].to_vec()
    }

    fn describe(&self) -> Description {
        let trend = self.used == RandomWalk::Drift;
        let drift = trend.then(|| {
            let (variance, residual_df) = self.variance();
            Parameter::new(
                "drift",
                self.slope,
                Some((variance / self.last_present() as f64).sqrt()),
                residual_df,
            )
        });
        Description {
            parameters: drift.into_iter().collect(),
            traits: Traits { trend, seasonal: self.lag > 1, ..Traits::default() },
            ..Description::default()
        }
    }

    fn distribution(&self) -> ForecastDistribution {
        let (variance, _) = self.variance();
        let walk = ForecastDistribution::from_shocks(&self.forecast, variance, |lead, shock| {
            f64::from((lead - shock) % self.lag == 0)
        });
        match self.used {
            RandomWalk::Drift => {
                walk.with_estimate(variance / self.last_present() as f64, |lead| (lead + 1) as f64)
            }
            _ => walk,
        }
    }
}
