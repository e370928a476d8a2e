//! Errors that are known by some quantiles at each lead, and joined by a Gaussian copula.
//!
//! Each lead's error is a piecewise linear function of a standard normal *score*. So a normal comes
//! out exactly, and a tail goes on as the normal through its last two quantiles.

use std::f64::consts::{PI, TAU};

use serde::{Deserialize, Serialize};

use crate::numeric::distributions::{normal_probability, normal_quantile};

/// The grid of scores on which a variance is summed: its step, and how many lie on each side of 0.
const GRID_STEP: f64 = 0.125;
const GRID_REACH: i32 = 64;

/// Why some quantiles make no distribution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InvalidQuantiles {
    /// There must be two or more, rising, and between 0 and 1.
    Probabilities,
    /// This lead must have one finite quantile for each probability.
    Lead(usize),
    /// They must lie from -1 to 1.
    Correlations,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Quantiles {
    /// Of the probabilities.
    scores: Vec<f64>,
    /// Lead after lead: the quantiles less the median.
    errors: Vec<f64>,
    /// Of the scores, from lag 1 on. Zero at later lags.
    correlations: Vec<f64>,
}

fn density(score: f64) -> f64 {
    libm::exp(-score * score / 2.0) / TAU.sqrt()
}

impl Quantiles {
    /// With each lead's median.
    pub(super) fn new(
        probabilities: &[f64],
        by_lead: &[Vec<f64>],
        rank_correlations: &[f64],
    ) -> Result<(Self, Vec<f64>), InvalidQuantiles> {
        if !probabilities.iter().all(|&probability| 0.0 < probability && probability < 1.0) {
            return Err(InvalidQuantiles::Probabilities);
        }
        let scores: Vec<f64> = probabilities.iter().copied().map(normal_quantile).collect();
        if scores.len() < 2 || !scores.is_sorted_by(|a, b| a < b) {
            return Err(InvalidQuantiles::Probabilities);
        }
        if !rank_correlations.iter().all(|rank| rank.abs() <= 1.0) {
            return Err(InvalidQuantiles::Correlations);
        }
        // The correlation of two normals whose ranks have Spearman's.
        let correlations = rank_correlations.iter().map(|rank| 2.0 * libm::sin(PI * rank / 6.0));
        let mut quantiles =
            Self { scores, errors: Vec::new(), correlations: correlations.collect() };
        let mut medians = Vec::new();
        for (lead, own) in by_lead.iter().enumerate() {
            if own.len() != probabilities.len() || !own.iter().all(|value| value.is_finite()) {
                return Err(InvalidQuantiles::Lead(lead));
            }
            let first = quantiles.errors.len();
            quantiles.errors.extend(own);
            // Quantiles that were estimated apart may cross.
            quantiles.errors[first..].sort_by(f64::total_cmp);
            let median = quantiles.at(lead, 0.0);
            quantiles.errors[first..].iter_mut().for_each(|error| *error -= median);
            medians.push(median);
        }
        Ok((quantiles, medians))
    }

    fn of_lead(&self, lead: usize) -> &[f64] {
        &self.errors[lead * self.scores.len()..][..self.scores.len()]
    }

    /// From quantile `piece` to the next.
    fn slope(&self, lead: usize, piece: usize) -> f64 {
        let errors = self.of_lead(lead);
        (errors[piece + 1] - errors[piece]) / (self.scores[piece + 1] - self.scores[piece])
    }

    /// The piece that starts at the last of `below` quantiles. The outer pieces have no end.
    fn piece(&self, below: usize) -> usize {
        below.clamp(1, self.scores.len() - 1) - 1
    }

    /// The error with this score.
    pub(super) fn at(&self, lead: usize, score: f64) -> f64 {
        let piece = self.piece(self.scores.partition_point(|&known| known <= score));
        let slope = self.slope(lead, piece);
        let rise = if slope == 0.0 { 0.0 } else { slope * (score - self.scores[piece]) };
        self.of_lead(lead)[piece] + rise
    }

    /// The score of an error: of several the nearest to 0, and none beyond a tail that is flat.
    pub(super) fn score(&self, lead: usize, error: f64) -> Option<f64> {
        if error == 0.0 {
            return Some(0.0);
        }
        let errors = self.of_lead(lead);
        let is_below = |&known: &f64| known < error || (known == error && error < 0.0);
        let piece = self.piece(errors.partition_point(is_below));
        let score = self.scores[piece] + (error - errors[piece]) / self.slope(lead, piece);
        score.is_finite().then_some(score)
    }

    /// The mean error, for a score that is normal with this `mean` and `deviation`.
    pub(super) fn mean(&self, lead: usize, mean: f64, deviation: f64) -> f64 {
        if deviation == 0.0 {
            return self.at(lead, mean);
        }
        let line = self.of_lead(lead)[0] + self.slope(lead, 0) * (mean - self.scores[0]);
        let bend = |knot: usize| {
            let distance = (mean - self.scores[knot]) / deviation;
            let excess = deviation * (distance * normal_probability(distance) + density(distance));
            excess * (self.slope(lead, knot) - self.slope(lead, knot - 1))
        };
        line + (1..self.scores.len() - 1).map(bend).sum::<f64>()
    }

    /// Of each lead.
    pub(super) fn standard_errors(&self) -> Vec<f64> {
        let scores = (-GRID_REACH..=GRID_REACH).map(|step| f64::from(step) * GRID_STEP);
        let grid: Vec<(f64, f64)> =
            scores.map(|score| (score, GRID_STEP * density(score))).collect();
        let standard_error = |lead: usize| {
            let mut moments = [0.0; 2];
            for &(score, weight) in &grid {
                let error = self.at(lead, score);
                moments[0] += weight * error;
                moments[1] += weight * error * error;
            }
            (moments[1] - moments[0] * moments[0]).max(0.0).sqrt()
        };
        (0..self.errors.len() / self.scores.len()).map(standard_error).collect()
    }

    /// The covariance of the score of each of some `leads` with a weighted sum of those scores.
    pub(super) fn with_sum(&self, leads: &[usize], weights: &[f64]) -> Vec<f64> {
        let correlation = |lag: usize| match lag {
            0 => 1.0,
            _ => self.correlations.get(lag - 1).copied().unwrap_or(0.0),
        };
        let of_lead = |&lead: &usize| {
            let others = leads.iter().zip(weights);
            others.map(|(&other, weight)| weight * correlation(lead.abs_diff(other))).sum()
        };
        leads.iter().map(of_lead).collect()
    }
}
