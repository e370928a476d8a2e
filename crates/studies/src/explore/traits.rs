//! The findings that several sentences rest on.

use lookback_models::numeric::{
    gaps,
    patterns::{differenced, has_season, kpss_rejects, slope},
};
use lookback_series::summary::{extremes, mean, standard_deviation};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Course {
    Rises,
    Falls,
    Wanders,
    Steady,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Traits {
    pub course: Course,
    pub is_seasonal: bool,
    /// The spread of the last third's changes over that of the first third's, if both have one.
    pub widening: Option<f64>,
    pub wants_logs: bool,
}

impl Traits {
    pub(super) fn new(values: &[f64], season: usize, acf: &[f64]) -> Self {
        let mut filled = values.to_vec();
        gaps::fill(&mut filled, season);
        let changes = differenced(&filled, 1);
        let spread = standard_deviation(&filled);
        let third = changes.len() / 3;
        let swing = |changes: &[f64]| {
            let moves = changes.iter().filter(|&&change| change != 0.0).count();
            Some(standard_deviation(changes))
                .filter(|&swing| third >= 10 && 2 * moves > third && swing > 1e-6 * spread)
        };
        let widening = swing(&changes[changes.len() - third..])
            .zip(swing(&changes[..third]))
            .map(|(last, first)| last / first);
        let levels: Vec<f64> = filled
            .chunks(filled.len().div_ceil(3))
            .map(|part| mean(part.iter().copied()))
            .collect();
        let rise = slope(&filled) * changes.len() as f64 / spread;
        let has_unit_root = kpss_rejects(&filled);
        let is_steep = |sign: f64| {
            sign * rise > 1.5
                || (has_unit_root
                    && sign * rise > 0.5
                    && levels.is_sorted_by_key(|level| sign * level))
        };
        let course = match (is_steep(1.0), is_steep(-1.0), has_unit_root) {
            (true, ..) => Course::Rises,
            (_, true, _) => Course::Falls,
            (.., true) => Course::Wanders,
            _ => Course::Steady,
        };
        Self {
            course,
            // Seasonal differencing leaves a negative echo, which is no season.
            is_seasonal: has_season(&filled, season)
                && acf.get(season - 1).is_none_or(|&seasonal_acf| seasonal_acf > 0.0),
            widening,
            wants_logs: course == Course::Rises
                && widening > Some(Self::GROWING)
                && extremes(&filled).0 > 0.0,
        }
    }

    /// Swings that grow by more than this are seen to grow. A guard.
    pub(crate) const GROWING: f64 = 1.6;
}
