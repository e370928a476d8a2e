//! A stationary ARMA process with unit shocks: its covariances, errors and forecasts.

use super::orders::{ArimaSpec, MOST_COEFFICIENTS};
use crate::{
    numeric::{
        lags::{Lags, longest, mix_with_reverse, multiply, past, raise},
        least_squares::{Columns, add_scaled},
    },
    statespace::{Chandrasekhar, System, Whitened},
};

pub(super) type Coefficients = [f64; MOST_COEFFICIENTS];

/// Turns each factor's partial autocorrelations, which lie in a box, into coefficients that are
/// stationary and invertible (Barndorff-Nielsen and Schou, 1973). Moving averages get R's sign.
pub(super) fn from_partials(spec: ArimaSpec, partials: &Coefficients) -> Coefficients {
    let (mut coefficients, mut start) = (*partials, 0);
    for (kind, size) in spec.sizes().into_iter().enumerate() {
        let factor = &mut coefficients[start..start + size];
        (1..size).for_each(|order| raise(&mut factor[..=order]));
        if kind % 2 == 1 {
            factor.iter_mut().for_each(|coefficient| *coefficient = -*coefficient);
        }
        start += size;
    }
    coefficients
}

#[derive(Clone, Default)]
pub(super) struct Arma {
    ar: Lags,
    ma: Lags,
    covariances: Vec<f64>,
    work: [Vec<f64>; 2],
    recursion: Chandrasekhar,
}

impl Arma {
    pub(super) fn set(&mut self, spec: ArimaSpec, season: usize, coefficients: &Coefficients) {
        let [p, q, seasonal_p, seasonal_q] = spec.sizes();
        multiply(
            &coefficients[..p],
            &coefficients[p + q..][..seasonal_p],
            season,
            -1.0,
            &mut self.ar,
        );
        multiply(
            &coefficients[p..p + q],
            &coefficients[p + q + seasonal_p..][..seasonal_q],
            season,
            1.0,
            &mut self.ma,
        );
    }

    fn orders(&self) -> (usize, usize) {
        (longest(&self.ar), longest(&self.ma))
    }

    /// The state holds the forecasts of this many periods.
    fn size(&self) -> usize {
        let (p, q) = self.orders();
        p.max(q + 1)
    }

    /// The errors of conditional least squares, with zeros before the first value.
    pub(super) fn conditional_errors(&self, values: &[f64], errors: &mut Vec<f64>) {
        values.clone_into(errors);
        for &(lag, weight) in self.ar.iter().filter(|(lag, _)| *lag < values.len()) {
            add_scaled(&mut errors[lag..], -weight, values);
        }
        for at in 0..if self.ma.is_empty() { 0 } else { values.len() } {
            errors[at] -= past(&self.ma, errors, at);
        }
    }

    /// Appends forecasts to `values`, taking their conditional `errors` as the true shocks.
    pub(super) fn extend_conditionally(
        &self,
        values: &mut Vec<f64>,
        errors: &mut Vec<f64>,
        horizon: usize,
    ) {
        for at in values.len()..values.len() + horizon {
            values.push(past(&self.ar, values, at) + past(&self.ma, errors, at));
            errors.push(0.0);
        }
    }

