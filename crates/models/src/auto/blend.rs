//! The members' weights, which follow from the series' traits and the lead.

use lookback_series::summary::mean;

use super::{
    members::{MEMBERS, Members},
    prepared::Prepared,
    weights::COEFFICIENTS,
};
use crate::numeric::{least_squares::dot, patterns::slope};

pub const TRAITS: usize = 16;

/// For each member, its score's coefficients on the traits: at the first lead, and the change
/// with [`distance`].
pub type Coefficients = [[[f64; TRAITS]; 2]; MEMBERS.len()];

/// How far ahead a lead is, from 0 for the first. It levels off, so that far leads get sane weights.
pub fn distance(lead: usize) -> f64 {
    2.0 * lead as f64 / (lead as f64 + 6.0)
}

/// Each is free of the values' unit, and lies within about 2 of zero.
pub(super) fn traits(prepared: &Prepared, members: &Members) -> [f64; TRAITS] {
    let (values, count) = (&prepared.adjusted, prepared.adjusted.len() as f64);
    let changes = || values.windows(2).map(|pair| pair[1] - pair[0]);
    let (drift, centre) = (mean(changes()), mean(values.iter().copied()));
    let variance = mean(changes().map(|change| (change - drift).powi(2)));
    let persistence =
        mean(changes().zip(changes().skip(1)).map(|(a, b)| (a - drift) * (b - drift))) / variance;
    let trend = drift * (count / variance).sqrt();
    let (growth, spread) =
        (slope(values), mean(values.iter().map(|value| (value - centre).powi(2))));
    let recent = slope(&values[values.len().saturating_sub(2 * prepared.cycle.max(3))..]);
    let noise = variance.sqrt()
        / if prepared.is_log { 1.0 } else { mean(values.iter().map(|value| value.abs())) };
    let is_seasonal = prepared.cycle > 1;
    let soft = |value: f64| 2.0 * value / (1.0 + value.abs());
    let [damped, differenced, drifting] =
        members.misfits.map(|ratio| soft(2.0 * libm::log(ratio.clamp(1e-3, 1e3))));
    let traits = [
        1.0,
        libm::log(count.min(300.0) / 40.0),
        f64::from(is_seasonal),
        if is_seasonal { soft(libm::log(count / prepared.cycle as f64)) - 1.0 } else { 0.0 },
        libm::log(prepared.cycle.min(60) as f64) / 2.0 - 1.0,
        2.0 * prepared.season.strength - 1.0,
        2.0 * members.working.weights()[0] - 1.0,
        libm::log(noise.clamp(0.003, 1.0) / 0.07) / 1.5,
        2.0 * persistence,
        soft(trend.abs() / 2.0) - 0.7,
        soft(growth * (count / variance).sqrt()),
        2.0 * growth * growth * (count * count - 1.0) / 12.0 / spread - 1.0,
        soft(recent * growth.signum() / (growth.abs() + 0.1 * variance.sqrt())),
        damped,
        differenced,
        drifting,
    ];
    traits.map(|value| if value.is_finite() { value } else { 0.0 })
}

/// The members' weights at each lead in turn. They are positive and add up to one.
pub fn weights(
    coefficients: &Coefficients,
    traits: &[f64; TRAITS],
) -> impl Iterator<Item = [f64; MEMBERS.len()]> + use<> {
    let scores = coefficients.map(|[near, change]| (dot(&near, traits), dot(&change, traits)));
    (0..).map(move |lead| {
        let shares = scores.map(|(near, change)| libm::exp(near + change * distance(lead)));
        let per_total = shares.iter().sum::<f64>().recip();
        shares.map(|share| share * per_total)
    })
}

pub(super) fn trained_weights(
    traits: &[f64; TRAITS],
) -> impl Iterator<Item = [f64; MEMBERS.len()]> + use<> {
    weights(&COEFFICIENTS, traits)
}
