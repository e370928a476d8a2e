//! The covariance of forecast errors, in memory that is linear in the horizon.

use serde::{Deserialize, Serialize};

use crate::numeric::least_squares::{add_scaled, dot};

/// Errors as sums of independent standard shocks. They reach some *sources*, which are the leads
/// themselves unless `rows` says otherwise. An empty list of factors stands for ones.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Covariance {
    sources: usize,
    /// Each has a shock in every period, of which these weights remain after 0, 1, 2... periods:
    /// a Toeplitz block. The last weight holds from there on.
    psi_weights: Vec<Vec<f64>>,
    /// The size of those shocks, by their period.
    shock_factors: Vec<f64>,
    /// Each has a single shock, such as the error of an estimate, with this effect on each source.
    columns: Vec<Vec<f64>>,
    /// The source that each lead follows, and by what factor.
    rows: Vec<usize>,
    row_factors: Vec<f64>,
    /// The standard deviation of a further shock that each lead has to itself, if there is one.
    own: Vec<f64>,
}

fn factor(factors: &[f64], index: usize) -> f64 {
    factors.get(index).copied().unwrap_or(1.0)
}

/// From lag 0 on, without end.
fn by_lag(weights: &[f64]) -> impl Iterator<Item = &f64> {
    weights.iter().chain(weights.last().into_iter().cycle())
}

impl Covariance {
    /// Of forecasts that cannot err.
    pub(crate) fn zero(horizon: usize) -> Self {
        Self { sources: horizon, ..Self::default() }
    }

    /// Errors that add up shocks of one `variance`, one a period. `psi(lag)` is the share of a shock
    /// that remains after a lag of 1 or more (Box and Jenkins).
    pub(crate) fn from_psi(horizon: usize, variance: f64, psi: impl Fn(usize) -> f64) -> Self {
        Self::from_psi_weights((0..horizon).map(psi).collect(), variance)
    }

    /// The same from one weight for each lead, of which the first is taken as 1.
    pub(crate) fn from_psi_weights(mut psi: Vec<f64>, variance: f64) -> Self {
        let deviation = variance.sqrt();
        for (lag, weight) in psi.iter_mut().enumerate() {
            *weight = if lag == 0 { deviation } else { deviation * *weight };
        }
        Self::zero(psi.len()).with_shocks(psi)
    }

    /// Adds a shock in every period, with these effects from lag 0 on.
    pub(crate) fn with_shocks(mut self, mut weights: Vec<f64>) -> Self {
        while let [.., before, last] = weights[..]
            && before == last
        {
            weights.pop();
        }
        self.psi_weights.push(weights);
        self
    }

    pub(crate) fn with_shock_factors(self, factor: impl Fn(usize) -> f64) -> Self {
        Self { shock_factors: (0..self.sources).map(factor).collect(), ..self }
    }

    /// Adds a single shock, with this effect on each lead.
    pub(crate) fn with_column(mut self, effects: Vec<f64>) -> Self {
        self.columns.push(effects);
        self
    }

    /// Adds the error of an estimate with this `variance`, which moves each lead by `effect(lead)`.
    pub(crate) fn with_estimate(self, variance: f64, effect: impl Fn(usize) -> f64) -> Self {
        let effects = (0..self.sources).map(|lead| variance.sqrt() * effect(lead)).collect();
        self.with_column(effects)
    }

    /// Adds independent noise, with this standard deviation at each lead.
    pub(crate) fn with_own_noise(mut self, deviation: impl Fn(usize) -> f64) -> Self {
        self.own.resize(self.horizon(), 0.0);
        for (lead, own) in self.own.iter_mut().enumerate() {
            *own = (own.powi(2) + deviation(lead).powi(2)).sqrt();
        }
        self
    }

    /// With each lead's error multiplied by a factor.
    pub(crate) fn scaled(mut self, factor: impl Fn(usize) -> f64) -> Self {
        self.row_factors.resize(self.horizon(), 1.0);
        for factors in [&mut self.row_factors, &mut self.own] {
            factors.iter_mut().enumerate().for_each(|(lead, own)| *own *= factor(lead));
        }
        self
    }

    /// For other leads that each follow one of these, as slots follow their day. Each gets that
    /// lead's own noise to itself.
    pub(crate) fn followed_by(self, leads: &[usize]) -> Self {
        Self {
            rows: leads.iter().map(|&lead| self.source(lead)).collect(),
            row_factors: leads.iter().map(|&lead| factor(&self.row_factors, lead)).collect(),
            own: leads.iter().filter_map(|&lead| self.own.get(lead).copied()).collect(),
            sources: if leads.is_empty() { 0 } else { self.sources },
            ..self
        }
    }

    fn horizon(&self) -> usize {
        if self.rows.is_empty() { self.sources } else { self.rows.len() }
    }

    fn source(&self, lead: usize) -> usize {
        self.rows.get(lead).copied().unwrap_or(lead)
    }

    fn own_variance(&self, lead: usize) -> f64 {
        self.own.get(lead).map_or(0.0, |own| own * own)
    }

    /// Of each lead.
    pub(super) fn standard_errors(&self) -> Vec<f64> {
        let mut variances = vec![0.0; self.sources];
        for weights in &self.psi_weights {
            if self.shock_factors.is_empty() {
                let mut sum = 0.0;
                for (variance, weight) in variances.iter_mut().zip(by_lag(weights)) {
                    sum += weight * weight;
                    *variance += sum;
                }
            }
            for (shock, size) in self.shock_factors.iter().enumerate() {
                for (variance, weight) in variances[shock..].iter_mut().zip(by_lag(weights)) {
                    *variance += (size * weight).powi(2);
                }
            }
        }
        for column in &self.columns {
            variances
                .iter_mut()
                .zip(column)
                .for_each(|(variance, effect)| *variance += effect * effect);
        }
        if !self.rows.is_empty() {
            variances = self.rows.iter().map(|&source| variances[source]).collect();
        }
        for (lead, entry) in variances.iter_mut().enumerate() {
            *entry =
                (factor(&self.row_factors, lead).powi(2) * *entry + self.own_variance(lead)).sqrt();
        }
        variances
    }

    /// The covariance of each of some `leads` with their sum, in which they have these `weights`.
    pub(super) fn with_sum(&self, leads: &[usize], weights: &[f64]) -> Vec<f64> {
        let reach = leads.iter().map(|&lead| self.source(lead) + 1).max().unwrap_or(0);
        let mut by_source = vec![0.0; reach];
        for (&lead, weight) in leads.iter().zip(weights) {
            by_source[self.source(lead)] += weight * factor(&self.row_factors, lead);
        }
        let mut shared = vec![0.0; reach];
        for psi in &self.psi_weights {
            let psi: Vec<f64> = by_lag(psi).take(reach).copied().collect();
            for shock in 0..reach {
                let on_sum = dot(&psi[..reach - shock], &by_source[shock..]);
                let variance = factor(&self.shock_factors, shock).powi(2);
                add_scaled(&mut shared[shock..], variance * on_sum, &psi);
            }
        }
        for column in &self.columns {
            add_scaled(&mut shared, dot(&column[..reach], &by_source), column);
        }
        let of_lead = |(&lead, weight): (&usize, &f64)| {
            factor(&self.row_factors, lead) * shared[self.source(lead)]
                + weight * self.own_variance(lead)
        };
        leads.iter().zip(weights).map(of_lead).collect()
    }
}
