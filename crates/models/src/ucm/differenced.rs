//! A quick route to the same likelihood. Differenced until it is stationary, the model is a moving
//! average whose covariances are linear in the four variances (Harvey, 1989, section 2.5.3).

use super::structure::{SEASON, SLOPE, UcmSpec};
use crate::{
    numeric::{
        lags::{Lags, differences, longest, past, remainders},
        least_squares::{Columns, add_scaled, dot},
    },
    statespace::{Chandrasekhar, LEAST_VARIANCE, System, Whitened},
};

#[derive(Clone)]
pub(super) struct Differenced {
    changes: Columns,
    /// By component and lag, for a variance of one.
    covariances: [Vec<f64>; 4],
    recursion: Chandrasekhar,
}

impl Differenced {
    /// `None` if there are gaps, or if the season has only some of its harmonics.
    pub(super) fn new(spec: UcmSpec, season: usize, columns: &Columns) -> Option<Self> {
        let (mut lags, has_season) = (Lags::new(), spec.has(SEASON));
        let counts = [u8::from(spec.has(SLOPE)) + u8::from(!has_season), has_season.into()];
        differences(counts, season, &mut lags);
        if longest(&lags) != spec.states(season)[SEASON].end
            || columns.last().iter().any(|value| value.is_nan())
        {
            return None;
        }
        let mut changes = Columns::default();
        columns.iter().for_each(|column| changes.push(remainders(&lags, column)));
        let covariances = std::array::from_fn(|component| {
            let mut system = System::default();
            spec.represent(
                season,
                std::array::from_fn(|other| f64::from(other == component)),
                &mut system,
            );
            covariances(&system, &lags)
        });
        Some(Self { changes, covariances, recursion: Chandrasekhar::default() })
    }

    /// Reports each error's variance.
    pub(super) fn whiten(
        &mut self,
        variances: [f64; 4],
        whitened: &mut Whitened,
        report: impl FnMut(f64),
    ) {
        let mut sum = vec![0.0; self.covariances[0].len()];
        variances
            .iter()
            .zip(&self.covariances)
            .for_each(|(&variance, own)| add_scaled(&mut sum, variance, own));
        sum[0] = sum[0].max(LEAST_VARIANCE);
        self.recursion.whiten(&sum, &[], &self.changes, whitened, report);
    }
}

/// Of the differenced series, from its response to each shock that has a variance of one.
fn covariances(system: &System, lags: &Lags) -> Vec<f64> {
    let unit = |index: usize, size: usize| {
        (0..size).map(|other| f64::from(other == index)).collect::<Vec<_>>()
    };
    let shocked = system.disturbance.iter().filter(|&&(.., variance)| variance > 0.0);
    let responses = shocked
        .map(|&(state, ..)| {
            system.project(unit(state, system.size)).take(system.size + 1).collect()
        })
        .chain((system.noise > 0.0).then(|| unit(0, system.size + 1)));
    let mut covariances = vec![0.0; system.size + 2];
    for response in responses {
        let weights: Vec<f64> =
            (0..response.len()).map(|at| response[at] - past(lags, &response, at)).collect();
        for lag in 0..weights.len() {
            covariances[lag] += dot(&weights[lag..], &weights[..weights.len() - lag]);
        }
    }
    covariances
}
