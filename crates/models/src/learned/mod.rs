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

use std::cell::OnceCell;

pub use features::Features;
use history::History;
pub use learner::Learner;
use lookback_series::{Future, Window};
use prediction_intervals::HeldOut;
use trained::Trained;

use crate::{
    Description, Family, Fit, FitError, Model, ModelSpec, Prediction, Setup,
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
        let history = History::new(&window, self.may_take_logs);
        self.fit = Trained::new(self.learner, &history, window.values().len()).map(|trained| {
            let (path, forecast) = project(&trained, &history, window.horizon);
            LearnedFit {
                learner: self.learner,
                history,
                trained,
                held_out: OnceCell::new(),
                path,
                forecast,
            }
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
    /// Only prediction intervals need it, so it waits for the first.
    held_out: OnceCell<HeldOut>,
    /// The forecasts on the working scale.
    path: Vec<f64>,
    forecast: Vec<f64>,
}

/// The forecasts on the working scale, and on the series' own.
fn project(trained: &Trained, history: &History, horizon: usize) -> (Vec<f64>, Vec<f64>) {
    let path = trained.path(history, history.values.len(), horizon);
    let forecast = path.iter().map(|&point| history.inverse.at(point)).collect();
    (path, forecast)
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

    fn predict(&self, future: Future) -> Result<Prediction, FitError> {
        let history = self.history.with_future(&future);
        let is_own = future.horizon() == self.path.len()
            && history.design.columns.values == self.history.design.columns.values;
        let (path, forecast) = if is_own {
            (self.path.clone(), self.forecast.clone())
        } else {
            project(&self.trained, &history, future.horizon())
        };
        let held_out = self.held_out.get_or_init(|| HeldOut::new(self.learner, &self.history));
        let mut distribution =
            held_out.distribution(&self.history, &path).through(self.history.inverse);
        if self.history.stays_above_zero {
            distribution = distribution.above_zero();
        }
        Prediction::new(forecast, distribution)
    }

    fn features(&self) -> Option<Features> {
        Some(self.trained.features(&self.history))
    }
}
