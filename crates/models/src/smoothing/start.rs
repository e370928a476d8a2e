//! The state that a backcast starts from: a regression on time and seasonal dummies.

use lookback_series::summary::{mean, present};

use super::{Esm, State};

/// A multiplicative factor is kept above this, so that it can be divided by.
const SMALLEST_FACTOR: f64 = 0.01;

/// Fills `end` for `values`, whose last one is present.
///
/// With a dummy for each season the regression has a closed form: the slope comes from the
/// deviations within seasons, and each effect from its season's means.
pub(super) fn regress(esm: Esm, values: &[f64], season: usize, end: &mut State<f64>) {
    let last = values.len() - 1;
    end.season.clear();
    (end.level, end.trend) = (values[last], 0.0);
    if esm == Esm::Simple {
        return end.season.push(0.0);
    }
    let sums = |slot: usize| {
        let mut sums = Sums::default();
        for t in (slot..=last).step_by(season).filter(|&t| !values[t].is_nan()) {
            sums.add(t as f64 - last as f64 / 2.0, values[t]);
        }
        sums
    };
    if esm.has_trend() {
        let within = (0..season).map(|slot| sums(slot).spread());
        let (covariation, variation) =
            within.fold((0.0, 0.0), |sum, part| (sum.0 + part.0, sum.1 + part.1));
        end.trend = if variation > 1e-9 { -covariation / variation } else { 0.0 };
    }
    if !esm.has_season() {
        return end.season.push(0.0);
    }
    let slope = -end.trend;
    end.season
        .extend((0..season).map(sums).map(|sums| (sums.value - slope * sums.time) / sums.count));
    let centre = mean(present(&end.season));
    for level in &mut end.season {
        let effect = if level.is_nan() { 0.0 } else { *level - centre };
        *level = if esm.is_multiplicative() {
            (1.0 + effect / centre).max(SMALLEST_FACTOR)
        } else {
            effect
        };
    }
}

#[derive(Default)]
struct Sums {
    count: f64,
    time: f64,
    value: f64,
    time_time: f64,
    time_value: f64,
}

impl Sums {
    fn add(&mut self, time: f64, value: f64) {
        self.count += 1.0;
        self.time += time;
        self.value += value;
        self.time_time += time * time;
        self.time_value += time * value;
    }

    /// The products of deviations from the means: of time with value, and of time with itself.
    fn spread(&self) -> (f64, f64) {
        let mean_time = self.time / self.count.max(1.0);
        (self.time_value - mean_time * self.value, self.time_time - mean_time * self.time)
    }
}
