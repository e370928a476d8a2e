//! AGGRSTAT: one number from the errors of many tests.

use std::{fmt, str::FromStr};

use lookback_series::{
    summary::{mean, quantile, standard_deviation},
    words::quoted,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aggregate {
    Mean,
    Deviation,
    Percentile(u8),
}

const NAMED: [(&str, Aggregate); 8] = [
    ("median", Aggregate::MEDIAN),
    ("mean", Aggregate::Mean),
    ("min", Aggregate::Percentile(0)),
    ("max", Aggregate::Percentile(100)),
    ("std", Aggregate::Deviation),
    ("stddev", Aggregate::Deviation),
    ("q1", Aggregate::Percentile(25)),
    ("q3", Aggregate::Percentile(75)),
];

impl Aggregate {
    pub const MEDIAN: Self = Self::Percentile(50);

    /// Reorders `values`.
    pub(crate) fn of(self, values: &mut [f64]) -> f64 {
        match self {
            Self::Mean => mean(values.iter().copied()),
            Self::Deviation => standard_deviation(values),
            Self::Percentile(percent) => quantile(values, f64::from(percent) / 100.0),
        }
    }
}

impl FromStr for Aggregate {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.to_lowercase();
        let named = NAMED.iter().find(|(name, _)| *name == lower).map(|&(_, aggregate)| aggregate);
        let percentile = || {
            lower
                .strip_prefix('p')?
                .parse()
                .ok()
                .filter(|&percent| percent <= 100)
                .map(Self::Percentile)
        };
        let unknown = || {
            format!(
                "{} is not median, mean, min, max, std, q1, q3, or a percentile such as p90.",
                quoted(text)
            )
        };
        named.or_else(percentile).ok_or_else(unknown)
    }
}

impl fmt::Display for Aggregate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (NAMED.iter().find(|(_, aggregate)| aggregate == self), self) {
            (None, Self::Percentile(percent)) => write!(f, "p{percent}"),
            (named, _) => f.write_str(named.map_or("", |(name, _)| name)),
        }
    }
}
