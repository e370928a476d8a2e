//! Stand-ins for missing values, for the methods that cannot do without.

use lookback_series::summary::extremes;

use super::patterns::interpolate;

/// Fills gaps along a line between their neighbours, and then bends it as the season before or after did.
pub fn fill(values: &mut [f64], season: usize) {
    if !values.iter().any(|value| value.is_nan()) {
        return;
    }
    let like = |at: usize| {
        let others = [
            at.checked_sub(season),
            Some(at + season),
            at.checked_sub(2 * season),
            Some(at + 2 * season),
        ];
        others
            .into_iter()
            .flatten()
            .find_map(|other| values.get(other).copied().filter(|value| !value.is_nan()))
    };
    let mut pattern: Vec<f64> =
        (0..values.len()).map(|at| like(at).filter(|_| season > 1).unwrap_or(f64::NAN)).collect();
    interpolate(&mut pattern);
    let pattern = |at: usize| if pattern[at].is_nan() { 0.0 } else { pattern[at] };
    let mut rest: Vec<f64> =
        values.iter().enumerate().map(|(at, value)| value - pattern(at)).collect();
    interpolate(&mut rest);
    let (low, high) = extremes(values);
    for (at, value) in values.iter_mut().enumerate().filter(|(_, value)| value.is_nan()) {
        *value = (rest[at] + pattern(at)).clamp(low, high);
    }
}
