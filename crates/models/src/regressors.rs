//! The one builder of regressors, for every model that takes them.

use lookback_series::{Interval, Window};
use serde::{Deserialize, Serialize};

use crate::{Traits, numeric::least_squares::Columns};

const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/// Which regressors a model has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub constant: bool,
    /// Time, from 1. In a differenced model this is the drift.
    pub trend: bool,
    /// One for each season but the last.
    pub dummies: bool,
    pub inputs: bool,
}

impl Terms {
    pub(crate) fn count(self, window: &Window) -> usize {
        let each = [
            (self.constant, 1),
            (self.trend, 1),
            (self.dummies, window.season - 1),
            (self.inputs, window.input_count()),
        ];
        each.into_iter().filter(|&(is_in, _)| is_in).map(|(_, count)| count).sum()
    }

    /// Gives up terms, the costliest first, until at most `room` are left. The constant stays.
    pub(crate) fn within(mut self, room: usize, window: &Window) -> Self {
        self.dummies &= covers_every_season(window) && self.count(window) <= room;
        self.inputs &= window.input_count() == 0 || self.count(window) <= room;
        self.trend &= self.count(window) <= room;
        self
    }
}

/// Whether there is a season, and each of its periods has a value.
pub(crate) fn covers_every_season(window: &Window) -> bool {
    let is_seen = |slot: usize| {
        window.values().iter().skip(slot).step_by(window.season).any(|value| !value.is_nan())
    };
    window.season > 1 && (0..window.season).all(is_seen)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Regressor {
    Constant,
    Trend,
    Drift,
    Month(usize),
    Season(usize),
    Input(usize),
}

impl Regressor {
    /// An input's name is not known here, so it is given by its number; see `Parameter::input`.
    pub(crate) fn name(self) -> String {
        match self {
            Self::Constant => "intercept".into(),
            Self::Trend => "trend".into(),
            Self::Drift => "drift".into(),
            Self::Month(month) => MONTHS[month].into(),
            Self::Season(slot) => format!("season {}", slot + 1),
            Self::Input(index) => format!("input {}", index + 1),
        }
    }
}

/// Regressors over a window and its horizon.
#[derive(Clone, Debug, Default)]
pub(crate) struct Regressors {
    pub columns: Columns,
    pub kinds: Vec<Regressor>,
}

impl Regressors {
    /// `differences` is how often the model differences its values.
    pub(crate) fn build(&mut self, terms: Terms, window: &Window, differences: usize) {
        let times = 0..window.values().len() + window.horizon;
        self.columns.clear();
        self.kinds.clear();
        let mut add = |kind, column: &mut dyn Iterator<Item = f64>| {
            self.kinds.push(kind);
            self.columns.push(column);
        };
        if terms.constant {
            add(Regressor::Constant, &mut times.clone().map(|_| 1.0));
        }
        if terms.trend {
            // The power of time that differencing turns into a constant.
            let kind = if differences == 0 { Regressor::Trend } else { Regressor::Drift };
            add(
                kind,
                &mut times
                    .clone()
                    .map(|t| std::iter::repeat_n((t + 1) as f64, differences.max(1)).product()),
            );
        }
        for slot in 0..if terms.dummies { window.season - 1 } else { 0 } {
            let is_month = window.season == 12 && window.calendar.interval == Interval::MONTH;
            let is_own = |t: usize| (window.start + t).phase(window.season) == slot;
            add(
                if is_month { Regressor::Month(slot) } else { Regressor::Season(slot) },
                &mut times.clone().map(|t| f64::from(is_own(t))),
            );
        }
        for (index, input) in window.inputs().enumerate().filter(|_| terms.inputs) {
            // A missing input keeps the value before it.
            let input = input.values;
            let mut last = input.iter().copied().find(|value| !value.is_nan()).unwrap_or(0.0);
            let carried = |t: usize| {
                last = input.get(t).copied().filter(|value| !value.is_nan()).unwrap_or(last);
                last
            };
            add(Regressor::Input(index), &mut times.clone().map(carried));
        }
    }

    pub(crate) fn traits(&self) -> Traits {
        let has = |test: fn(&Regressor) -> bool| self.kinds.iter().any(test);
        Traits {
            trend: has(|kind| matches!(kind, Regressor::Trend | Regressor::Drift)),
            seasonal: has(|kind| matches!(kind, Regressor::Month(_) | Regressor::Season(_))),
            inputs: has(|kind| matches!(kind, Regressor::Input(_))),
            ..Traits::default()
        }
    }
}

/// Far outside what was `seen`, nothing is known of an input's effect, so it is held there.
pub(crate) fn within_reach(seen: &[f64]) -> impl Fn(f64) -> f64 + use<> {
    let (low, high) = lookback_series::summary::extremes(seen);
    move |value| value.clamp(low - (high - low), high + (high - low))
}
