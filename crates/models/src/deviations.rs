//! Improves someone else's forecast: a model of the deviations from it.

use lookback_series::{Future, Stretch, Window};

use crate::{
    Description, Features, Fit, FitError, Model, ModelSpec, PartName, Prediction,
    design::carried_forward,
};

pub(crate) struct Deviations {
    inner: Box<dyn Model>,
    /// Over the window and its horizon. Where it has a gap, it keeps the value before.
    baseline: Vec<f64>,
    /// One for each period of the window.
    deviations: Vec<f64>,
    horizon: Option<Stretch>,
    forecast: Vec<f64>,
}

impl Deviations {
    pub(crate) fn new(inner: Box<dyn Model>) -> Self {
        Self {
            inner,
            baseline: Vec::new(),
            deviations: Vec::new(),
            horizon: None,
            forecast: Vec::new(),
        }
    }
}

fn restored<'a>(deviations: &'a [f64], baseline: &'a [f64]) -> impl Iterator<Item = f64> + 'a {
    deviations.iter().zip(baseline).map(|(deviation, baseline)| baseline + deviation)
}

impl Model for Deviations {
    fn estimate(&mut self, window: Window) -> Result<(), FitError> {
        let baseline = window.baseline().ok_or(FitError::Empty)?.values;
        let length = window.values().len();
        self.horizon = Some(window.future().stretch());
        self.deviations.clear();
        self.deviations
            .extend(window.values().iter().zip(baseline).map(|(value, base)| value - base));
        self.deviations.resize(length, f64::NAN);
        self.baseline.clear();
        let periods = length + window.horizon;
        self.baseline.extend(carried_forward(baseline.iter().copied(), f64::NAN, periods));

        let fit =
            self.inner.fit(window.with_values(&self.deviations)).map_err(|error| match error {
                FitError::NotPositive | FitError::Negative => FitError::DeviationsNotPositive,
                other => other,
            })?;
        self.forecast.clear();
        self.forecast.extend(restored(fit.forecast(), &self.baseline[length..]));
        Ok(())
    }
}

impl Fit for Deviations {
    fn used(&self) -> ModelSpec {
        self.inner.used()
    }

    fn forecast(&self) -> &[f64] {
        &self.forecast
    }

    fn fitted(&self) -> Vec<f64> {
        let skipped = self.deviations.iter().take_while(|deviation| deviation.is_nan()).count();
        restored(&[vec![f64::NAN; skipped], self.inner.fitted()].concat(), &self.baseline).collect()
    }

    fn describe(&self) -> Description {
        let mut description = self.inner.describe();
        if let Some(horizon) = &self.horizon {
            let baseline = &self.baseline[self.deviations.len()..];
            description.reasons.add_to_part(PartName::Baseline, horizon, baseline);
        }
        description
    }

    fn predict(&self, future: Future) -> Result<Prediction, FitError> {
        let given = future.baseline().map_or(&[][..], |baseline| baseline.values);
        let last = self.baseline[self.deviations.len() - 1];
        let baseline: Vec<f64> =
            carried_forward(given.iter().copied(), last, future.horizon()).collect();
        let deviations = self.inner.predict(future)?;
        let forecast = restored(&deviations.forecast, &baseline).collect();
        Prediction::new(forecast, deviations.distribution.on_top_of(baseline))
    }

    fn features(&self) -> Option<Features> {
        self.inner.features()
    }
}
