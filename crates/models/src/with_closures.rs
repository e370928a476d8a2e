//! Forecasts the periods that the user declared closed at zero, whatever the model's route,
//! transform or baseline.

use lookback_series::{Calendar, Future, Status, Stretch, Window};

use crate::{Description, Features, Fit, FitError, Model, ModelSpec, PartName, Prediction};

/// Whether closures apply to a fit on this calendar that reports this model.
pub(crate) type Applies = Box<dyn Fn(Calendar, ModelSpec) -> bool>;

pub(crate) struct WithClosures {
    inner: Box<dyn Model>,
    applies: Applies,
    /// None if the last window's series has no closures, or they do not apply.
    closed: Option<Closed>,
}

struct Closed {
    /// By period of the window.
    past: Vec<bool>,
    horizon: Stretch,
    forecast: Vec<f64>,
}

impl WithClosures {
    pub(crate) fn new(inner: Box<dyn Model>, applies: Applies) -> Self {
        Self { inner, applies, closed: None }
    }
}

pub(crate) fn are_closed(statuses: &[Status]) -> Vec<bool> {
    statuses.iter().map(|&status| status == Status::Closed).collect()
}

fn zeroed(values: &[f64], is_closed: &[bool]) -> Vec<f64> {
    let pairs = values.iter().zip(is_closed);
    pairs.map(|(&value, &is_closed)| if is_closed { 0.0 } else { value }).collect()
}

impl Model for WithClosures {
    fn estimate(&mut self, window: Window) -> Result<(), FitError> {
        self.closed = None;
        self.inner.estimate(window)?;
        if window.has_closures() && (self.applies)(window.calendar, self.inner.used()) {
            let mut past = are_closed(&window.statuses());
            let ahead = past.split_off(window.values().len());
            let forecast = zeroed(self.inner.forecast(), &ahead);
            self.closed = Some(Closed { past, horizon: window.future().stretch(), forecast });
        }
        Ok(())
    }
}

impl Fit for WithClosures {
    fn used(&self) -> ModelSpec {
        self.inner.used()
    }

    fn forecast(&self) -> &[f64] {
        self.closed.as_ref().map_or(self.inner.forecast(), |closed| &closed.forecast)
    }

    fn fitted(&self) -> Vec<f64> {
        let fitted = self.inner.fitted();
        match &self.closed {
            Some(closed) => zeroed(&fitted, &closed.past),
            None => fitted,
        }
    }

    fn describe(&self) -> Description {
        let mut description = self.inner.describe();
        if let Some(closed) = &self.closed
            && closed.forecast != self.inner.forecast()
        {
            let pairs = closed.forecast.iter().zip(self.inner.forecast());
            let changes: Vec<f64> = pairs.map(|(closed, open)| closed - open).collect();
            description.reasons.add_to_part(PartName::Closed, &closed.horizon, &changes);
        }
        description
    }

    fn predict(&self, future: Future) -> Result<Prediction, FitError> {
        let open = self.inner.predict(future)?;
        if self.closed.is_none() {
            return Ok(open);
        }
        let is_closed = are_closed(&future.statuses());
        Prediction::new(zeroed(&open.forecast, &is_closed), open.distribution.closed(&is_closed))
    }

    fn features(&self) -> Option<Features> {
        self.inner.features()
    }
}
