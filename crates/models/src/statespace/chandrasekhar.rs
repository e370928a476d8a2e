//! The exact one-step errors of a stationary series without gaps, by the Chandrasekhar recursion
//! (Morf, Sidhu and Kailath, 1974). Its time grows with the state's size, and not with its square.

use super::Whitened;
use crate::numeric::{
    lags::past,
    least_squares::{Columns, add_scaled},
};

#[derive(Clone, Default)]
pub(crate) struct Chandrasekhar {
    gain: Vec<f64>,
    change: Vec<f64>,
    /// Each column's predictions, and then the forecasts that its state holds.
    pub states: Vec<f64>,
}

impl Chandrasekhar {
    /// The `covariances` start at lag 0, and the autoregression `ar` continues them. Reports each
    /// error's variance.
    pub(crate) fn whiten(
        &mut self,
        covariances: &[f64],
        ar: &[(usize, f64)],
        columns: &Columns,
        whitened: &mut Whitened,
        mut report: impl FnMut(f64),
    ) {
        let (size, rows) = (covariances.len() - 1, columns.rows());
        // A state moves on by sliding along its buffer, so nothing is copied.
        let Self { gain, change, states } = self;
        covariances[1..].clone_into(gain);
        gain.clone_into(change);
        states.clear();
        states.resize(columns.count * (rows + size), 0.0);
        whitened.columns.copy(columns);
        let (mut variance, mut product, mut log_sum) = (covariances[0], 1.0, 0.0);
        let mut is_settled = false;
        for time in 0..rows {
            let (per_variance, per_deviation) = (variance.recip(), variance.sqrt().recip());
            for (errors, state) in whitened
                .columns
                .values
                .chunks_exact_mut(rows)
                .zip(states.chunks_exact_mut(rows + size))
            {
                let error = errors[time] - state[time];
                errors[time] = error * per_deviation;
                state[time + size] = past(ar, state, time + size);
                add_scaled(&mut state[time + 1..], error * per_variance, gain);
            }
            report(variance);
            product *= variance;
            if !(1e-100..1e100).contains(&product) {
                (product, log_sum) = (1.0, log_sum + libm::log(product));
            }
            if !is_settled {
                let partial = change[time] * per_variance;
                change.push(past(ar, change, time + size));
                for (gain, change) in gain.iter_mut().zip(&mut change[time + 1..]) {
                    (*gain, *change) = (*gain - partial * *change, *change - partial * *gain);
                }
                variance *= 1.0 - partial * partial;
                is_settled =
                    time % 16 == 15 && change[time + 1..].iter().all(|change| change.abs() < 1e-12);
            }
        }
        whitened.log_determinant = log_sum + libm::log(product);
    }
}
