//! Every prediction interval and lead-time total comes from one joint distribution of the forecasts.

mod covariance;
mod quantiles;

use std::sync::Arc;

pub(crate) use covariance::Covariance;
pub use quantiles::InvalidQuantiles;
use quantiles::Quantiles;
use serde::{Deserialize, Serialize};

use crate::{
    Transform,
    inverse::Inverse,
    numeric::{distributions::quantile, least_squares::dot},
};

/// Errors around the forecasts, on the scale that the model was fitted on. Its size is linear in
/// the horizon, and its clones share most of it. Leads count from 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ForecastDistribution {
    /// The medians.
    centre: Vec<f64>,
    errors: Arc<Errors>,
    /// What each lead's errors are multiplied by. Empty for ones.
    factors: Vec<f64>,
    /// Student's t stands in for the normal when this is known.
    residual_df: Option<usize>,
    inverse: Inverse,
    is_non_negative: bool,
    /// What each lead is a deviation from. Empty for none.
    baseline: Vec<f64>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Errors {
    standard_errors: Vec<f64>,
    form: Form,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Form {
    Parametric(Covariance),
    Quantiles(Quantiles),
}

/// A two-sided interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PredictionInterval {
    pub lower: f64,
    pub upper: f64,
}

impl ForecastDistribution {
    fn new(centre: Vec<f64>, standard_errors: Vec<f64>, form: Form) -> Self {
        Self {
            centre,
            errors: Arc::new(Errors { standard_errors, form }),
            factors: Vec::new(),
            residual_df: None,
            inverse: Inverse::default(),
            is_non_negative: false,
            baseline: Vec::new(),
        }
    }

    pub(crate) fn normal(centre: &[f64], covariance: Covariance) -> Self {
        Self::new(centre.to_vec(), covariance.standard_errors(), Form::Parametric(covariance))
    }

    /// Normal, with [`Covariance::from_psi`].
    pub(crate) fn from_psi(centre: &[f64], variance: f64, psi: impl Fn(usize) -> f64) -> Self {
        Self::normal(centre, Covariance::from_psi(centre.len(), variance, psi))
    }

    /// From each lead's quantiles at the same `probabilities`, and Spearman's correlation of errors
    /// that lie 1, 2, 3... leads apart, which is zero from where the list ends.
    ///
    /// Between the quantiles and beyond them, values are linear in the normal's quantile.
    pub fn from_quantiles(
        probabilities: &[f64],
        by_lead: &[Vec<f64>],
        rank_correlations: &[f64],
    ) -> Result<Self, InvalidQuantiles> {
        let (quantiles, medians) = Quantiles::new(probabilities, by_lead, rank_correlations)?;
        Ok(Self::new(medians, quantiles.standard_errors(), Form::Quantiles(quantiles)))
    }

    pub(crate) fn around(self, centre: &[f64]) -> Self {
        Self { centre: centre.to_vec(), ..self }
    }

    pub(crate) fn with_residual_df(self, residual_df: usize) -> Self {
        Self { residual_df: Some(residual_df), ..self }
    }

    /// For a model of transformed values.
    pub(crate) fn through(self, inverse: Inverse) -> Self {
        Self { inverse, is_non_negative: false, ..self }
    }

    /// For values that cannot be negative.
    pub fn above_zero(self) -> Self {
        Self { is_non_negative: true, ..self }
    }

    /// For a model of the deviations from a baseline.
    pub(crate) fn on_top_of(self, baseline: Vec<f64>) -> Self {
        Self { baseline, ..self }
    }

    /// With some leads certain to be zero.
    pub(crate) fn closed(mut self, is_closed: &[bool]) -> Self {
        for lead in (0..self.centre.len()).filter(|&lead| is_closed[lead]) {
            self.centre[lead] = self.inverse.zero();
            if let Some(baseline) = self.baseline.get_mut(lead) {
                *baseline = 0.0;
            }
        }
        self.scaled(|lead| f64::from(!is_closed[lead]))
    }

    /// With each lead's errors multiplied by a factor of zero or more.
    pub fn scaled(mut self, factor: impl Fn(usize) -> f64) -> Self {
        self.factors.resize(self.centre.len(), 1.0);
        self.factors.iter_mut().enumerate().for_each(|(lead, own)| *own *= factor(lead));
        self
    }

    pub fn is_transformed(&self) -> bool {
        self.inverse.transform != Transform::None
    }

    /// A value on the model's scale.
    pub fn transformed(&self, value: f64) -> f64 {
        self.inverse.forward(value)
    }

    fn factor(&self, lead: usize) -> f64 {
        self.factors.get(lead).copied().unwrap_or(1.0)
    }

    fn baseline(&self, lead: usize) -> f64 {
        self.baseline.get(lead).copied().unwrap_or(0.0)
    }

    fn floored(&self, value: f64) -> f64 {
        value.max(if self.is_non_negative { 0.0 } else { f64::NEG_INFINITY })
    }

