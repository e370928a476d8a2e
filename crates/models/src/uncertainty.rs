//! Every interval and lead-time total comes from one joint distribution of forecast errors.

use nalgebra::DMatrix;

use crate::numeric::distributions::normal_quantile;

/// Normal errors around the forecasts.
#[derive(Clone, Debug)]
pub struct Uncertainty {
    centre: Vec<f64>,
    covariance: DMatrix<f64>,
}

/// A two-sided interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub lower: f64,
    pub upper: f64,
}

impl Uncertainty {
    pub(crate) fn new(centre: &[f64], covariance: DMatrix<f64>) -> Self {
        Self { centre: centre.to_vec(), covariance }
    }

    /// Errors that add up past shocks of one `variance`. `weight(j)` is the share of a shock
    /// that remains j >= 1 periods later (Box and Jenkins' psi).
    pub(crate) fn from_shocks(
        centre: &[f64],
        variance: f64,
        weight: impl Fn(usize) -> f64,
    ) -> Self {
        let mut covariance = DMatrix::zeros(centre.len(), centre.len());
        let psi: Vec<f64> =
            (0..centre.len()).map(|j| if j == 0 { 1.0 } else { weight(j) }).collect();
        for late in 0..centre.len() {
            for early in 0..=late {
                let shared = if early == 0 { 0.0 } else { covariance[(early - 1, late - 1)] };
                covariance[(early, late)] = shared + variance * psi[early] * psi[late];
            }
        }
        covariance.fill_lower_triangle_with_upper_triangle();
        Self::new(centre, covariance)
    }

    /// As [`Self::from_shocks`], where a shock at one lead reaches a later one in the ratio of
    /// their seasonal factors.
    pub(crate) fn from_seasonal_shocks(
        centre: &[f64],
        variance: f64,
        weight: impl Fn(usize) -> f64,
        factor: impl Fn(usize) -> f64,
    ) -> Self {
        let response = DMatrix::from_fn(centre.len(), centre.len(), |lead, shock| {
            match lead.checked_sub(shock) {
                None => 0.0,
                Some(0) => 1.0,
                Some(j) => weight(j) * factor(lead) / factor(shock),
            }
        });
        Self::new(centre, &response * response.transpose() * variance)
    }

    /// Adds the error of an estimate with this `variance`, which moves forecast k by `effect(k)`.
    pub(crate) fn with_estimate(mut self, variance: f64, effect: impl Fn(usize) -> f64) -> Self {
        let horizon = self.centre.len();
        self.covariance +=
            DMatrix::from_fn(horizon, horizon, |i, j| variance * effect(i) * effect(j));
        self
    }

    /// The standard error of forecast `lead`, counted from 0.
    pub fn standard_error(&self, lead: usize) -> f64 {
        self.covariance[(lead, lead)].max(0.0).sqrt()
    }

    /// Limits that hold each period with probability `level`.
    pub fn limits(&self, level: f64) -> Vec<Limits> {
        let z = normal_quantile(0.5 + level / 2.0);
        let limits = |(lead, centre): (usize, &f64)| {
            let reach = z * self.standard_error(lead);
            Limits { lower: centre - reach, upper: centre + reach }
        };
        self.centre.iter().enumerate().map(limits).collect()
    }

    /// The amount that the horizon's total stays below with this probability.
    pub fn total_quantile(&self, probability: f64) -> f64 {
        let spread = self.covariance.sum().max(0.0).sqrt();
        self.centre.iter().sum::<f64>() + normal_quantile(probability) * spread
    }
}

/// The variance of one-step errors, from their sum of squares. With no degree of freedom the
/// data say nothing about it, and a cautious half of the `level` stands in for the error.
pub(crate) fn error_variance(sse: f64, freedom: usize, level: f64) -> f64 {
    if freedom == 0 { level * level / 4.0 } else { sse / freedom as f64 }
}
