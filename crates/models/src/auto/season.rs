//! Seasonal effects, shrunk as far as their noise calls for.
//!
//! Each harmonic keeps the share of its power that stands above the noise (a Wiener filter). So a
//! noisy season of 52 comes out smooth, a sharp December stays sharp, and no test has to say yes or no.

use std::f64::consts::TAU;

use lookback_series::summary::{mean, median};

use crate::numeric::{least_squares::dot, patterns::moving_average};

/// In the recent effects, each cycle counts this much of the one after it.
const RECENT_DISCOUNT: f64 = 0.65;

/// How many degrees of freedom the fast harmonics are worth as a measure of noise.
const PRIOR_DF: f64 = 2.0;

#[derive(Default)]
pub(super) struct Season {
    /// From the first value's season on: over all cycles alike, and favouring the recent ones.
    pub steady: Vec<f64>,
    pub recent: Vec<f64>,
    /// The share of the detrended variance that the steady effects explain.
    pub strength: f64,
    /// The cosine and sine of each multiple of one period's angle.
    circle: Vec<(f64, f64)>,
    detrended: Vec<f64>,
    harmonics: Vec<(f64, f64)>,
}

impl Season {
    /// Needs a whole cycle; a `season` of 1 gives no effect.
    pub(super) fn estimate(&mut self, values: &[f64], season: usize) {
        if season == 1 {
            (self.steady, self.recent, self.strength) = (vec![0.0], vec![0.0], 0.0);
            return;
        }
        if self.circle.len() != season {
            self.circle = (0..season)
                .map(|step| libm::sincos(TAU * step as f64 / season as f64))
                .map(|(sin, cos)| (cos, sin))
                .collect();
        }
        self.detrend(values, season);
        let (mut steady, mut recent) =
            (std::mem::take(&mut self.steady), std::mem::take(&mut self.recent));
        let cycles = self.average(1.0, &mut steady);
        let recent_cycles = self.average(RECENT_DISCOUNT, &mut recent);
        let sse: f64 = self
            .detrended
            .iter()
            .zip(steady.iter().cycle())
            .map(|(value, effect)| (value - effect).powi(2))
            .sum();
        let residual_df = (values.len() - season).saturating_sub(values.len() / season) as f64;

        self.analyse(&steady);
        let mut fast: Vec<f64> = self.harmonics[self.harmonics.len() / 3..]
            .iter()
            .map(|(cos, sin)| cos * cos + sin * sin)
            .collect();
        let prior = 1.44 * median(&mut fast) * cycles;
        let prior_freedom = PRIOR_DF / (1.0 + residual_df);
        let noise = (sse + prior_freedom * prior) / (residual_df + prior_freedom);
        self.shrink(noise / cycles, &mut steady);
        self.analyse(&recent);
        self.shrink(noise / recent_cycles, &mut recent);
        let signal = dot(&steady, &steady) / season as f64;
        self.strength = if signal > 0.0 { signal / (signal + noise) } else { 0.0 };
        (self.steady, self.recent) = (steady, recent);
    }

    /// Takes off the moving average, carried on to both ends along the nearest year-on-year change.
    fn detrend(&mut self, values: &[f64], season: usize) {
        let (half, overlap) = (season / 2, (values.len() - season).min(season));
        let slope = |from: usize| {
            let change: f64 =
                (from..from + overlap).map(|at| values[at + season] - values[at]).sum();
            change / (season * (overlap + 1)) as f64
        };
        let trend = &mut self.detrended;
        trend.clear();
        trend.resize(half, 0.0);
        trend.extend(moving_average(values, season));
        if trend.len() == half {
            trend.push(mean(values.iter().copied()));
        }
        let (first, last, known) = (trend[half], trend[trend.len() - 1], trend.len());
        let (first_slope, last_slope) = (slope(0), slope(values.len() - season - overlap));
        (0..half).for_each(|at| trend[at] = first - first_slope * (half - at) as f64);
        trend.extend((1..=values.len() - known).map(|ahead| last + last_slope * ahead as f64));
        trend.iter_mut().zip(values).for_each(|(trend, value)| *trend = value - *trend);
    }

    /// Each season's discounted mean. Returns how many cycles such a mean is worth.
    fn average(&self, discount: f64, effects: &mut Vec<f64>) -> f64 {
        let season = self.circle.len();
        let mut worth = 0.0;
        effects.clear();
        effects.extend((0..season).map(|slot| {
            let own = self.detrended[slot..].iter().step_by(season);
            let (sum, weight, squares) =
                own.fold((0.0, 0.0, 0.0), |(sum, weight, squares), value| {
                    (
                        discount * sum + value,
                        discount * weight + 1.0,
                        discount * discount * squares + 1.0,
                    )
                });
            worth += weight * weight / squares;
            sum / weight
        }));
        worth / season as f64
    }

    /// The points of the circle that a harmonic passes in one cycle.
    fn wave(&self, harmonic: usize) -> impl Iterator<Item = (f64, f64)> {
        let season = self.circle.len();
        let steps = std::iter::successors(Some(0), move |step| {
            Some(if step + harmonic >= season { step + harmonic - season } else { step + harmonic })
        });
        steps.map(|step| self.circle[step])
    }

    /// The harmonics, scaled so that white noise gives each the power of its variance.
    fn analyse(&mut self, effects: &[f64]) {
        let (mut harmonics, scale) =
            (std::mem::take(&mut self.harmonics), (effects.len() as f64).sqrt().recip());
        harmonics.clear();
        harmonics.extend((1..=effects.len() / 2).map(|harmonic| {
            let sums = effects
                .iter()
                .zip(self.wave(harmonic))
                .fold((0.0, 0.0), |sums, (effect, (cos, sin))| {
                    (sums.0 + effect * cos, sums.1 + effect * sin)
                });
            (sums.0 * scale, sums.1 * scale)
        }));
        self.harmonics = harmonics;
    }

    fn shrink(&self, noise: f64, effects: &mut [f64]) {
        let season = effects.len();
        let power = |&(cos, sin): &(f64, f64)| cos * cos + sin * sin;
        effects.fill(0.0);
        for (index, own) in self.harmonics.iter().enumerate() {
            // One harmonic's power is too noisy to judge it by, so its neighbours have a say.
            let near =
                &self.harmonics[index.saturating_sub(3)..self.harmonics.len().min(index + 4)];
            let expected = power(own).midpoint(mean(near.iter().map(power)));
            let kept = if expected > noise { 1.0 - noise / expected } else { continue };
            let scale =
                kept * if 2 * (index + 1) == season { 1.0 } else { 2.0 } / (season as f64).sqrt();
            effects
                .iter_mut()
                .zip(self.wave(index + 1))
                .for_each(|(effect, (cos, sin))| *effect += scale * (own.0 * cos + own.1 * sin));
        }
    }
}
