//! A series as trend, season and remainder.

use lookback_series::keywords;
use serde::{Deserialize, Serialize};

use super::patterns::{classical_season, interpolate, moving_average};

/// Up to this many values STL smooths every point. Beyond, it skips as its authors advise.
const MOST_SMOOTHED_IN_FULL: usize = 1500;

keywords! {
    #[derive(Default)]
    pub enum Method {
        /// STL with a season that changes slowly, and little say for outliers.
        #[default]
        Stl = "stl",
        QuickStl = "stl-quick",
        FixedStl = "stl-fixed",
        Additive = "additive" | "classical",
        Multiplicative = "multiplicative",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decomposition {
    pub method: Method,
    /// The classical one has no values for half a cycle at each end.
    pub trend: Vec<f64>,
    pub seasonal: Vec<f64>,
    pub remainder: Vec<f64>,
}

impl Decomposition {
    /// Needs two cycles. Gaps are bridged by lines, and have no remainder.
    pub fn new(values: &[f64], season: usize, method: Method) -> Option<Self> {
        let mut filled = values.to_vec();
        interpolate(&mut filled);
        if season < 2 || values.len() < 2 * season || filled[0].is_nan() {
            return None;
        }
        let is_ratio = method == Method::Multiplicative;
        let (trend, seasonal) = if is_ratio || method == Method::Additive {
            let mut trend = vec![f64::NAN; season / 2];
            trend.extend(moving_average(&filled, season));
            trend.resize(values.len(), f64::NAN);
            let effects = classical_season(&filled, season, is_ratio);
            (trend, effects.into_iter().cycle().take(values.len()).collect())
        } else {
            stl(&filled, season, method)?
        };
        let left = |((value, trend), effect): ((&f64, &f64), &f64)| {
            if is_ratio { value / trend / effect } else { value - trend - effect }
        };
        let remainder = values.iter().zip(&trend).zip(&seasonal).map(left).collect();
        Some(Self { method, trend, seasonal, remainder })
    }
}

/// The trend and the season, after Cleveland and others (1990).
fn stl(values: &[f64], season: usize, method: Method) -> Option<(Vec<f64>, Vec<f64>)> {
    let mut settings = stlrs::Stl::params();
    match method {
        Method::FixedStl => settings.seasonal_length(10 * values.len() + 1),
        Method::QuickStl => settings.seasonal_length(7).seasonal_degree(1),
        _ => settings.seasonal_length(13).seasonal_degree(1).robust(true),
    };
    if method != Method::FixedStl && values.len() <= MOST_SMOOTHED_IN_FULL {
        settings.seasonal_jump(1).trend_jump(1).low_pass_jump(1);
    }
    let (mut seasonal, trend, ..) = settings.fit(values, season).ok()?.into_parts();
    for slot in 0..if method == Method::FixedStl { season } else { 0 } {
        let effect =
            lookback_series::summary::mean(seasonal[slot..].iter().step_by(season).copied());
        seasonal[slot..].iter_mut().step_by(season).for_each(|own| *own = effect);
    }
    Some((trend, seasonal))
}