    /// On the model's scale.
    pub fn standard_error(&self, lead: usize) -> f64 {
        self.factor(lead).abs() * self.errors.standard_errors[lead]
    }

    /// How many standard errors an actual value lies above the centre. For quantiles, it is the
    /// standard normal value of the same probability, where there is one.
    pub fn standardized_error(&self, lead: usize, actual: f64) -> f64 {
        let error = self.transformed(actual - self.baseline(lead)) - self.centre[lead];
        let score = match &self.errors.form {
            Form::Parametric(_) => None,
            Form::Quantiles(quantiles) => quantiles.score(lead, error / self.factor(lead)),
        };
        score.unwrap_or(error / self.standard_error(lead))
    }

    /// A lead's value with the same probability as `z` has in the standard distribution.
    fn value(&self, lead: usize, z: f64) -> f64 {
        let error = match &self.errors.form {
            Form::Parametric(_) => z * self.standard_error(lead),
            Form::Quantiles(quantiles) => self.factor(lead) * quantiles.at(lead, z),
        };
        self.floored(self.inverse.at(self.centre[lead] + error)) + self.baseline(lead)
    }

    /// Limits that hold each period with probability `level`.
    pub fn prediction_intervals(&self, level: f64) -> Vec<PredictionInterval> {
        let z = quantile(0.5 + level / 2.0, self.residual_df);
        let interval =
            |lead| PredictionInterval { lower: self.value(lead, -z), upper: self.value(lead, z) };
        (0..self.centre.len()).map(interval).collect()
    }

    /// The lower and the upper limits, widened where needed to hold a forecast. A mean that comes
    /// back through a transform can lie outside narrow ones.
    pub fn intervals_around(&self, forecast: &[f64], level: f64) -> (Vec<f64>, Vec<f64>) {
        let limits = self.prediction_intervals(level).into_iter().zip(forecast);
        limits.map(|(limits, &point)| (limits.lower.min(point), limits.upper.max(point))).unzip()
    }

    /// The amount that the horizon's total stays below with this probability.
    pub fn total_quantile(&self, probability: f64) -> f64 {
        self.sum_quantile(&Vec::from_iter(0..self.centre.len()), probability)
    }

    /// The same for the sum of some distinct leads.
    ///
    /// Each period is taken at its mean given the sum's linear approximation (Kaas, Dhaene and
    /// Goovaerts, 2000). That is exact for normal errors without a transform, and close otherwise.
    pub fn sum_quantile(&self, leads: &[usize], probability: f64) -> f64 {
        let z = quantile(probability, self.residual_df);
        let part = |(&lead, loading): (&usize, f64)| {
            let standard_error = self.standard_error(lead);
            let (error, left) = match &self.errors.form {
                Form::Parametric(_) => {
                    let shared = self.factor(lead) * loading;
                    (z * shared, (standard_error.powi(2) - shared.powi(2)).max(0.0).sqrt())
                }
                Form::Quantiles(quantiles) => {
                    let correlation = loading.clamp(-1.0, 1.0);
                    let left = (1.0 - correlation.powi(2)).sqrt();
                    let error = self.factor(lead) * quantiles.mean(lead, z * correlation, left);
                    (error, left * standard_error)
                }
            };
            self.inverse.mean(self.centre[lead] + error, left)
        };
        let sum = leads.iter().zip(self.loadings(leads)).map(part).sum();
        self.floored(sum) + leads.iter().map(|&lead| self.baseline(lead)).sum::<f64>()
    }

    /// The covariance of each lead's unscaled error, or of its score, with the standardised linear
    /// approximation of their sum.
    fn loadings(&self, leads: &[usize]) -> Vec<f64> {
        let weight = |&lead: &usize| {
            let slope = self.inverse.slope(self.centre[lead], self.standard_error(lead));
            match self.errors.form {
                Form::Parametric(_) => slope * self.factor(lead),
                Form::Quantiles(_) => slope * self.standard_error(lead),
            }
        };
        let weights: Vec<f64> = leads.iter().map(weight).collect();
        let covariances = match &self.errors.form {
            Form::Parametric(covariance) => covariance.with_sum(leads, &weights),
            Form::Quantiles(quantiles) => quantiles.with_sum(leads, &weights),
        };
        let variance = dot(&weights, &covariances);
        let per_deviation = if variance > 0.0 { variance.sqrt().recip() } else { 0.0 };
        covariances.into_iter().map(|covariance| covariance * per_deviation).collect()
    }
}

/// The variance of one-step errors, from their sum of squares. With no degree of freedom the
/// data say nothing about it, and a cautious half of the `level` stands in for the error.
pub(crate) fn error_variance(sse: f64, residual_df: usize, level: f64) -> f64 {
    if residual_df == 0 { level * level / 4.0 } else { sse / residual_df as f64 }
}
