//! Improves someone else's forecast: a model of the deviations from it.

use lookback_models::{
    Description, Features, Fit, FitError, ForecastDistribution, Model, ModelSpec,
};
use lookback_series::Window;

pub(crate) struct Deviations {
    inner: Box<dyn Model>,
    /// From the window's first deviation to the end of its horizon.
    baseline: Vec<f64>,
    /// The periods before the first deviation, and all of the window's.
    skipped: usize,
    length: usize,
    forecast: Vec<f64>,
}

impl Deviations {
    pub(crate) fn new(inner: Box<dyn Model>) -> Self {
        Self { inner, baseline: Vec::new(), skipped: 0, length: 0, forecast: Vec::new() }
    }
}

impl Model for Deviations {
    fn estimate(&mut self, window: Window) -> Result<(), FitError> {
        let baseline = window.baseline().ok_or(FitError::Empty)?.values;
        self.length = window.values().len();
        baseline[..baseline.len().min(self.length + window.horizon)].clone_into(&mut self.baseline);
        self.baseline.resize(self.length + window.horizon, f64::NAN);
        let deviations: Vec<f64> =
            window.values().iter().zip(&self.baseline).map(|(value, base)| value - base).collect();
        self.skipped = deviations.iter().take_while(|deviation| deviation.is_nan()).count();
        // Where the baseline has a gap, it keeps the value before.
        (1..self.baseline.len()).for_each(|at| {
            if self.baseline[at].is_nan() {
                self.baseline[at] = self.baseline[at - 1];
            }
        });
        let ahead = self.inner.fit(window.with_values(&deviations))?.forecast();
        self.forecast = ahead
            .iter()
            .zip(&self.baseline[self.length..])
            .map(|(deviation, base)| base + deviation)
            .collect();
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
        let deviations = std::iter::repeat_n(f64::NAN, self.skipped).chain(self.inner.fitted());
        deviations.zip(&self.baseline).map(|(deviation, base)| base + deviation).collect()
    }

    fn describe(&self) -> Description {
        let mut description = self.inner.describe();
        description.outliers.iter_mut().for_each(|outlier| outlier.position += self.skipped);
        description
    }

    fn features(&self) -> Option<Features> {
        self.inner.features()
    }

    fn distribution(&self) -> ForecastDistribution {
        self.inner.distribution().on_top_of(&self.baseline[self.length..])
    }
}
