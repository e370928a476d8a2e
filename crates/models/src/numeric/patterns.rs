//! Tests and summaries of a series' trend, season and intermittency.
//! The tests need a series without gaps.

use lookback_series::summary::{extremes, mean};

use super::least_squares::dot;

/// Replaces each missing value by the line between its neighbours, or by its only one.
pub fn interpolate(values: &mut [f64]) {
    let mut known = None;
    for at in 0..=values.len() {
        let after = values.get(at).copied();
        if after.is_some_and(f64::is_nan) {
            continue;
        }
        let (from, before) =
            known.map_or((0, after), |known: usize| (known + 1, Some(values[known])));
        for (value, step) in values[from..at].iter_mut().zip(1..) {
            let share = f64::from(step) / (at + 1 - from) as f64;
            *value = before
                .map_or(f64::NAN, |before| before + share * (after.unwrap_or(before) - before));
        }
        known = Some(at);
    }
}

/// Whether demands come more than two periods apart on average, as SAS defines it.
pub fn is_intermittent(values: &[f64]) -> bool {
    let count = |test: fn(f64) -> bool| values.iter().filter(|&&value| test(value)).count();
    count(|value| value < 0.0) == 0 && count(|value| value == 0.0) > count(|value| value > 0.0)
}

/// The least-squares slope on time.
pub fn slope(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    let moment: f64 =
        values.iter().enumerate().map(|(t, value)| (t as f64 - (count - 1.0) / 2.0) * value).sum();
    if values.len() < 2 { 0.0 } else { 12.0 * moment / (count * (count * count - 1.0)) }
}

/// Whether the values differ by more than rounding.
pub fn varies(values: &[f64]) -> bool {
    let (low, high) = extremes(values);
    high - low > 1e-11 * high.abs().max(low.abs())
}

/// The changes over `lag` periods, of which there are that many fewer.
pub fn differenced(values: &[f64], lag: usize) -> Vec<f64> {
    values.iter().skip(lag).zip(values).map(|(now, before)| now - before).collect()
}

fn centred(values: &[f64]) -> Vec<f64> {
    let centre = mean(values.iter().copied());
    values.iter().map(|value| value - centre).collect()
}

/// At lags 1 to `lags`; zero for a constant series.
pub fn autocorrelations(values: &[f64], lags: usize) -> Vec<f64> {
    let centred = centred(values);
    let squares = dot(&centred, &centred).max(f64::MIN_POSITIVE);
    (1..=lags.min(values.len()))
        .map(|lag| dot(&centred[lag..], &centred[..values.len() - lag]) / squares)
        .collect()
}

/// The KPSS statistic for stationarity about a level, with a Bartlett window of `lags`.
pub fn kpss(values: &[f64], lags: usize) -> f64 {
    let centred = centred(values);
    let tapered = autocorrelations(values, lags)
        .into_iter()
        .zip(1..)
        .map(|(r, lag)| r * (1.0 - f64::from(lag) / (lags + 1) as f64));
    let long_run = dot(&centred, &centred) * (1.0 + 2.0 * tapered.sum::<f64>());
    let (_, squares) = centred.iter().fold((0.0, 0.0), |(sum, squares), value| {
        (sum + value, squares + (sum + value) * (sum + value))
    });
    if long_run > 0.0 { squares / (values.len() as f64 * long_run) } else { 0.0 }
}

/// Whether KPSS rejects a stable level at 5%.
pub fn kpss_rejects(values: &[f64]) -> bool {
    kpss(values, (3.0 * (values.len() as f64).sqrt() / 13.0) as usize) > 0.463
}

/// The centred moving average over one season, for the positions from `season / 2` on.
pub fn moving_average(values: &[f64], season: usize) -> impl Iterator<Item = f64> + '_ {
    let width = season / 2 * 2 + 1;
    let mut sum: f64 = values.iter().take(width - 1).sum();
    values.windows(width).map(move |window| {
        let (first, last) = (window[0], window[width - 1]);
        sum += last;
        // An even season takes half of each end.
        let average =
            (sum - if width > season { first.midpoint(last) } else { 0.0 }) / season as f64;
        sum -= first;
        average
    })
}

/// The classical seasonal effects, from the first value's season on. Needs two cycles.
pub fn classical_season(values: &[f64], season: usize, is_multiplicative: bool) -> Vec<f64> {
    let remove =
        |value: f64, part: f64| if is_multiplicative { value / part } else { value - part };
    let mut sums = vec![(0.0, 0.0); season];
    for (trend, at) in moving_average(values, season).zip(season / 2..) {
        let (sum, count) = &mut sums[at % season];
        (*sum, *count) = (*sum + remove(values[at], trend), *count + 1.0);
    }
    let centre = mean(sums.iter().map(|(sum, count)| sum / count));
    sums.iter().map(|(sum, count)| remove(sum / count, centre)).collect()
}

/// How far seasonal means explain the changes from one period to the next: the share of their
/// variance, corrected for chance, and the F statistic. Zeros below two cycles.
pub fn seasonality(values: &[f64], season: usize) -> (f64, f64) {
    if season < 2 || values.len() < (2 * season).max(season + 3) {
        return (0.0, 0.0);
    }
    let changes = centred(&differenced(values, 1));
    let explained = |slot: usize| {
        let own = changes[slot..].iter().step_by(season);
        own.len() as f64 * mean(own.copied()).powi(2)
    };
    let (total, between) = (dot(&changes, &changes), (0..season).map(explained).sum::<f64>());
    let within = ((total - between) / (changes.len() - season) as f64).max(1e-12 * total);
    let size = dot(values, values);
    if total <= 1e-20 * size {
        (0.0, 0.0)
    } else {
        (1.0 - within * (changes.len() - 1) as f64 / total, between / (season - 1) as f64 / within)
    }
}

/// Whether the season is clear at about the 1% level. Differencing widens the F distribution,
/// which the margin allows for.
pub fn has_season(values: &[f64], season: usize) -> bool {
    let spread = (2.0 / (season.max(2) - 1) as f64
        + 2.0 / values.len().saturating_sub(season).max(1) as f64)
        .sqrt();
    seasonality(values, season).1 > libm::exp(2.3 * spread)
}
