//! The components of an unobserved-components model, and their state-space form (Harvey, 1989).

use std::{f64::consts::TAU, ops::Range};

use lookback_series::{Window, keywords};
use serde::{Deserialize, Serialize};

use crate::{Terms, design::covers_every_season, statespace::System};

/// A longer season is modelled by its first harmonics, since time grows with the square of the states.
const LONGEST_FULL_SEASON: usize = 60;
const LONG_SEASON_HARMONICS: u8 = 12;

keywords! {
    pub enum ComponentKind {
        Irregular = "irregular",
        Level = "level",
        Slope = "slope",
        Season = "season",
    }
}

impl ComponentKind {
    pub const ALL: [Self; 4] = [Self::Irregular, Self::Level, Self::Slope, Self::Season];
}

pub(super) const IRREGULAR: usize = ComponentKind::Irregular as usize;
pub(super) const LEVEL: usize = ComponentKind::Level as usize;
pub(crate) const SLOPE: usize = ComponentKind::Slope as usize;
pub(crate) const SEASON: usize = ComponentKind::Season as usize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Variance {
    /// The component is not in the model.
    Absent,
    Free,
    Fixed(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct UcmSpec {
    /// In the order of [`ComponentKind::ALL`].
    pub variances: [Variance; 4],
    /// The season is trigonometric, with at most this many harmonics; `None` for dummies.
    pub harmonics: Option<u8>,
    pub terms: Terms,
}

impl UcmSpec {
    /// The basic structural model, with the file's inputs.
    pub const BASIC: Self = Self {
        variances: [Variance::Free; 4],
        harmonics: None,
        terms: Terms { constant: false, trend: false, dummies: false, inputs: true },
    };

    pub fn has(self, component: usize) -> bool {
        self.variances[component] != Variance::Absent
    }

    /// Each component's states.
    pub(super) fn states(self, season: usize) -> [Range<usize>; 4] {
        let seasonal =
            self.harmonics.map_or(season - 1, |most| (season - 1).min(2 * usize::from(most)));
        let sizes = [0, 1, 1, seasonal];
        let mut end = 0;
        std::array::from_fn(|component| {
            let start = end;
            end += if self.has(component) { sizes[component] } else { 0 };
            start..end
        })
    }

    /// What is left of the model when each state needs a value, with two to spare.
    pub(super) fn stepped_down(mut self, window: &Window) -> Self {
        if window.season > LONGEST_FULL_SEASON
            && self.harmonics.is_none_or(|most| most == u8::MAX)
            && self.has(SEASON)
        {
            self.harmonics = Some(LONG_SEASON_HARMONICS);
        }
        let (present, size) =
            (window.present(), |spec: Self| spec.states(window.season)[SEASON].end);
        let is_covered = covers_every_season(window)
            || (self.harmonics.is_some() && (2..=window.values().len()).contains(&window.season));
        if !is_covered || present < size(self) + 2 {
            (self.variances[SEASON], self.harmonics) = (Variance::Absent, None);
        }
        if present < size(self) + 2 {
            self.variances[SLOPE] = Variance::Absent;
        }
        self.terms = self.terms.within(present.saturating_sub(size(self) + 2), window);
        self
    }

    pub(super) fn represent(self, season: usize, variances: [f64; 4], system: &mut System) {
        let states = self.states(season);
        system.clear();
        (system.size, system.noise) = (states[SEASON].end, variances[IRREGULAR]);
        system.loading.push((0, 1.0));
        system.transition.push((0, 0, 1.0));
        system.disturbance.push((0, 0, variances[LEVEL]));
        if self.has(SLOPE) {
            system.transition.extend([(0, 1, 1.0), (1, 1, 1.0)]);
            system.disturbance.push((1, 1, variances[SLOPE]));
        }
        let (first, end) = (states[SEASON].start, states[SEASON].end);
        if self.harmonics.is_none() && first < end {
            system.loading.push((first, 1.0));
            system.disturbance.push((first, first, variances[SEASON]));
            system.transition.extend((first..end).map(|state| (first, state, -1.0)));
            system.transition.extend((first + 1..end).map(|state| (state, state - 1, 1.0)));
            return;
        }
        for (state, harmonic) in (first..end).step_by(2).zip(1_u32..) {
            let (sin, cos) = libm::sincos(TAU * f64::from(harmonic) / season as f64);
            system.loading.push((state, 1.0));
            system.transition.push((state, state, cos));
            // The fastest harmonic of an even season only changes sign, and has one state.
            if state + 1 < end {
                system.transition.extend([
                    (state, state + 1, sin),
                    (state + 1, state, -sin),
                    (state + 1, state + 1, cos),
                ]);
            }
        }
        system.disturbance.extend((first..end).map(|state| (state, state, variances[SEASON])));
    }
}
