//! The smoothing equations, written once for all eight models, in error-correction form.
//!
//! They run on `f64` for a result, and on SIMD lanes of `f32` to try several weights at once.

use std::ops::{Add, Div, Mul, Neg, Sub};

use wide::{f32x4, f32x16};

use super::Esm;

/// One number, or several that are smoothed side by side.
pub trait Lanes:
    Copy
    + Default
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    /// A value of the series, in the precision of a lane.
    type Value: Copy + PartialOrd + Into<Self>;

    fn of(value: f64) -> Self;
}

impl Lanes for f64 {
    type Value = f64;

    #[inline(always)]
    fn of(value: f64) -> Self {
        value
    }
}

impl Lanes for f32x4 {
    type Value = f32;

    #[inline(always)]
    fn of(value: f64) -> Self {
        Self::splat(value as f32)
    }
}

impl Lanes for f32x16 {
    type Value = f32;

    #[inline(always)]
    fn of(value: f64) -> Self {
        Self::splat(value as f32)
    }
}

/// The share of an error that each part of the state takes up.
#[derive(Clone, Copy, Debug)]
pub struct Gains<V> {
    level: V,
    trend: V,
    season: V,
    damping: V,
}

impl<V: Lanes> Gains<V> {
    /// From weights in the order of [`Esm::weights`].
    #[inline(always)]
    pub fn new(esm: Esm, [first, second, third]: [V; 3]) -> Self {
        let (zero, one) = (V::of(0.0), V::of(1.0));
        let (level, trend, season, damping) = match esm {
            Esm::Simple => (first, zero, zero, one),
            // Brown's double smoothing is Holt's with tied weights.
            Esm::Double => (first * (V::of(2.0) - first), first * first, zero, one),
            Esm::Linear => (first, first * second, zero, one),
            Esm::DampTrend => (first, first * second, zero, third),
            Esm::Seasonal | Esm::MultSeasonal => (first, zero, second * (one - first), one),
            Esm::AddWinters | Esm::Winters => (first, first * second, third * (one - first), one),
        };
        Self { level, trend, season, damping }
    }
}

impl Gains<f64> {
    /// How much of a shock remains after each of 0, 1, 2... periods, apart from the first.
    pub fn shock_weights(&self, season: usize, horizon: usize) -> Vec<f64> {
        let mut reach = 0.0;
        let weight = |j: usize| {
            let weight = self.level
                + self.trend * reach
                + if j.is_multiple_of(season) { self.season } else { 0.0 };
            reach = self.damping * (1.0 + reach);
            weight
        };
        (0..horizon).map(weight).collect()
    }
}

/// Level, trend and seasonal factors. The factor of position `t` is `season[t % season.len()]`.
#[derive(Clone, Debug, Default)]
pub struct State<V> {
    pub level: V,
    pub trend: V,
    pub season: Vec<V>,
}

impl<V: Lanes> State<V> {
    /// Smooths `values` from the first to the last, and reports each prediction and its error.
    /// A missing value has no error, so forecasts are the predictions of missing values.
    #[inline(always)]
    pub fn smooth(
        &mut self,
        esm: Esm,
        gains: &Gains<V>,
        position: usize,
        values: &[V::Value],
        report: impl FnMut(V, V),
    ) {
        let length = self.season.len();
        let next = |slot: usize| if slot + 1 == length { 0 } else { slot + 1 };
        self.run(esm, gains, values.iter().copied(), position % length, next, report);
    }

    /// Becomes the state before the first value, by smoothing backwards from `end`, the state
    /// after the last one with its trend reversed.
    #[inline(always)]
    pub fn backcast(&mut self, esm: Esm, gains: &Gains<V>, end: &State<f64>, values: &[V::Value]) {
        (self.level, self.trend) = (V::of(end.level), V::of(end.trend));
        self.season.clear();
        self.season.extend(end.season.iter().map(|&factor| V::of(factor)));
        let length = self.season.len();
        let previous = |slot: usize| if slot == 0 { length - 1 } else { slot - 1 };
        self.run(
            esm,
            gains,
            values.iter().copied().rev(),
            (values.len() - 1) % length,
            previous,
            |_, _| {},
        );
        let step = gains.damping * self.trend;
        (self.level, self.trend) = (self.level + step, -step);
    }

    #[inline(always)]
    fn run(
        &mut self,
        esm: Esm,
        gains: &Gains<V>,
        values: impl Iterator<Item = V::Value>,
        mut slot: usize,
        advance: impl Fn(usize) -> usize,
        mut report: impl FnMut(V, V),
    ) {
        let (mut level, mut trend, season) = (self.level, self.trend, self.season.as_mut_slice());
        for value in values {
            if esm == Esm::DampTrend {
                trend = gains.damping * trend;
            }
            if esm.has_trend() {
                level = level + trend;
            }
            let factor = if esm.has_season() { season[slot] } else { V::of(0.0) };
            let (prediction, error) = match (esm.has_season(), esm.is_multiplicative()) {
                (false, _) => (level, value.into() - level),
                (true, false) => (level + factor, value.into() - factor - level),
                (true, true) => (level * factor, value.into() - level * factor),
            };
            // Only NaN has no order.
            if value.partial_cmp(&value).is_none() {
                report(prediction, V::of(0.0));
            } else {
                report(prediction, error);
                let adjusted =
                    if esm.is_multiplicative() { value.into() / factor - level } else { error };
                level = level + gains.level * adjusted;
                if esm.has_trend() {
                    trend = trend + gains.trend * adjusted;
                }
                if esm.has_season() {
                    season[slot] = factor
                        + gains.season
                            * if esm.is_multiplicative() { error / level } else { error };
                }
            }
            if esm.has_season() {
                slot = advance(slot);
            }
        }
        (self.level, self.trend) = (level, trend);
    }
}

impl State<f64> {
    /// Reports the forecasts of the periods from `position` on, and stays as it is.
    #[inline(always)]
    pub(super) fn project(
        &mut self,
        esm: Esm,
        gains: &Gains<f64>,
        position: usize,
        horizon: usize,
        mut report: impl FnMut(f64),
    ) {
        let origin = (self.level, self.trend);
        let length = self.season.len();
        let next = |slot: usize| if slot + 1 == length { 0 } else { slot + 1 };
        let missing = std::iter::repeat_n(f64::NAN, horizon);
        self.run(esm, gains, missing, position % length, next, |prediction, _| report(prediction));
        (self.level, self.trend) = origin;
    }
}
