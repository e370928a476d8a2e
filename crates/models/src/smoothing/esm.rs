//! The eight models of PROC ESM, and what each is made of.

use lookback_series::keywords;
use serde::{Deserialize, Serialize};

keywords! {
    pub enum SmoothingWeight {
        Level = "level",
        Trend = "trend",
        Season = "season",
        Damping = "damping",
        /// The one weight of a model that smooths two things with it.
        Single = "weight",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Esm {
    Simple,
    Double,
    Linear,
    DampTrend,
    Seasonal,
    MultSeasonal,
    AddWinters,
    Winters,
}

impl Esm {
    pub const ALL: [Self; 8] = [
        Self::Simple,
        Self::Double,
        Self::Linear,
        Self::DampTrend,
        Self::Seasonal,
        Self::MultSeasonal,
        Self::AddWinters,
        Self::Winters,
    ];

    pub const fn has_trend(self) -> bool {
        !matches!(self, Self::Simple | Self::Seasonal | Self::MultSeasonal)
    }

    pub const fn has_season(self) -> bool {
        matches!(self, Self::Seasonal | Self::AddWinters) || self.is_multiplicative()
    }

    pub const fn is_multiplicative(self) -> bool {
        matches!(self, Self::MultSeasonal | Self::Winters)
    }

    /// The weights that are estimated, in the order in which they are stored.
    pub const fn weights(self) -> &'static [SmoothingWeight] {
        use SmoothingWeight::{Damping, Level, Season, Single, Trend};
        match self {
            Self::Simple => &[Level],
            Self::Double => &[Single],
            Self::Linear => &[Level, Trend],
            Self::DampTrend => &[Level, Trend, Damping],
            Self::Seasonal | Self::MultSeasonal => &[Level, Season],
            Self::AddWinters | Self::Winters => &[Level, Trend, Season],
        }
    }

    pub(crate) const fn without_season(self) -> Self {
        match self {
            Self::Seasonal | Self::MultSeasonal => Self::Simple,
            Self::AddWinters | Self::Winters => Self::Linear,
            plain => plain,
        }
    }

    const fn without_trend(self) -> Self {
        match self {
            Self::AddWinters | Self::Seasonal => Self::Seasonal,
            Self::Winters | Self::MultSeasonal => Self::MultSeasonal,
            _ => Self::Simple,
        }
    }

    /// What is left of the model with `present` values over `span` periods. A season needs one
    /// full cycle, and a trend two more values than the level and season take.
    pub(crate) fn stepped_down(self, span: usize, present: usize, season: usize) -> Self {
        let model = if (2..=span).contains(&season) { self } else { self.without_season() };
        let taken = if model.has_season() { season } else { 1 };
        if present >= taken + 2 { model } else { model.without_trend() }
    }
}
