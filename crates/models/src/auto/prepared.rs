//! A window made ready for the members: on logarithms if it can be, without its inputs' effects
//! and glaring outliers, and seasonally adjusted.

use lookback_series::{Window, summary::median};

use super::{cleaning::clean, inputs::Inputs, season::Season};
use crate::inverse::Inverse;

const CLEANING_ROUNDS: usize = 3;

#[derive(Default)]
pub(super) struct Prepared {
    pub inverse: Inverse,
    pub is_log: bool,
    pub has_outliers: bool,
    /// The season's length; 1 without a whole cycle.
    pub cycle: usize,
    pub inputs: Inputs,
    pub season: Season,
    /// On the working scale: with the season, and without it.
    pub values: Vec<f64>,
    pub adjusted: Vec<f64>,
    scratch: Vec<f64>,
}

impl Prepared {
    /// From a window without gaps.
    pub(super) fn load(&mut self, window: Window, may_take_logs: bool) {
        let values = window.values();
        self.inverse = Inverse::suited_to(values, may_take_logs);
        self.is_log = self.inverse.is_log();
        self.values.clear();
        self.values.extend(values.iter().map(|&value| self.inverse.forward(value)));
        self.inputs.estimate(window.with_values(&self.values));
        self.values
            .iter_mut()
            .zip(&self.inputs.effects)
            .for_each(|(value, effect)| *value -= effect);

        // Within a day, the week is the fuller season.
        let week = window
            .calendar
            .week()
            .filter(|&week| window.season == window.calendar.season() && values.len() >= 2 * week);
        self.cycle = week.unwrap_or(if values.len() >= window.season { window.season } else { 1 });
        self.adjust();
        self.has_outliers = false;
        // An outlier leaks into the season that it is measured against, so it comes out in rounds.
        for _ in 0..CLEANING_ROUNDS {
            if !clean(&mut self.values, &mut self.adjusted, &mut self.scratch) {
                break;
            }
            self.has_outliers = true;
            self.adjust();
        }
    }

    fn adjust(&mut self) {
        self.season.estimate(&self.values, self.cycle);
        self.adjusted.clear();
        self.adjusted.extend(
            self.values
                .iter()
                .zip(self.season.steady.iter().cycle())
                .map(|(value, effect)| value - effect),
        );
    }

    /// From the working scale to the values' own, apart from the logarithms' offset.
    pub(super) fn unlog(&self, point: f64) -> f64 {
        if self.is_log { libm::exp(point) } else { point }
    }

    /// Values from points on the working scale without season, inputs or the level shifts that
    /// were taken out of the `original` values.
    pub(super) fn restore(&self, points: Vec<f64>, original: &[f64]) -> Vec<f64> {
        let removed = |time: usize| {
            self.inverse.forward(original[time]) - self.values[time] - self.inputs.effects[time]
        };
        let value = |(time, point): (usize, f64)| {
            // The middle of three passes over a pulse, which no model could have predicted.
            let shift = median(
                &mut [time.saturating_sub(1), time, (time + 1).min(original.len() - 1)]
                    .map(removed),
            );
            self.inverse.at(point
                + shift
                + self.season.steady[time % self.cycle]
                + self.inputs.effects[time])
        };
        points.into_iter().enumerate().map(value).collect()
    }
}
