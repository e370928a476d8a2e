//! Finds the weights with the least squared one-step error: a grid, then a descent.

use wide::{f32x4, f32x16};

use super::{
    Esm, Gains, State,
    grid::{MOST_REGIONS, Region, regions},
    recursion::Lanes,
};
use crate::numeric::marquardt::{Local, Search};

pub const LOWEST_WEIGHT: f64 = 0.001;
pub const HIGHEST_WEIGHT: f64 = 0.999;

/// The step of the forward differences: well above the rounding of `f32`, well below any
/// feature of the error surface.
const NUDGE: f32 = 1.0 / 2048.0;

/// A region gets a descent of its own when its best point is within this factor of the best fit.
const RIVAL: f64 = 1.25;

const DESCENT: Search = Search {
    count: 3,
    lower: LOWEST_WEIGHT,
    upper: HIGHEST_WEIGHT,
    tolerance: 1e-4,
    most_steps: 30,
};

#[derive(Default)]
pub(super) struct WeightSearch {
    grid_state: State<f32x16>,
    descent_state: State<f32x4>,
}

/// The series being smoothed, and the state that its backcast starts from.
#[derive(Clone, Copy)]
pub(super) struct Sample<'a, Value = f32> {
    pub values: &'a [Value],
    pub end: &'a State<f64>,
}

impl<Value> Sample<'_, Value> {
    /// Backcasts with these weights, then smooths forward.
    #[inline(always)]
    pub fn run<V: Lanes<Value = Value>>(
        self,
        esm: Esm,
        weights: [V; 3],
        state: &mut State<V>,
        report: impl FnMut(V, V),
    ) {
        let gains = Gains::new(esm, weights);
        state.backcast(esm, &gains, self.end, self.values);
        state.smooth(esm, &gains, 0, self.values, report);
    }
}

impl WeightSearch {
    #[inline(always)]
    pub(super) fn best_weights(&mut self, esm: Esm, sample: Sample) -> [f64; 3] {
        let mut starts = [([0.5; 3], f64::INFINITY); MOST_REGIONS];
        for (start, region) in starts.iter_mut().zip(regions(esm)) {
            *start = self.best_point(esm, sample, region);
        }
        starts.sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
        let mut best = (starts[0].0, f64::INFINITY);
        for (start, sse) in starts {
            if sse >= RIVAL * best.1 {
                break;
            }
            let search = Search { count: esm.weight_names().len(), ..DESCENT };
            let found = search.minimise(
                start,
                best.1,
                #[inline(always)]
                |weights| self.linearise(esm, sample, weights),
            );
            if found.1 < best.1 {
                best = found;
            }
        }
        best.0
    }

    /// One pass tries all the points of a region.
    #[inline(always)]
    fn best_point(&mut self, esm: Esm, sample: Sample, region: &Region) -> ([f64; 3], f64) {
        let weights =
            region.map(|row| f32x16::from(row.map(|thousandths| f32::from(thousandths) / 1000.0)));
        let mut squares = f32x16::ZERO;
        sample.run(esm, weights, &mut self.grid_state, |_, error| squares += error * error);
        let (mut best, mut least) = (0, f32::INFINITY);
        for (lane, sse) in squares.to_array().into_iter().enumerate() {
            if sse < least {
                (best, least) = (lane, sse);
            }
        }
        (region.map(|row| f64::from(row[best]) / 1000.0), least.into())
    }

    /// One pass gives the errors in lane 0, and their response to each weight in lanes 1 to 3.
    #[inline(always)]
    fn linearise(&mut self, esm: Esm, sample: Sample, weights: &[f64; 3]) -> Local<3> {
        let nudged = std::array::from_fn(|i| {
            f32x4::of(weights[i])
                + f32x4::from(std::array::from_fn(|lane| if lane == i + 1 { NUDGE } else { 0.0 }))
        });
        let [mut squares, mut neighbours, mut with_error] = [f32x4::ZERO; 3];
        sample.run(esm, nudged, &mut self.descent_state, |_, errors| {
            let error = f32x4::splat(errors.to_array()[0]);
            let changes = errors - error * f32x4::from([0.0, 1.0, 1.0, 1.0]);
            let [e, a, b, c] = changes.to_array();
            squares += changes * changes;
            neighbours += changes * f32x4::from([e, b, c, a]);
            with_error += changes * error;
        });
        let per_nudge = NUDGE.recip();
        let [sse, gradient @ ..] = with_error.to_array();
        let [_, aa, bb, cc] = (squares * per_nudge * per_nudge).to_array().map(f64::from);
        let [_, ab, bc, ca] = (neighbours * per_nudge * per_nudge).to_array().map(f64::from);
        Local {
            sse: sse.into(),
            gradient: gradient.map(|slope| f64::from(slope * per_nudge)),
            curvature: [[aa, ab, ca], [ab, bb, bc], [ca, bc, cc]],
        }
    }
}
