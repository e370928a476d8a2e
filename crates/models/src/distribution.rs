//! Every interval and lead-time total comes from one joint distribution of forecast errors.

use nalgebra::{DMatrix, DVector};

use crate::{Transform, inverse::Inverse, numeric::distributions::quantile};

/// Normal errors around the forecasts, on the scale that the model was fitted on.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct ForecastDistribution {
    centre: Vec<f64>,
    /// How each lead (row) responds to each of some independent standard shocks (columns).
    response: DMatrix<f64>,
    /// The standard error of a further shock that each lead has to itself.
    own: Vec<f64>,
    /// Student's t stands in for the normal when this is known.
    residual_df: Option<usize>,
    inverse: Inverse,
    floor: f64,
    /// What each lead is a deviation from, if it is one.
    baseline: Vec<f64>,
}

/// A two-sided interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PredictionInterval {
    pub lower: f64,
    pub upper: f64,
}

impl ForecastDistribution {
    pub(crate) fn new(centre: &[f64], response: DMatrix<f64>) -> Self {
        Self {
            centre: centre.to_vec(),
            response,
            own: vec![0.0; centre.len()],
            residual_df: None,
            inverse: Inverse::default(),
            floor: f64::NEG_INFINITY,
            baseline: vec![0.0; centre.len()],
        }
    }

    /// Errors that add up shocks of one `variance`, one a period. `weight(lead, shock)` is the share
    /// of a shock that remains at a later lead: Box and Jenkins' psi of their difference, usually.
    pub(crate) fn from_shocks(
        centre: &[f64],
        variance: f64,
        weight: impl Fn(usize, usize) -> f64,
    ) -> Self {
        let share = |lead: usize, shock: usize| {
            if lead > shock { weight(lead, shock) } else { f64::from(lead == shock) }
        };
        let deviation = variance.sqrt();
        Self::new(
            centre,
            DMatrix::from_fn(centre.len(), centre.len(), |lead, shock| {
                deviation * share(lead, shock)
            }),
        )
    }

    /// Adds the error of an estimate with this `variance`, which moves each lead by `effect(lead)`.
    pub(crate) fn with_estimate(self, variance: f64, effect: impl Fn(usize) -> f64) -> Self {
        let shocks = self.response.ncols();
        let mut response = self.response.insert_column(shocks, 0.0);
        response.set_column(
            shocks,
            &DVector::from_fn(self.centre.len(), |lead, _| variance.sqrt() * effect(lead)),
        );
        Self { response, ..self }
    }

    /// For leads that each follow one of these leads by a factor, and have noise of their own.
    pub(crate) fn spread(
        &self,
        centre: &[f64],
        follows: impl Fn(usize) -> (usize, f64),
        own: Vec<f64>,
    ) -> Self {
        let sources: Vec<(usize, f64)> = (0..centre.len()).map(follows).collect();
        let response = DMatrix::from_fn(centre.len(), self.response.ncols(), |lead, shock| {
            sources[lead].1 * self.response[(sources[lead].0, shock)]
        });
        let own = own
            .iter()
            .zip(&sources)
            .map(|(own, &(source, factor))| {
                (own * own + (factor * self.own[source]).powi(2)).sqrt()
            })
            .collect();
        Self { own, ..Self::new(centre, response) }
    }

    pub(crate) fn around(self, centre: &[f64]) -> Self {
        Self { centre: centre.to_vec(), ..self }
    }

    pub(crate) fn with_residual_df(self, residual_df: usize) -> Self {
        Self { residual_df: Some(residual_df), ..self }
    }

    /// For a model of transformed values.
    pub(crate) fn through(self, inverse: Inverse) -> Self {
        Self { inverse, floor: f64::NEG_INFINITY, ..self }
    }

    /// For values that cannot be negative.
    pub(crate) fn above_zero(self) -> Self {
        Self { floor: 0.0, ..self }
    }

    /// For a model of the deviations from a baseline.
    pub fn on_top_of(self, baseline: &[f64]) -> Self {
        Self { baseline: baseline.to_vec(), ..self }
    }

    /// A value on the model's scale.
    pub fn transformed(&self, value: f64) -> f64 {
        self.inverse.forward(value)
    }

    /// With each lead's errors multiplied by a factor.
    pub fn scaled(mut self, factor: impl Fn(usize) -> f64) -> Self {
        self.response.row_iter_mut().enumerate().for_each(|(lead, mut row)| row *= factor(lead));
        self.own.iter_mut().enumerate().for_each(|(lead, own)| *own *= factor(lead));
        self
    }

    pub fn is_transformed(&self) -> bool {
        self.inverse.transform != Transform::None
    }

    /// How many standard errors an actual value lies above the centre.
    pub fn standardized_error(&self, lead: usize, actual: f64) -> f64 {
        (self.transformed(actual - self.baseline[lead]) - self.centre[lead])
            / self.standard_error(lead)
    }

    /// The standard error of forecast `lead`, counted from 0, on the model's scale.
    pub fn standard_error(&self, lead: usize) -> f64 {
        (self.response.row(lead).norm_squared() + self.own[lead].powi(2)).sqrt()
    }

    /// Each lead's value `z` standard errors above its median.
    fn path(&self, z: f64) -> impl Iterator<Item = f64> {
        let value = move |(lead, centre): (usize, &f64)| {
            self.inverse.at(centre + z * self.standard_error(lead)).max(self.floor)
                + self.baseline[lead]
        };
        self.centre.iter().enumerate().map(value)
    }

    /// Limits that hold each period with probability `level`.
    pub fn prediction_intervals(&self, level: f64) -> Vec<PredictionInterval> {
        let z = quantile(0.5 + level / 2.0, self.residual_df);
        self.path(-z)
            .zip(self.path(z))
            .map(|(lower, upper)| PredictionInterval { lower, upper })
            .collect()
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

    /// The same for the sum of some leads.
    ///
    /// Each period is taken at its mean given the sum's linear approximation (Kaas, Dhaene and
    /// Goovaerts, 2000). That is exact without a transform, and close with one.
    pub fn sum_quantile(&self, leads: &[usize], probability: f64) -> f64 {
        let each = |value: &dyn Fn(usize) -> f64| {
            DVector::from_iterator(leads.len(), leads.iter().map(|&lead| value(lead)))
        };
        let (errors, own, centres) = (
            each(&|lead| self.standard_error(lead)),
            each(&|lead| self.own[lead]),
            each(&|lead| self.centre[lead]),
        );
        let slopes = centres.zip_map(&errors, |centre, error| self.inverse.slope(centre, error));
        let response = self.response.select_rows(leads);
        let (common, apart) = (response.tr_mul(&slopes), own.component_mul(&slopes));
        let size = (common.norm_squared() + apart.norm_squared()).sqrt().max(f64::MIN_POSITIVE);
        let shared = response * (common / size) + own.component_mul(&(apart / size));
        let z = quantile(probability, self.residual_df);
        let part = |at: usize| {
            let left = (errors[at].powi(2) - shared[at].powi(2)).max(0.0).sqrt();
            self.inverse.mean(centres[at] + z * shared[at], left)
        };
        (0..leads.len()).map(part).sum::<f64>().max(self.floor)
            + each(&|lead| self.baseline[lead]).sum()
    }
}

/// The variance of one-step errors, from their sum of squares. With no degree of freedom the
/// data say nothing about it, and a cautious half of the `level` stands in for the error.
pub(crate) fn error_variance(sse: f64, residual_df: usize, level: f64) -> f64 {
    if residual_df == 0 { level * level / 4.0 } else { sse / residual_df as f64 }
}
