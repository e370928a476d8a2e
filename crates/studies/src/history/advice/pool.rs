//! Each length against all history, pooled over series, with a band from a block bootstrap.

use lookback_series::summary::quantile;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use crate::history::Scored;

const RESAMPLES: usize = 300;

/// More series than this are merged into this many groups first, which bounds the time.
const MOST_GROUPS: usize = 100;

/// Differences in log error below this count for nothing.
pub(super) const NEGLIGIBLE: f64 = 0.01;

/// How much more error is "nearly as good", in logarithms: 5%.
const NEARLY: f64 = 0.0488;

/// One test must not decide for all.
const LARGEST_SCALED_DIFFERENCE: f64 = 3.0;

/// The error with one length over that with all history: the geometric mean, and its 95% band.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ratio {
    pub history: usize,
    pub ratio: f64,
    pub lower: f64,
    pub upper: f64,
    /// Whether it cannot be told from the best.
    pub ties: bool,
}

/// Errors are floored first, so that a perfect forecast is a tie and not an infinity.
pub(super) fn log_ratio(error: f64, whole: f64, naive: f64, error_scale: Option<f64>) -> f64 {
    if let Some(error_scale) = error_scale {
        return ((error - whole) / error_scale)
            .clamp(-LARGEST_SCALED_DIFFERENCE, LARGEST_SCALED_DIFFERENCE);
    }
    let floor = (0.02 * naive).max(1e-3 * error.max(whole)).max(1e-9);
    libm::log(error.max(floor) / whole.max(floor))
}

impl Scored<'_> {
    /// Of the length in a column, against all history.
    pub(super) fn log_ratio(&self, column: usize) -> f64 {
        log_ratio(self.errors[column], self.whole, self.naive, self.error_scale)
    }
}

/// The tests of one group of series in one block of overlapping shifts.
#[derive(Clone)]
struct Tally {
    count: f64,
    sums: Vec<f64>,
}

pub(super) struct Pooled {
    pub ratios: Vec<Ratio>,
    /// How many tests that do not overlap it rests on.
    pub independent: usize,
}

impl Pooled {
    /// From the tests of each series. Series are resampled, and so are blocks of `span` shifts, the
    /// same blocks for all series: they overlap in time, and share their surprises.
    pub(super) fn new(series: &[Vec<Scored>], lengths: &[usize], span: usize) -> Self {
        let shifts = || series.iter().flatten().map(|test| test.shift);
        let first = shifts().min().unwrap_or(0);
        let block = |shift: usize| (shift - first + span / 2) / span;
        let groups = series.len().clamp(1, MOST_GROUPS);
        let blocks = shifts().map(block).max().unwrap_or(0) + 1;
        let mut tallies =
            vec![Tally { count: 0.0, sums: vec![0.0; lengths.len()] }; groups * blocks];
        let mut independent = 0;
        for (index, tests) in series.iter().enumerate() {
            for test in tests {
                let tally = &mut tallies[index % groups * blocks + block(test.shift)];
                tally.count += 1.0;
                tally
                    .sums
                    .iter_mut()
                    .enumerate()
                    .for_each(|(column, sum)| *sum += test.log_ratio(column));
            }
            independent += tests.chunk_by(|a, b| block(a.shift) == block(b.shift)).count();
        }

        let curve = |of_group: &[f64], of_block: &[f64]| {
            let mut sums = vec![0.0; lengths.len()];
            let mut count = 0.0;
            for (at, tally) in tallies.iter().enumerate() {
                let weight = of_group[at / blocks] * of_block[at % blocks];
                count += weight * tally.count;
                sums.iter_mut().zip(&tally.sums).for_each(|(sum, own)| *sum += weight * own);
            }
            sums.into_iter()
                .map(|sum| if count > 0.0 { sum / count } else { 0.0 })
                .collect::<Vec<_>>()
        };
        let means = curve(&vec![1.0; groups], &vec![1.0; blocks]);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut resample = |size: usize| {
            let mut times = vec![0.0; size];
            (0..size).for_each(|_| times[random.random_range(0..size as u32) as usize] += 1.0);
            times
        };
        let resamples: Vec<Vec<f64>> =
            (0..RESAMPLES).map(|_| curve(&resample(groups), &resample(blocks))).collect();

        // `None` is all history, whose log ratio is zero.
        let best = (0..lengths.len())
            .min_by(|&a, &b| means[a].total_cmp(&means[b]))
            .filter(|&best| means[best] < 0.0);
        let above_best =
            |curve: &[f64], column: usize| curve[column] - best.map_or(0.0, |best| curve[best]);
        let ratio = |(column, &history): (usize, &usize)| {
            let at = |share: f64, read: &dyn Fn(&[f64]) -> f64| {
                quantile(&mut resamples.iter().map(|curve| read(curve)).collect::<Vec<_>>(), share)
            };
            let [lower, upper] =
                [0.025, 0.975].map(|share| libm::exp(at(share, &|curve| curve[column])));
            Ratio {
                history,
                ratio: libm::exp(means[column]),
                lower,
                upper,
                ties: at(0.025, &|curve| above_best(curve, column)) < NEGLIGIBLE,
            }
        };
        Self { ratios: lengths.iter().enumerate().map(ratio).collect(), independent }
    }

    pub(super) fn best(&self) -> Option<&Ratio> {
        self.ratios.iter().min_by(|a, b| a.ratio.total_cmp(&b.ratio))
    }

    /// The shortest length that is nearly as good as a ratio of `target`.
    pub(super) fn enough(&self, target: f64) -> Option<usize> {
        self.ratios
            .iter()
            .find(|length| libm::log(length.ratio / target) <= NEARLY)
            .map(|length| length.history)
    }
}
