//! The rows of one period as one value.

use lookback_series::summary::{mean, median, standard_deviation};

use crate::Accumulate;

impl Accumulate {
    pub(super) fn usual(is_rate: bool) -> Self {
        if is_rate { Self::Average } else { Self::Total }
    }

    /// Whether a period with no row has the value zero.
    pub(super) fn counts_up(self) -> bool {
        matches!(self, Self::Total | Self::Count | Self::Rows)
    }

    /// Combines `values`, given in time order. NaN marks a missing one.
    #[inline]
    pub(super) fn apply(self, values: impl Iterator<Item = f64> + Clone) -> f64 {
        let mut present = values.clone().filter(|value| !value.is_nan());
        let found = match self {
            Self::Total | Self::None => present.reduce(|sum, value| sum + value),
            Self::Average => Some(mean(present)),
            Self::Minimum => present.reduce(f64::min),
            Self::Median => Some(median(&mut present.collect::<Vec<_>>())),
            Self::Maximum => present.reduce(f64::max),
            Self::Count => Some(present.count() as f64),
            Self::Missing => Some(values.filter(|value| value.is_nan()).count() as f64),
            Self::Rows => Some(values.count() as f64),
            Self::First => present.next(),
            Self::Last => present.last(),
            Self::Deviation => Some(present.collect::<Vec<_>>())
                .filter(|all| all.len() > 1)
                .map(|all| standard_deviation(&all)),
            Self::CorrectedSquares => {
                let centre = mean(present.clone());
                present
                    .map(|value| (value - centre) * (value - centre))
                    .reduce(|sum, square| sum + square)
            }
            Self::Squares => present.map(|value| value * value).reduce(|sum, square| sum + square),
        };
        found.unwrap_or(f64::NAN)
    }

    /// As in "the rows were added up".
    pub(crate) fn in_words(self) -> String {
        match self {
            Self::Total => "added up".into(),
            Self::Average => "averaged".into(),
            other => format!("combined by {}", other.keyword().to_uppercase()),
        }
    }
}
