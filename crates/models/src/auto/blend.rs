//! The members' weights: a softmax of scores that follow from the series' traits and the lead,
//! in the manner of FFORMA (Montero-Manso and others, 2020).

use super::{features::FEATURES, members::MEMBERS};
use crate::numeric::least_squares::dot;

/// For each member, its score's coefficients on the traits: at the first lead, and the change
/// with [`distance`].
pub type Coefficients = [[[f64; FEATURES]; 2]; MEMBERS.len()];

pub type Weights = [f64; MEMBERS.len()];

/// This share of the weight is spread evenly, since what did best before may not again.
const EVEN_SHARE: f64 = 0.3;

/// How far ahead a lead is, from 0 for the first. It levels off, so that far leads get sane weights.
pub fn distance(lead: usize) -> f64 {
    2.0 * lead as f64 / (lead as f64 + 6.0)
}

/// The learnt weights at each lead in turn. They are positive and add up to one.
pub fn softmax_weights(
    coefficients: &Coefficients,
    features: &[f64; FEATURES],
) -> impl Iterator<Item = Weights> + use<> {
    let scores =
        coefficients.each_ref().map(|[near, change]| (dot(near, features), dot(change, features)));
    (0..).map(move |lead| {
        let shares = scores.map(|(near, change)| libm::exp(near + change * distance(lead)));
        let per_total = shares.iter().sum::<f64>().recip();
        shares.map(|share| share * per_total)
    })
}

/// The weights that a forecast uses, from the learnt ones.
pub fn shrink_to_equal(softmax_weights: Weights) -> Weights {
    softmax_weights.map(|weight| (1.0 - EVEN_SHARE) * weight + EVEN_SHARE / MEMBERS.len() as f64)
}
