//! Widens or narrows `auto`'s ranges to what its own past errors call for.

use lookback_models::{ForecastDistribution, numeric::distributions::normal_quantile};
use lookback_series::summary::{mean, quantile};
use serde::{Deserialize, Serialize};

use super::backtest::Backtest;

/// What textbook ranges usually lack, and how many tests that belief is worth.
const USUAL_FACTOR: f64 = 1.15;
const PRIOR_TESTS: f64 = 10.0;

/// How far a series follows its own errors rather than the pool's, from 0 to 1.
const OWN_SAY: f64 = 0.12;

const MOST_POOLED: usize = 3000;

/// For each of the levels, the factors on the standard error below and above the forecast.
type Factors = [[f64; 2]; 3];

pub(super) const POOLS: usize = 4;

/// Series are pooled with their like: those on their own scale, and calm, middling and noisy ones
/// on logarithms, whose tails differ.
pub(super) fn pool_of(distribution: &ForecastDistribution) -> usize {
    let noisier_than =
        [0.0, 0.04, 0.15].into_iter().filter(|&noise| distribution.standard_error(0) >= noise);
    if distribution.is_transformed() { noisier_than.count() } else { 0 }
}

/// For the series of one pool.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Calibration {
    /// At some leads; those between are interpolated.
    knots: Vec<(usize, Factors)>,
    /// The mean logarithm of the series' typical standardised errors.
    usual_size: f64,
}

fn size(backtest: &Backtest) -> f64 {
    let standardized_errors =
        backtest.standardized_errors.iter().flatten().filter(|size| !size.is_nan());
    libm::log(mean(standardized_errors.map(|size| size.abs())).clamp(0.1, 10.0))
}

impl Calibration {
    /// For two-sided `levels`, from the backtests of all series of one kind.
    pub(super) fn new(backtests: &[&Backtest], levels: [f64; 3]) -> Self {
        let pooled = || backtests.iter().step_by(backtests.len() / MOST_POOLED + 1);
        let mut calibration = Self {
            knots: Vec::new(),
            usual_size: mean(
                pooled().map(|backtest| size(backtest)).filter(|size| size.is_finite()),
            ),
        };
        let rows: Vec<(&[f64], f64)> = pooled()
            .flat_map(|backtest| {
                let own = calibration.own_factor(backtest);
                backtest
                    .standardized_errors
                    .iter()
                    .map(move |standardized_errors| (standardized_errors.as_slice(), own))
            })
            .collect();
        let horizon = rows
            .iter()
            .map(|(standardized_errors, _)| standardized_errors.len())
            .max()
            .unwrap_or(0);
        let knot = |lead: usize| {
            let (from, count) = (lead - lead / 4, 1 + 2 * (lead / 4));
            let near = rows.iter().flat_map(|&(standardized_errors, own)| {
                standardized_errors.iter().skip(from).take(count).map(move |size| size / own)
            });
            let mut standardized_errors: Vec<f64> = near.filter(|size| !size.is_nan()).collect();
            let tests = rows
                .iter()
                .filter(|(standardized_errors, _)| standardized_errors.len() > from)
                .count() as f64;
            (lead, levels.map(|level| factors(&mut standardized_errors, level, tests)))
        };
        let leads = std::iter::successors(Some(0), |lead| Some(2 * lead + 1))
            .take_while(|&lead| lead + 1 < horizon);
        calibration.knots = leads.chain([horizon.saturating_sub(1)]).map(knot).collect();
        calibration
    }

    /// How a series' errors compare with the pool's, as a factor on its ranges.
    pub(super) fn own_factor(&self, backtest: &Backtest) -> f64 {
        Some(libm::exp(OWN_SAY * (size(backtest) - self.usual_size)))
            .filter(|factor| factor.is_finite())
            .unwrap_or(1.0)
    }

    /// For one of the levels, on one `side`: 0 below the forecast, and 1 above.
    pub(super) fn factor(&self, level: usize, side: usize, lead: usize) -> f64 {
        match self.knots.windows(2).find(|pair| lead <= pair[1].0) {
            Some(&[(from, before), (to, after)]) => {
                before[level][side]
                    + (after[level][side] - before[level][side]) * (lead - from) as f64
                        / (to - from) as f64
            }
            _ => self.knots.last().map_or(USUAL_FACTOR, |(_, factors)| factors[level][side]),
        }
    }
}

/// Each tail is measured from the errors' median, since a past bias says little about the next one.
fn factors(standardized_errors: &mut [f64], level: f64, tests: f64) -> [f64; 2] {
    if standardized_errors.is_empty() {
        return [USUAL_FACTOR; 2];
    }
    let (middle, trust) = (quantile(standardized_errors, 0.5), tests / (tests + PRIOR_TESTS));
    [0.5 - level / 2.0, 0.5 + level / 2.0].map(|share| {
        // The bias itself is part of what is uncertain, and all the more with few series.
        let reach = (quantile(standardized_errors, share) - middle).abs()
            + (1.0 - 0.8 * trust) * middle.abs();
        let seen = (reach / normal_quantile(0.5 + level / 2.0)).clamp(0.3, 5.0);
        libm::pow(seen, trust) * libm::pow(USUAL_FACTOR, 1.0 - trust)
    })
}
