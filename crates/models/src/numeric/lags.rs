//! Polynomials in the backshift B, held as the few lags that have a weight.

/// Lags and their weights.
pub(crate) type Lags = Vec<(usize, f64)>;

/// The weights of the past in `(1 + sign a(B)) (1 + sign b(B^season))`, with that sign.
pub(crate) fn multiply(plain: &[f64], seasonal: &[f64], season: usize, sign: f64, lags: &mut Lags) {
    lags.clear();
    lags.extend((1..).zip(plain.iter().copied()));
    for (cycles, &outer) in (1..).zip(seasonal) {
        lags.push((cycles * season, outer));
        lags.extend(
            (1..).zip(plain).map(|(lag, inner)| (cycles * season + lag, sign * outer * inner)),
        );
    }
}

/// The weighted sum of the values before position `at`, with zeros before the first.
#[inline]
pub(crate) fn past(lags: &[(usize, f64)], values: &[f64], at: usize) -> f64 {
    lags.iter().filter(|(lag, _)| *lag <= at).map(|&(lag, weight)| weight * values[at - lag]).sum()
}

/// The weights of the past that some plain and seasonal differences take away, up to two of each.
pub(crate) fn differences(counts: [u8; 2], season: usize, lags: &mut Lags) {
    const BINOMIAL: [&[f64]; 3] = [&[], &[1.0], &[2.0, -1.0]];
    let [plain, seasonal] = counts.map(|count| BINOMIAL[usize::from(count)]);
    multiply(plain, seasonal, season, -1.0, lags);
}

pub(crate) fn longest(lags: &[(usize, f64)]) -> usize {
    lags.iter().map(|&(lag, _)| lag).max().unwrap_or(0)
}

/// What is left of each value that has its whole past.
pub(crate) fn remainders(lags: &[(usize, f64)], values: &[f64]) -> impl Iterator<Item = f64> {
    (longest(lags)..values.len()).map(move |at| values[at] - past(lags, values, at))
}

/// One step of Durbin-Levinson: the last entry is the new partial autocorrelation.
pub(crate) fn raise(coefficients: &mut [f64]) {
    if let [earlier @ .., partial] = coefficients {
        mix_with_reverse(earlier, -*partial, 1.0);
    }
}

pub(crate) fn mix_with_reverse(values: &mut [f64], share: f64, scale: f64) {
    for i in 0..values.len().div_ceil(2) {
        let j = values.len() - 1 - i;
        (values[i], values[j]) =
            (scale * (values[i] + share * values[j]), scale * (values[j] + share * values[i]));
    }
}
