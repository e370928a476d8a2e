//! Where an item stands in its life: not yet launched, selling now and then, or dead.

use crate::{Demand, IntermittentSpec, numeric::patterns::has_season};

/// Demand with more zeros than this, and no season to explain them, is intermittent.
const MOST_ZEROS: f64 = 0.3;

/// Their mean forecasts intermittent demand: one remembers long, and one reacts sooner.
pub(super) const SPARSE_MEMBERS: [IntermittentSpec; 2] = [
    IntermittentSpec { method: Demand::Tsb, weight: 0.12 },
    IntermittentSpec { method: Demand::Tsb, weight: 0.25 },
];

/// Slow movers tend to sell less than their past suggests, so this share goes to no demand at all.
pub(super) const SHARE_OF_NONE: f64 = 0.1;

fn zero_share(values: &[f64]) -> f64 {
    values.iter().filter(|&&value| value == 0.0).count() as f64 / values.len() as f64
}

/// The zeros at the start, those at the end, and the longest run of them between.
fn zero_runs(values: &[f64]) -> (usize, usize, usize) {
    let mut runs = values.split(|&value| value != 0.0).map(<[f64]>::len);
    (runs.next().unwrap_or(0), runs.next_back().unwrap_or(0), runs.max().unwrap_or(0))
}

/// How many zeros come before an item's launch: a run unlike anything in its steady sales since.
pub(super) fn before_launch(values: &[f64]) -> usize {
    let (leading, trailing, between) = zero_runs(values);
    let sales = &values[leading..values.len() - trailing];
    // A slow mover has runs of small orders by chance.
    let could_be_chance = sales.len() < 12
        && sales.iter().all(|value| value.fract() == 0.0)
        && sales.iter().sum::<f64>() < 10.0 * sales.len() as f64;
    let is_launch = sales.len() >= 2
        && !could_be_chance
        && leading > 2 * between
        && zero_share(sales) <= MOST_ZEROS
        && trailing < leading;
    if is_launch { leading } else { 0 }
}

/// Whether steady sales have stopped for at least `patience` periods, and for far longer than ever before.
pub(super) fn is_obsolete(values: &[f64], patience: usize) -> bool {
    let (leading, trailing, between) = zero_runs(values);
    let sales = &values[leading..values.len() - trailing];
    sales.is_empty()
        || (trailing >= patience
            && trailing > 2 * between.max(leading.min(patience))
            && sales.len() >= patience
            && zero_share(sales) <= MOST_ZEROS)
}

pub(super) fn is_sparse(values: &[f64], season: usize) -> bool {
    zero_share(values) > MOST_ZEROS
        && values.iter().all(|&value| value >= 0.0)
        && !has_season(values, season)
}
