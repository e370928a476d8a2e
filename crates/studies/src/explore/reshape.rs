//! The steps that make a series stationary: a transform, differences, and taking off a rolling mean.

use std::str::FromStr;

use lookback_models::{Transform, numeric::patterns::differenced};
use lookback_series::{
    Series,
    summary::{extremes, mean, present},
    words::{list, quoted},
};
use serde::{Deserialize, Serialize};

use super::Design;

const MOST_DIFFERENCES: usize = 4;

/// The lags to difference at, in turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lags(pub Vec<usize>);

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

impl Design {
    pub(super) fn transformed(&self, series: &Series) -> Result<Vec<f64>, String> {
        self.transform.apply(&series.values).map_err(|_| {
            format!(
                "it has zero or negative values, which the transform {} cannot take. Choose none",
                self.transform
            )
        })
    }

    /// Without the periods at the start that the steps use up.
    pub(super) fn reshaped(&self, transformed: &[f64]) -> Result<Vec<f64>, String> {
        let mut values = transformed.to_vec();
        if self.subtracts_mean {
            let means = rolling(&values, self.window).0;
            values = values
                .iter()
                .zip(means)
                .skip(self.window - 1)
                .map(|(value, mean)| value - mean)
                .collect();
        }
        let values =
            self.differences.0.iter().fold(values, |values, &lag| differenced(&values, lag));
        match values.iter().any(|value| !value.is_nan()) {
            true => Ok(values),
            false => Err("no value is left of it. Take fewer or shorter differences, or a shorter rolling mean".into()),
        }
    }

    pub(super) fn shown(&self) -> String {
        let base = match self.transform {
            Transform::None => "The values".into(),
            Transform::Log => "The logarithms".into(),
            Transform::Sqrt => "The square roots".into(),
            other => format!("The values after the transform {other}"),
        };
        let lags = &self.differences.0;
        let steps = [
            self.subtracts_mean.then(|| ", less their rolling mean".into()),
            (!lags.is_empty())
                .then(|| format!(", differenced at {}", list(lags, MOST_DIFFERENCES))),
        ];
        [Some(base)].into_iter().chain(steps).flatten().collect()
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
    let (mut sums, reach) = ([0.0; 3], high - low);
    let each = |(time, &value): (usize, &f64)| {
        let (new, old) =
            (terms(value), terms(time.checked_sub(window).map_or(f64::NAN, |gone| values[gone])));
        sums = std::array::from_fn(|power| sums[power] + new[power] - old[power]);
        let [count, sum, squares] = sums;
        match time + 1 >= window && 2.0 * count > window as f64 {
            true => {
                // Running sums leave dust where the true figure is zero.
                let clean =
                    |value: f64, size: f64| if value.abs() < 1e-12 * size { 0.0 } else { value };
                (
                    clean(centre + sum / count, reach),
                    (clean(squares - sum * sum / count, reach * reach).max(0.0) / (count - 1.0))
                        .sqrt(),
                )
            }
            false => (f64::NAN, f64::NAN),
        }
    };
    values.iter().enumerate().map(each).unzip()
}
