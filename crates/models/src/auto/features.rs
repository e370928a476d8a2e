//! What a series is like, in the numbers that the members' weights depend on.

use lookback_series::summary::mean;

use super::{EnsembleMember, members::Members, prepared::Prepared};
use crate::numeric::patterns::slope;

/// Of the seasonally adjusted values on the working scale.
#[derive(Clone, Copy)]
enum Feature {
    Intercept,
    Length,
    IsSeasonal,
    CyclesSeen,
    CycleLength,
    SeasonalStrength,
    SmoothingWeight,
    /// The changes' standard deviation, as a share of the level.
    Noise,
    /// The changes' autocorrelation at lag 1.
    Persistence,
    /// The size of the mean change's t.
    DriftStrength,
    Slope,
    /// The share of the variance that a straight line explains.
    Linearity,
    /// The last cycles' slope over the whole one.
    RecentSlope,
    /// How well a member fits beside simple smoothing.
    SseRatio(EnsembleMember),
    /// The last value's distance from the line.
    LastResidual,
    /// The last cycle's variance of changes over the whole one.
    RecentVariance,
}

pub const FEATURES: usize = Feature::ALL.len();

impl Feature {
    /// In the order of the fitted coefficients.
    const ALL: [Self; 22] = [
        Self::Intercept,
        Self::Length,
        Self::IsSeasonal,
        Self::CyclesSeen,
        Self::CycleLength,
        Self::SeasonalStrength,
        Self::SmoothingWeight,
        Self::Noise,
        Self::Persistence,
        Self::DriftStrength,
        Self::Slope,
        Self::Linearity,
        Self::RecentSlope,
        Self::SseRatio(EnsembleMember::DampedTrend),
        Self::SseRatio(EnsembleMember::Arima110Drift),
        Self::SseRatio(EnsembleMember::Arima111),
        Self::SseRatio(EnsembleMember::Arima022),
        Self::SseRatio(EnsembleMember::Arima100Trend),
        Self::SseRatio(EnsembleMember::Airline),
        Self::SseRatio(EnsembleMember::SeasonalArimaDrift),
        Self::LastResidual,
        Self::RecentVariance,
    ];
}

/// Squeezes any value to within 2 of zero.
fn soft(value: f64) -> f64 {
    2.0 * value / (1.0 + value.abs())
}

/// Each is free of the values' unit, and lies within about 2 of zero. The numbers here only centre
/// and scale them, but the coefficients were fitted with them.
pub(super) fn of(prepared: &Prepared, members: &Members) -> [f64; FEATURES] {
    let values = &prepared.adjusted;
    let count = values.len() as f64;
    let cycle = prepared.cycle;
    let changes = || values.windows(2).map(|pair| pair[1] - pair[0]);
    let drift = mean(changes());
    let centre = mean(values.iter().copied());
    let variance = mean(changes().map(|change| (change - drift).powi(2)));
    let growth = slope(values);
    let value = |feature: Feature| match feature {
        Feature::Intercept => 1.0,
        Feature::Length => libm::log(count.min(300.0) / 40.0),
        Feature::IsSeasonal => f64::from(cycle > 1),
        Feature::CyclesSeen if cycle == 1 => 0.0,
        Feature::CyclesSeen => soft(libm::log(count / cycle as f64)) - 1.0,
        Feature::CycleLength => libm::log(cycle.min(60) as f64) / 2.0 - 1.0,
        Feature::SeasonalStrength => 2.0 * prepared.season.strength - 1.0,
        Feature::SmoothingWeight => 2.0 * members.working.weights()[0] - 1.0,
        Feature::Noise => {
            let level =
                if prepared.is_log { 1.0 } else { mean(values.iter().map(|value| value.abs())) };
            libm::log((variance.sqrt() / level).clamp(0.003, 1.0) / 0.07) / 1.5
        }
        Feature::Persistence => {
            let pairs = changes().zip(changes().skip(1));
            2.0 * (mean(pairs.map(|(a, b)| (a - drift) * (b - drift))) / variance)
        }
        Feature::DriftStrength => soft((drift * (count / variance).sqrt()).abs() / 2.0) - 0.7,
        Feature::Slope => soft(growth * (count / variance).sqrt()),
        Feature::Linearity => {
            let total = mean(values.iter().map(|value| (value - centre).powi(2)));
            2.0 * growth * growth * (count * count - 1.0) / 12.0 / total - 1.0
        }
        Feature::RecentSlope => {
            let recent = slope(&values[values.len().saturating_sub(2 * cycle.max(3))..]);
            soft(recent * growth.signum() / (growth.abs() + 0.1 * variance.sqrt()))
        }
        Feature::SseRatio(member) => {
            soft(2.0 * libm::log(members.sse_ratio(member).clamp(1e-3, 1e3)))
        }
        Feature::LastResidual => {
            let residual = values[values.len() - 1] - centre - growth * (count - 1.0) / 2.0;
            soft(residual * growth.signum() / (3.0 * variance.sqrt()))
        }
        Feature::RecentVariance => {
            let latest = changes().rev().take(cycle.max(4));
            let recent = mean(latest.map(|change| (change - drift).powi(2)));
            soft(libm::log(recent.max(1e-3 * variance) / variance))
        }
    };
    Feature::ALL.map(value).map(|value| if value.is_finite() { value } else { 0.0 })
}