    /// The autocovariances at lags 0 to `size`: those of the autoregression, by running
    /// Durbin-Levinson down and up again, mixed by the moving average.
    fn autocovariances(&mut self) {
        let ((p, q), size) = (self.orders(), self.size());
        let [weights, plain] = &mut self.work;
        weights.clear();
        weights.resize(p, 0.0);
        self.ar.iter().for_each(|&(lag, weight)| weights[lag - 1] += weight);
        let mut variance = 1.0;
        for order in (0..p).rev() {
            let partial = weights[order];
            if partial != 0.0 {
                let growth =
                    if partial.abs() < 1.0 { (1.0 - partial * partial).recip() } else { f64::NAN };
                mix_with_reverse(&mut weights[..order], partial, growth);
                variance *= growth;
            }
        }
        plain.clear();
        plain.push(variance);
        for order in 1..=p {
            raise(&mut weights[..order]);
            plain.push(
                weights[..order]
                    .iter()
                    .zip(plain.iter().rev())
                    .map(|(weight, covariance)| weight * covariance)
                    .sum(),
            );
        }
        (p + 1..=size + q).for_each(|lag| plain.push(past(&self.ar, plain, lag)));

        self.covariances.clear();
        self.covariances.resize(size + 1, 0.0);
        let shocks = || [(0, 1.0)].into_iter().chain(self.ma.iter().copied());
        for ((i, a), (j, b)) in
            shocks().flat_map(|first| shocks().map(move |second| (first, second)))
        {
            // Without an autoregression only lag zero of it counts.
            let lags =
                if p == 0 { j.saturating_sub(i)..(j + 1).saturating_sub(i) } else { 0..size + 1 };
            lags.for_each(|lag| self.covariances[lag] += a * b * plain[(lag + i).abs_diff(j)]);
        }
    }

    /// The exact one-step errors of gap-free columns.
    pub(super) fn whiten(&mut self, columns: &Columns, whitened: &mut Whitened) {
        self.autocovariances();

        self.recursion.whiten(&self.covariances, &self.ar, columns, whitened, |_| {});
    }

    /// The predictions of the last whitened column, less the others times `coefficients`: one for
    /// each of its `rows`, and then the forecasts that the state holds.
    pub(super) fn predictions(
        &self,
        rows: usize,
        coefficients: &[f64],
    ) -> impl Iterator<Item = f64> {
        let length = rows + self.size();
        (0..length).map(move |at| {
            let weights = coefficients.iter().map(|weight| -weight).chain([1.0]);
            self.recursion
                .states
                .chunks_exact(length)
                .zip(weights)
                .map(|(state, weight)| weight * state[at])
                .sum()
        })
    }

    /// Appends forecasts to `values`, the column that [`Self::predictions`] is about.
    pub(super) fn extend_exactly(
        &self,
        values: &mut Vec<f64>,
        coefficients: &[f64],
        horizon: usize,
    ) {
        let rows = values.len();
        values.extend(self.predictions(rows, coefficients).skip(rows).take(horizon));
        (values.len()..rows + horizon).for_each(|at| values.push(past(&self.ar, values, at)));
    }

    /// The process, added up by `integration`, in state-space form: its forecasts, then the past
    /// values that the differences need, which start diffuse.
    pub(super) fn represent(&mut self, integration: &Lags, system: &mut System) {
        self.autocovariances();
        let (size, lost) = (self.size(), longest(integration));
        let mut psi = vec![0.0; size];
        psi[0] = 1.0;
        self.ma.iter().for_each(|&(lag, weight)| psi[lag] += weight);
        (1..size).for_each(|lag| psi[lag] += past(&self.ar, &psi, lag));

        system.clear();
        (system.size, system.stationary) = (size + lost, size);
        system.loading.extend(
            [(0, 1.0)]
                .into_iter()
                .chain(integration.iter().map(|&(lag, weight)| (size + lag - 1, weight))),
        );
        system.transition.extend((1..size).map(|state| (state - 1, state, 1.0)));
        system
            .transition
            .extend(self.ar.iter().map(|&(lag, weight)| (size - 1, size - lag, weight)));
        system.transition.extend(
            system
                .loading
                .iter()
                .filter(|_| lost > 0)
                .map(|&(state, weight)| (size, state, weight)),
        );
        system.transition.extend((size + 1..size + lost).map(|state| (state, state - 1, 1.0)));
        for lag in 0..size {
            let mut covariance = self.covariances[lag];
            for (early, late) in (0..).zip(lag..size) {
                let (shared, mirrors) = (psi[early] * psi[late], 1 + usize::from(lag > 0));
                for (row, column) in [(early, late), (late, early)].into_iter().take(mirrors) {
                    system.start.push((row, column, covariance));
                    system.disturbance.extend((shared != 0.0).then_some((row, column, shared)));
                }
                covariance -= shared;
            }
        }
    }
}
