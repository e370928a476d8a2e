//! The columns that models regress on: deterministic terms, exogenous inputs and events.

mod events;

use std::f64::consts::TAU;

pub(crate) use events::{event_column, holiday_column};
use lookback_series::{
    Future, InputRole, Interval, Period, Window, WindowInput, summary::extremes,
};
use serde::{Deserialize, Serialize};

use crate::{Regressor, Traits, numeric::least_squares::Columns};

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
    pub(crate) const INPUTS: Self =
        Self { constant: false, trend: false, dummies: false, inputs: true };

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

/// Regressors over a window and its horizon.
#[derive(Clone, Debug, Default)]
pub(crate) struct DesignMatrix {
    pub columns: Columns,
    /// The inputs come last.
    pub regressors: Vec<Regressor>,
    start: Period,
    season: usize,
    /// Of the window.
    length: usize,
    /// The power of time that the model's differences turn into a constant.
    trend_power: usize,
}

impl DesignMatrix {
    /// Only the inputs.
    pub(crate) fn of_inputs(window: &Window) -> Self {
        let mut design = Self::default();
        design.build(Terms::INPUTS, window, 0);
        design
    }

    /// `differences` is how often the model differences its values.
    pub(crate) fn build(&mut self, terms: Terms, window: &Window, differences: usize) {
        self.start = window.start;
        self.season = window.season;
        self.length = window.values().len();
        self.trend_power = differences.max(1);
        self.columns.clear();
        self.regressors.clear();
        let rows = self.length + window.horizon;
        if terms.constant {
            self.push(Regressor::Constant, rows, std::iter::empty());
        }
        if terms.trend {
            let trend = if differences == 0 { Regressor::Trend } else { Regressor::Drift };
            self.push(trend, rows, std::iter::empty());
        }
        if terms.dummies {
            let is_month = window.season == 12 && window.calendar.interval == Interval::MONTH;
            let dummy = if is_month { Regressor::Month } else { Regressor::Season };
            for phase in 0..window.season - 1 {
                self.push(dummy(phase), rows, std::iter::empty());
            }
        }
        if terms.inputs {
            for input in window.inputs() {
                self.push(regressor_of(input), rows, input.values.iter().copied());
            }
        }
    }

    /// The same regressors over the window and another future.
    pub(crate) fn with_future(&self, future: &Future) -> Self {
        let mut design = Self { columns: Columns::default(), regressors: Vec::new(), ..*self };
        for (index, regressor) in self.regressors.iter().enumerate() {
            let past = &self.columns.column(index)[..self.length];
            // Inputs of one name are told apart by their order.
            let namesakes = self.regressors[..index].iter().filter(|other| *other == regressor);
            let mut given = future.inputs().filter(|&input| regressor_of(input) == *regressor);
            let ahead = given.nth(namesakes.count()).map_or(&[][..], |input| input.values);
            let values = past.iter().chain(ahead).copied();
            design.push(regressor.clone(), self.length + future.horizon(), values);
        }
        design
    }

    /// Only an input has use for `given` values.
    fn push(
        &mut self,
        regressor: Regressor,
        rows: usize,
        given: impl Iterator<Item = f64> + Clone,
    ) {
        match regressor {
            Regressor::Constant => self.columns.push(std::iter::repeat_n(1.0, rows)),
            Regressor::Trend | Regressor::Drift => {
                let power = |time| std::iter::repeat_n(time as f64, self.trend_power).product();
                self.columns.push((1..rows + 1).map(power));
            }
            Regressor::Month(phase) | Regressor::Season(phase) => {
                let is_own = |time: usize| (self.start + time).phase(self.season) == phase;
                self.columns.push((0..rows).map(|time| f64::from(is_own(time))));
            }
            Regressor::Input(_) | Regressor::Event(_) => {
                let first = given.clone().find(|value| !value.is_nan()).unwrap_or(0.0);
                self.columns.push(carried_forward(given, first, rows));
            }
        }
        self.regressors.push(regressor);
    }

    pub(crate) fn traits(&self) -> Traits {
        traits_of(&self.regressors)
    }
}

fn regressor_of(input: WindowInput) -> Regressor {
    match input.role {
        InputRole::Event => Regressor::Event(input.name.clone()),
        InputRole::Given | InputRole::Forecast { .. } | InputRole::Baseline => {
            Regressor::Input(input.name.clone())
        }
    }
}

pub(crate) fn traits_of<'a>(regressors: impl IntoIterator<Item = &'a Regressor>) -> Traits {
    let mut traits = Traits::default();
    for regressor in regressors {
        match regressor {
            Regressor::Constant => {}
            Regressor::Trend | Regressor::Drift => traits.trend = true,
            Regressor::Month(_) | Regressor::Season(_) => traits.seasonal = true,
            Regressor::Input(_) => traits.inputs = true,
            Regressor::Event(_) => traits.events = true,
        }
    }
    traits
}

/// Exactly `count` values. One that is missing, or past the end, repeats the one `before` it.
pub(crate) fn carried_forward(
    mut values: impl Iterator<Item = f64>,
    mut before: f64,
    count: usize,
) -> impl Iterator<Item = f64> {
    (0..count).map(move |_| {
        before = values.next().filter(|value| !value.is_nan()).unwrap_or(before);
        before
    })
}

/// Far outside what was `seen`, nothing is known of an input's effect, so it is held there.
pub(crate) fn within_reach(seen: &[f64]) -> impl Fn(f64) -> f64 + use<> {
    let (low, high) = extremes(seen);
    move |value| value.clamp(low - (high - low), high + (high - low))
}

/// The sines and the cosines of each harmonic in turn, at these `turns` of a cycle.
pub(crate) fn fourier_columns(
    turns: impl Iterator<Item = f64>,
    harmonics: usize,
) -> Vec<[Vec<f64>; 2]> {
    if harmonics == 0 {
        return Vec::new();
    }
    let (sines, cosines) = turns.map(|turn| libm::sincos(TAU * turn.fract())).unzip();
    let mut columns: Vec<[Vec<f64>; 2]> = vec![[sines, cosines]];
    while columns.len() < harmonics {
        // Adding the first angle to the last is quicker than another sine.
        let [first_sin, first_cos] = &columns[0];
        let [sin, cos] = &columns[columns.len() - 1];
        let times = 0..sin.len();
        let sines = times.clone().map(|t| sin[t] * first_cos[t] + cos[t] * first_sin[t]).collect();
        let cosines = times.map(|t| cos[t] * first_cos[t] - sin[t] * first_sin[t]).collect();
        columns.push([sines, cosines]);
    }
    columns
}
