//! Machine-learning models: a learner predicts the next value from a table of features, and each
//! forecast is fed back to make the next.

mod adjustment;
mod examples;
mod features;
mod forest;
mod history;
mod learner;
mod mlp;
mod prediction_intervals;
mod ridge;
mod svr;
mod trained;

pub use features::Features;
use history::History;
pub use learner::Learner;
use lookback_series::Window;
use trained::Trained;

use crate::{
    Description, Family, Fit, FitError, ForecastDistribution, Model, ModelSpec, Setup,
    model::Delegate,
    smoothing::{Esm, Smoothing},
};

pub(crate) struct Learned {
    learner: Learner,

    may_take_logs: bool,
    fit: Option<LearnedFit>,
    /// Answers when the history is too short to learn from.
    fallback: Smoothing,
}

impl Learned {
    pub(crate) fn new(learner: Learner, setup: &Setup) -> Self {
        let may_take_logs = !setup.is_transformed;
        Self { learner, may_take_logs, fit: None, fallback: Smoothing::new(Esm::Seasonal) }
    }
}

impl Model for Learned {
    fn estimate(&mut self, window: Window) -> Result<(), FitError> {
        let (history, length) = (History::new(&window, self.may_take_logs), window.values().len());
        self.fit = Trained::new(self.learner, &history, length).map(|trained| {
            let path = trained.path(&history, length, window.horizon);
            let forecast = path.iter().map(|&point| history.inverse.at(point)).collect();
            LearnedFit { learner: self.learner, history, trained, path, forecast }
        });
        if self.fit.is_some() { Ok(()) } else { self.fallback.estimate(window) }
    }
}

impl Delegate for Learned {
    fn chosen(&self) -> &dyn Fit {
        match &self.fit {
            Some(fit) => fit,
            None => &self.fallback,
        }
    }
}

struct LearnedFit {
    learner: Learner,
    history: History,
    trained: Trained,
    /// The forecasts on the working scale.
    path: Vec<f64>,
    forecast: Vec<f64>,
}

impl Fit for LearnedFit {
    fn used(&self) -> ModelSpec {
        Family::Learned(self.learner).into()
    }

    fn forecast(&self) -> &[f64] {
        &self.forecast
    }

    fn fitted(&self) -> Vec<f64> {
        let points = self.trained.fitted(&self.history);
        points.map(|point| self.history.inverse.at(point)).collect()
    }

    fn describe(&self) -> Description {
        self.trained.describe(&self.history)
    }

    fn distribution(&self) -> ForecastDistribution {
        let spread = prediction_intervals::held_out(self.learner, &self.history, &self.path);
        let spread = spread.through(self.history.inverse);
        if self.history.stays_above_zero { spread.above_zero() } else { spread }
    }

    fn features(&self) -> Option<Features> {
        Some(self.trained.features(&self.history))
    }
}
