//! Widens or narrows `auto`'s prediction intervals to what its own past errors call for.

use lookback_models::{ForecastDistribution, numeric::distributions::normal_quantile};
use lookback_series::summary::{mean, quantile};
use serde::{Deserialize, Serialize};

use super::Levels;

/// What textbook intervals usually lack, and how many folds that belief is worth. Fitted.
const USUAL_FACTOR: f64 = 1.15;
const PRIOR_FOLDS: f64 = 10.0;

/// How far a series follows its own errors rather than the pool's, from 0 to 1. Fitted.
const OWN_WEIGHT: f64 = 0.12;

/// Series on logarithms are pooled as calm, middling or noisy, by their standard error. Fitted.
const POOL_BOUNDS: [f64; 3] = [0.0, 0.04, 0.15];

/// A guard on the time taken.
const MOST_POOLED: usize = 3000;

/// A guard: an actual that the model thought impossible counts as this many standard errors out.
const LARGEST_ERROR: f64 = 50.0;

#[derive(Clone, Copy)]
pub(super) enum Band {
    Outer,
    Inner,
    Service,
}

#[derive(Clone, Copy)]
pub(super) enum Side {
    Below,
    Above,
}

/// The factors on the standard error, by [`Band`] and [`Side`].
type Factors = [[f64; 2]; 3];

/// Series are pooled with their like, since the tails differ. Pool 0 is on its own scale.
fn pool_of(distribution: &ForecastDistribution) -> usize {
    let passed = POOL_BOUNDS.into_iter().filter(|&bound| distribution.standard_error(0) >= bound);
    if distribution.is_transformed() { passed.count() } else { 0 }
}

/// For each fold and lead of one series, how far the actual lay above the forecast, in the
/// model's own standard errors.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct StandardizedErrors {
    folds: Vec<Vec<f64>>,
    /// That of the latest fold.
    pool: usize,
}

impl StandardizedErrors {
    /// The latest fold comes first.
    pub(crate) fn push(&mut self, distribution: &ForecastDistribution, actual: &[f64]) {
        let error = |(lead, &actual): (usize, &f64)| {
            if actual.is_nan() || distribution.standard_error(lead) == 0.0 {
                return f64::NAN;
            }
            // Below a logarithm's reach there is no number, and the actual is as far down as can be.
            let error = distribution.standardized_error(lead, actual);
            if error.is_nan() { -LARGEST_ERROR } else { error.clamp(-LARGEST_ERROR, LARGEST_ERROR) }
        };
        if self.folds.is_empty() {
            self.pool = pool_of(distribution);
        }
        self.folds.push(actual.iter().enumerate().map(error).collect());
    }

    /// The logarithm of their mean absolute value.
    fn log_mae(&self) -> f64 {
        let errors = self.folds.iter().flatten().filter(|error| !error.is_nan());
        libm::log(mean(errors.map(|error| error.abs())).clamp(0.1, 10.0))
    }
}

/// One for each pool.
pub(crate) struct Calibrations([Calibration; POOL_BOUNDS.len() + 1]);

impl Calibrations {
    pub(crate) fn new<'a>(
        all: impl Iterator<Item = &'a StandardizedErrors> + Clone,
        levels: Levels,
    ) -> Self {
        Self(std::array::from_fn(|pool| {
            let own = all.clone().filter(|errors| errors.pool == pool && !errors.folds.is_empty());
            Calibration::new(&own.collect::<Vec<_>>(), levels)
        }))
    }

    /// For the forecast of a series that had these errors.
    pub(crate) fn widening(
        &self,
        errors: &StandardizedErrors,
        forecast: &ForecastDistribution,
    ) -> Widening<'_> {
        let own_factor = self.0[errors.pool].own_factor(errors);
        Widening { pooled: &self.0[pool_of(forecast)], own_factor }
    }
}

pub(crate) struct Widening<'a> {
    pooled: &'a Calibration,
    own_factor: f64,
}

impl Widening<'_> {
    pub(super) fn factor(&self, band: Band, side: Side, lead: usize) -> f64 {
        let pick = |factors: Factors| factors[band as usize][side as usize];
        let knots = &self.pooled.knots;
        let pooled = match knots.windows(2).find(|pair| lead <= pair[1].0) {
            Some(&[(from, before), (to, after)]) => {
                pick(before)
                    + (pick(after) - pick(before)) * (lead - from) as f64 / (to - from) as f64
            }
            _ => knots.last().map_or(USUAL_FACTOR, |&(_, factors)| pick(factors)),
        };
        self.own_factor * pooled
    }
}

struct Calibration {
    /// At some leads; those between are interpolated.
    knots: Vec<(usize, Factors)>,
    /// The mean of the series' [`StandardizedErrors::log_mae`].
    usual_log_mae: f64,
}

impl Calibration {
    fn new(pool: &[&StandardizedErrors], levels: Levels) -> Self {
        let sample = || pool.iter().step_by(pool.len() / MOST_POOLED + 1);
        let log_maes = sample().map(|errors| errors.log_mae()).filter(|log| log.is_finite());
        let mut calibration = Self { knots: Vec::new(), usual_log_mae: mean(log_maes) };
        let mut folds: Vec<(&[f64], f64)> = Vec::new();
        for errors in sample() {
            let own_factor = calibration.own_factor(errors);
            folds.extend(errors.folds.iter().map(|fold| (fold.as_slice(), own_factor)));
        }
        let knot = |lead: usize| {
            let from = lead - lead / 4;
            let near = folds.iter().flat_map(|&(errors, own_factor)| {
                errors
                    .iter()
                    .skip(from)
                    .take(1 + 2 * (lead / 4))
                    .map(move |error| error / own_factor)
            });
            let mut errors: Vec<f64> = near.filter(|error| !error.is_nan()).collect();
            let count = folds.iter().filter(|(errors, _)| errors.len() > from).count() as f64;
            let bands = [Band::Outer, Band::Inner, Band::Service];
            (lead, bands.map(|band| factors(&mut errors, levels.coverage(band), count)))
        };
        let horizon = folds.iter().map(|(errors, _)| errors.len()).max().unwrap_or(0);
        let leads = std::iter::successors(Some(0), |lead| Some(2 * lead + 1))
            .take_while(|&lead| lead + 1 < horizon);
        calibration.knots = leads.chain([horizon.saturating_sub(1)]).map(knot).collect();
        calibration
    }

    /// How a series' errors compare with the pool's, as a factor on its intervals.
    fn own_factor(&self, errors: &StandardizedErrors) -> f64 {
        let factor = libm::exp(OWN_WEIGHT * (errors.log_mae() - self.usual_log_mae));
        if factor.is_finite() { factor } else { 1.0 }
    }
}

/// Each tail is measured from the errors' median, since a past bias says little about the next one.
fn factors(errors: &mut [f64], coverage: f64, folds: f64) -> [f64; 2] {
    if errors.is_empty() {
        return [USUAL_FACTOR; 2];
    }
    let median = quantile(errors, 0.5);
    let credibility = folds / (folds + PRIOR_FOLDS);
    [0.5 - coverage / 2.0, 0.5 + coverage / 2.0].map(|share| {
        // The bias itself is part of what is uncertain, and all the more with few series.
        let bias = (1.0 - 0.8 * credibility) * median.abs();
        let tail = (quantile(errors, share) - median).abs() + bias;
        let seen = (tail / normal_quantile(0.5 + coverage / 2.0)).clamp(0.3, 5.0);
        libm::pow(seen, credibility) * libm::pow(USUAL_FACTOR, 1.0 - credibility)
    })
}
