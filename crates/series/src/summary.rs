//! Summaries of a sample. An empty one gives NaN.

/// Those that are not missing.
pub fn present(values: &[f64]) -> impl DoubleEndedIterator<Item = f64> + Clone {
    values.iter().copied().filter(|value| !value.is_nan())
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) =
        values.into_iter().fold((0.0, 0_usize), |(sum, count), value| (sum + value, count + 1));
    sum / count as f64
}

/// The least and the greatest. Infinite for no values.
pub fn extremes(values: &[f64]) -> (f64, f64) {
    values.iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &value| {
        (if value < low { value } else { low }, if value > high { value } else { high })
    })
}

/// The sample standard deviation; zero for a single value.
pub fn standard_deviation(values: &[f64]) -> f64 {
    let centre = mean(values.iter().copied());
    let squares: f64 = values.iter().map(|value| (value - centre) * (value - centre)).sum();
    if values.is_empty() { f64::NAN } else { (squares / (values.len() - 1).max(1) as f64).sqrt() }
}

/// The quantile that SAS gives by default (PCTLDEF=5): an observed value, or the mean of two
/// where the share falls exactly between them. Reorders `values`.
pub fn quantile(values: &mut [f64], share: f64) -> f64 {
    let Some(last) = values.len().checked_sub(1) else { return f64::NAN };
    let rank = share * values.len() as f64;
    let between = (rank - rank.round()).abs() < 1e-9;
    let index = if between { rank.round() } else { rank.floor() } as usize;
    let (below, &mut value, _) = values.select_nth_unstable_by(index.min(last), f64::total_cmp);
    match below.iter().copied().max_by(f64::total_cmp) {
        Some(before) if between && index <= last => before.midpoint(value),
        _ => value,
    }
}

/// Reorders `values`.
pub fn median(values: &mut [f64]) -> f64 {
    quantile(values, 0.5)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_match_the_averaged_inverted_cdf_of_numpy() {
        let mut values = [7.0, 1.0, 3.0, 9.0, 4.0, 20.0, 2.0, 5.0];
        let found = [0.0, 0.25, 0.3, 0.5, 0.9, 1.0].map(|share| quantile(&mut values, share));
        assert_eq!(found, [1.0, 2.5, 3.0, 4.5, 20.0, 20.0]);
    }
}
