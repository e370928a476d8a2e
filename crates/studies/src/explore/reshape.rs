//! The steps that make a series stationary: a transform, differences, and taking off a rolling mean.

use std::str::FromStr;

use lookback_models::numeric::patterns::differenced;
use lookback_series::{
    summary::{extremes, mean, present},
    words::quoted,
};
use serde::{Deserialize, Serialize};

use super::ExplorePlan;
use crate::notes::Skip;

const MOST_DIFFERENCES: usize = 4;

/// The lags to difference at, in turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lags(pub Vec<usize>);

impl FromStr for Lags {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_lag =
            |part: &&str| !part.is_empty() && *part != "0" && !part.eq_ignore_ascii_case("none");
        let lags: Option<Vec<usize>> = text
            .split([',', ';', ' ', '(', ')'])
            .filter(is_lag)
            .map(|part| part.parse().ok().filter(|&lag| lag > 0))
            .collect();
        lags.filter(|lags| lags.len() <= MOST_DIFFERENCES).map(Self).ok_or_else(|| {
            format!(
                "{} is not a list of up to {MOST_DIFFERENCES} lags, such as 1,12.",
                quoted(text)
            )
        })
    }
}

impl ExplorePlan {
    /// Without the periods at the start that the steps use up.
    pub(super) fn reshaped(&self, transformed: &[f64]) -> Result<Vec<f64>, Skip> {
        let mut values = transformed.to_vec();
        if self.options.subtracts_mean {
            let means = rolling(&values, self.window).0;
            values = values
                .iter()
                .zip(means)
                .skip(self.window - 1)
                .map(|(value, mean)| value - mean)
                .collect();
        }
        let values = self
            .options
            .differences
            .0
            .iter()
            .fold(values, |values, &lag| differenced(&values, lag));
        present(&values).next().ok_or(Skip::UsedUp)?;
        Ok(values)
    }
}

/// The mean and the standard deviation of the `window` periods that end at each one.
/// NaN before the first full window, and where over half of one is missing.
pub(super) fn rolling(values: &[f64], window: usize) -> (Vec<f64>, Vec<f64>) {
    // Running sums lose fewer digits about the centre.
    let centre = mean(present(values));
    let terms = |value: f64| {
        if value.is_nan() { [0.0; 3] } else { [1.0, value - centre, (value - centre).powi(2)] }
    };
    let (low, high) = extremes(values);
    let range = high - low;
    // Running sums leave dust where the true figure is zero.
    let clean = |value: f64, size: f64| if value.abs() < 1e-12 * size { 0.0 } else { value };
    let mut sums = [0.0; 3];
    let each = |(time, &value): (usize, &f64)| {
        let new = terms(value);
        let old = terms(time.checked_sub(window).map_or(f64::NAN, |gone| values[gone]));
        sums = std::array::from_fn(|power| sums[power] + new[power] - old[power]);
        let [count, sum, squares] = sums;
        if time + 1 < window || 2.0 * count <= window as f64 {
            return (f64::NAN, f64::NAN);
        }
        let deviations = clean(squares - sum * sum / count, range * range).max(0.0);
        (clean(centre + sum / count, range), (deviations / (count - 1.0)).sqrt())
    };
    values.iter().enumerate().map(each).unzip()
}
