//! The eight models of PROC ESM, and what each is made of.

use serde::{Deserialize, Serialize};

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
    pub const fn weight_names(self) -> &'static [&'static str] {
        match self {
            Self::Simple => &["level"],
            Self::Double => &["weight"],
            Self::Linear => &["level", "trend"],
            Self::DampTrend => &["level", "trend", "damping"],
            Self::Seasonal | Self::MultSeasonal => &["level", "season"],
            Self::AddWinters | Self::Winters => &["level", "trend", "season"],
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
