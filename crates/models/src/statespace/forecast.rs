//! The covariance of the forecast errors (section 4.11): those of the last state, of each later
//! disturbance, and of the observations.

use super::{Filter, LEAST_VARIANCE, filter::Step};
use crate::{
    distribution::Covariance,
    numeric::least_squares::{add_scaled, dot},
};

/// Less than this share of a variance is rounding. A guard.
const NEGLIGIBLE: f64 = 1e-13;

impl Filter {
    /// With every error multiplied by `scale`.
    pub(crate) fn forecast_covariance(&self, horizon: usize, scale: f64) -> Covariance {
        let system = &self.system;
        let mut covariance = Covariance::zero(horizon);

        // Gaps can leave part of the start unknown. The leads that settle it enter one by one.
        let onward = self.until_start_is_known(horizon);
        let filter = onward.as_ref().unwrap_or(self);
        let settling = filter.steps.len() - self.steps.len();
        let delayed = |delay: usize, effects: &mut dyn Iterator<Item = f64>| -> Vec<f64> {
            let effects = std::iter::repeat_n(0.0, delay).chain(effects);
            effects.take(horizon).map(|effect| scale * effect).collect()
        };
        for (lead, variance) in filter.variances().skip(self.steps.len()).enumerate() {
            let Some(variance) = variance else { continue };
            let later = filter.project(filter.gain(self.steps.len() + lead).to_vec());
            let mut effects = [1.0].into_iter().chain(later).map(|effect| variance.sqrt() * effect);
            covariance = covariance.with_column(delayed(lead, &mut effects));
        }

        let mut fresh_variance = system.noise;
        for disturbance in self.independent_disturbances() {
            fresh_variance += system.observe(&disturbance).powi(2);
            covariance = covariance.with_shocks(delayed(0, &mut system.project(disturbance)));
        }
        let noise = system.noise + (LEAST_VARIANCE - fresh_variance).max(0.0);
        if noise > 0.0 {
            covariance = covariance.with_shocks(vec![scale * noise.sqrt(), 0.0]);
        }
        if settling > 0 {
            covariance = covariance.with_shock_factors(|shock| f64::from(shock >= settling));
        }
        for effects in filter.state_errors(horizon - settling, fresh_variance) {
            covariance = covariance.with_column(delayed(settling, &mut effects.into_iter()));
        }
        covariance
    }

    /// The filter after the last diffuse step of the horizon, if that has any.
    fn until_start_is_known(&self, horizon: usize) -> Option<Self> {
        let is_diffuse = |step: &Step| matches!(step, Step::Diffuse(_));
        let unknown = self.system.size - self.system.stationary;
        if self.steps.iter().filter(|step| is_diffuse(step)).count() == unknown {
            return None;
        }
        let past = self.steps.iter().map(|&step| step != Step::Missing);
        let is_present = past.chain(std::iter::repeat(true));
        let mut onward = self.clone();
        onward.prepare(is_present.clone().take(self.steps.len() + horizon));
        let last = onward.steps[self.steps.len()..].iter().rposition(is_diffuse)?;
        onward.prepare(is_present.take(self.steps.len() + last + 1));
        Some(onward)
    }

    /// The effects on the state of standard shocks that together make up a disturbance.
    fn independent_disturbances(&self) -> Vec<Vec<f64>> {
        let entries = &self.system.disturbance;
        let mut variances = vec![0.0; self.system.size];
        for &(row, _, value) in entries.iter().filter(|(row, column, _)| row == column) {
            variances[row] += value;
        }
        let column = |index: usize| {
            let mut column = vec![0.0; self.system.size];
            for &(row, _, value) in entries.iter().filter(|entry| entry.1 == index) {
                column[row] += value;
            }
            column
        };
        pivoted_cholesky(&variances, 0.0, self.system.size, column)
    }

    /// The effects on each lead of standard shocks that together make up the last state's error.
    fn state_errors(&self, horizon: usize, fresh_variance: f64) -> Vec<Vec<f64>> {
        let size = self.system.size;
        let mut loading = vec![0.0; size];
        let mut spare = Vec::new();
        self.system.load(&mut loading, 1.0);
        // Z T^h for each lead, and its product with the state's covariance.
        let mut loadings = Vec::with_capacity(horizon * size);
        let mut products = vec![0.0; horizon * size];
        for product in products.chunks_exact_mut(size) {
            self.system.step(&mut loading, &mut spare, true);
            loadings.extend_from_slice(&loading);
            for (row, &weight) in self.covariance.chunks_exact(size).zip(&loading) {
                if weight != 0.0 {
                    add_scaled(product, weight, row);
                }
            }
        }
        let entry = |row: usize, column: usize| {
            let product = |a: usize, b: usize| {
                dot(&loadings[a * size..][..size], &products[b * size..][..size])
            };
            // Rounding in the filter leaves its covariance a little lopsided.
            product(row, column).midpoint(product(column, row))
        };
        let variances: Vec<f64> = (0..horizon).map(|lead| entry(lead, lead)).collect();
        let column = |index: usize| (0..horizon).map(|lead| entry(lead, index)).collect();
        pivoted_cholesky(&variances, fresh_variance, size, column)
    }
}

/// At most `rank` columns L with L L' equal to a covariance matrix, which is given by its diagonal
/// and any `column`. What is left is negligible beside each variance plus `other_variance`.
fn pivoted_cholesky(
    variances: &[f64],
    other_variance: f64,
    rank: usize,
    column: impl Fn(usize) -> Vec<f64>,
) -> Vec<Vec<f64>> {
    let mut left = variances.to_vec();
    let mut factors: Vec<Vec<f64>> = Vec::new();
    while factors.len() < rank {
        let share = |index: usize| left[index] / (variances[index].abs() + other_variance);
        let open = (0..left.len()).filter(|&index| share(index) > NEGLIGIBLE);
        let Some(pivot) = open.min_by(|&a, &b| share(b).total_cmp(&share(a))) else { break };
        let mut factor = column(pivot);
        for earlier in &factors {
            add_scaled(&mut factor, -earlier[pivot], earlier);
        }
        let deviation = left[pivot].sqrt();
        for (entry, left) in factor.iter_mut().zip(&mut left) {
            // Rounding must not take more from a variance than it has.
            let most = left.max(0.0).sqrt();
            *entry = (*entry / deviation).max(-most).min(most);
            *left -= *entry * *entry;
        }
        left[pivot] = 0.0;
        factors.push(factor);
    }
    factors
}
