//! What a series is like, in the numbers that the members' weights depend on.

use lookback_series::summary::mean;

use super::{members::Members, prepared::Prepared};
use crate::numeric::patterns::slope;

pub const FEATURES: usize = 22;

/// Each is free of the values' unit, and lies within about 2 of zero.
pub(super) fn of(prepared: &Prepared, members: &Members) -> [f64; FEATURES] {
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
    let [damped, drifting, mixed, bending, reverting, airline, seasonal] =
        members.sse_ratios.map(|ratio| soft(2.0 * libm::log(ratio.clamp(1e-3, 1e3))));
    let features = [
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
        drifting,
        mixed,
        bending,
        reverting,
        airline,
        seasonal,
        soft(
            (values[values.len() - 1] - centre - growth * (count - 1.0) / 2.0) * growth.signum()
                / (3.0 * variance.sqrt()),
        ),
        soft(libm::log(
            mean(
                changes().rev().take(prepared.cycle.max(4)).map(|change| (change - drift).powi(2)),
            )
            .max(1e-3 * variance)
                / variance,
        )),
    ];
    features.map(|value| if value.is_finite() { value } else { 0.0 })
}
