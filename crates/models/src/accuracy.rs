//! How far a forecast is from what happened.

use lookback_series::{
    keywords,
    summary::{mean, present},
    words::{decimals, number},
};
use serde::{Deserialize, Serialize};

keywords! {
    pub enum ErrorMeasure {
        Mape = "mape",
        Rmse = "rmse",
        Mae = "mae",
        Smape = "smape",
        Wape = "wape",
        Mase = "mase",
        Rmsse = "rmsse",
    }
}

/// How many of some values are zero, which decides the measure that suits them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Zeros {
    pub zeros: u64,
    /// All that are not missing, zeros included.
    pub values: u64,
}

impl Zeros {
    /// With a larger share, whole folds sell nothing, and the least absolute error is had by
    /// forecasting nothing. A guard, not fitted.
    const MOST_FOR_PERCENTAGES: f64 = 0.1;

    pub fn of(values: &[f64]) -> Self {
        let zeros = values.iter().filter(|&&value| value == 0.0).count();
        Self { zeros: zeros as u64, values: present(values).count() as u64 }
    }

    /// Without those before the first sale, when nothing was there to forecast.
    pub fn since_launch(values: &[f64]) -> Self {
        let launch = values.iter().position(|value| value.abs() > 0.0);
        Self::of(launch.map_or(&[], |launch| &values[launch..]))
    }

    pub fn and(self, more: Self) -> Self {
        Self { zeros: self.zeros + more.zeros, values: self.values + more.values }
    }

    pub fn share(self) -> f64 {
        self.zeros as f64 / self.values as f64
    }

    pub fn are_many(self) -> bool {
        self.share() > Self::MOST_FOR_PERCENTAGES
    }

    /// The one rule for the default measure: the plainest that sees every period.
    pub fn measure(self) -> ErrorMeasure {
        if self.zeros == 0 {
            ErrorMeasure::Mape
        } else if self.are_many() {
            ErrorMeasure::Rmsse
        } else {
            ErrorMeasure::Wape
        }
    }
}

impl ErrorMeasure {
    /// As it is written in a sentence.
    pub fn name(self) -> String {
        if self == Self::Smape { "sMAPE".into() } else { self.keyword().to_uppercase() }
    }

    pub fn is_percent(self) -> bool {
        matches!(self, Self::Mape | Self::Smape | Self::Wape)
    }

    /// A value of the statistic, with its unit.
    pub fn display(self, value: f64) -> String {
        if self.is_percent() { format!("{}%", decimals(value, 1)) } else { number(value) }
    }

    /// What a scaled error is divided by: the seasonal naive's error on `known`, or the naive's
    /// where that is less than a season and a period. One for the other statistics.
    pub fn scale(self, known: &[f64], season: usize) -> f64 {
        let lag = if known.len() > season { season } else { 1 };
        let unscaled = match self {
            Self::Mase => Self::Mae,
            Self::Rmsse => Self::Rmse,
            _ => return 1.0,
        };
        unscaled.of(known.get(lag..).unwrap_or_default(), known)
    }

    /// The error before any scaling, over the periods where both are present. NaN if nothing can
    /// be scored; MAPE passes over actuals of zero.
    pub fn of(self, actual: &[f64], forecast: &[f64]) -> f64 {
        let pairs = actual
            .iter()
            .zip(forecast)
            .map(|(&actual, &forecast)| (actual, (forecast - actual).abs(), forecast));
        let pairs = pairs.filter(|(_, miss, _)| !miss.is_nan());
        let misses = pairs.clone().map(|(_, miss, _)| miss);
        let value = match self {
            Self::Mae | Self::Mase => mean(misses),
            Self::Rmse | Self::Rmsse => mean(misses.map(|miss| miss * miss)).sqrt(),
            Self::Mape => {
                100.0
                    * mean(
                        pairs
                            .filter(|&(actual, ..)| actual != 0.0)
                            .map(|(actual, miss, _)| miss / actual.abs()),
                    )
            }
            Self::Smape => {
                200.0
                    * mean(pairs.map(|(actual, miss, forecast)| {
                        if miss == 0.0 { 0.0 } else { miss / (actual.abs() + forecast.abs()) }
                    }))
            }
            Self::Wape => match pairs.map(|(actual, ..)| actual.abs()).sum::<f64>() {
                // Where nothing sold, all of a forecast was error.
                0.0 => 100.0 * mean(misses.map(|miss| f64::from(miss > 0.0))),
                volume => 100.0 * misses.sum::<f64>() / volume,
            },
        };
        if value.is_finite() { value } else { f64::NAN }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn statistics_match_a_calculation_by_hand() {
        let (actual, forecast) = ([10.0, -20.0, 0.0, f64::NAN], [12.0, -15.0, 1.0, 5.0]);
        let expected = [
            (ErrorMeasure::Mape, (20.0 + 25.0) / 2.0),
            (ErrorMeasure::Mae, 8.0 / 3.0),
            (ErrorMeasure::Rmse, 10.0_f64.sqrt()),
            (ErrorMeasure::Wape, 800.0 / 30.0),
            (ErrorMeasure::Smape, 200.0 * (2.0 / 22.0 + 5.0 / 35.0 + 1.0) / 3.0),
        ];
        for (stat, value) in expected {
            assert!((stat.of(&actual, &forecast) - value).abs() < 1e-12, "{stat}");
        }
        assert_eq!(ErrorMeasure::Mase.scale(&[1.0, 5.0, 2.0, 8.0], 2), 2.0);
        assert_eq!(ErrorMeasure::Rmsse.scale(&[1.0, 4.0], 12), 3.0);
        assert!(ErrorMeasure::Mape.of(&[0.0], &[1.0]).is_nan());
        assert_eq!([0.0, 7.0].map(|one| ErrorMeasure::Wape.of(&[0.0], &[one])), [0.0, 100.0]);
    }
}
