//! The members' weights: a softmax of scores that follow from the series' features and the lead,
//! in the manner of FFORMA (Montero-Manso and others, 2020).

use super::{EnsembleMember, FEATURES, MEMBERS, weights};
use crate::numeric::least_squares::dot;

/// Of a member's score on each feature: at the first lead, and the change with [`distance`].
pub(super) type MemberCoefficients = [[f64; FEATURES]; 2];

/// These two are in the order of [`EnsembleMember::ALL`].
pub type Coefficients = [MemberCoefficients; MEMBERS];
pub type Weights = [f64; MEMBERS];

pub(super) static COEFFICIENTS: Coefficients = {
    let mut all = [[[0.0; FEATURES]; 2]; MEMBERS];
    let mut index = 0;
    while index < MEMBERS {
        all[index] = weights::fitted(EnsembleMember::ALL[index]);
        index += 1;
    }
    all
};

/// This share of the weight is spread evenly, since what did best before may not again. Fitted.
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
    softmax_weights.map(|weight| (1.0 - EVEN_SHARE) * weight + EVEN_SHARE / MEMBERS as f64)
}
