//! The backward pass over a series' one-step errors (sections 4.5, 4.6.2 and 5.3).

use super::{Filter, filter::Step};
use crate::numeric::least_squares::dot;

impl Filter {
    pub(super) fn errors(&self, values: &[f64]) -> Vec<f64> {
        let mut errors = Vec::with_capacity(values.len());
        self.apply(values, |time, prediction| errors.push(values[time] - prediction));
        errors
    }

    /// Goes back over the `errors`. For each period it reports the smoothing error u, and the
    /// weighted sum r of that and the later errors. Returns the diffuse part of the first r.
    pub(super) fn look_back(
        &self,
        errors: &[f64],
        mut report: impl FnMut(usize, f64, &[f64]),
    ) -> Vec<f64> {
        let system = &self.system;
        let (mut sum, mut diffuse_sum, mut spare) =
            (vec![0.0; system.size], vec![0.0; system.size], Vec::new());
        let mut second_gains = self.second_gains.chunks_exact(system.size);
        for (time, (&step, error)) in self.steps.iter().zip(errors).enumerate().rev() {
            system.step(&mut sum, &mut spare, true);
            system.step(&mut diffuse_sum, &mut spare, true);
            let gain = self.gain(time);
            let own = match step {
                Step::Missing => 0.0,
                Step::Regular(variance) => error / variance,
                Step::Diffuse(variance) => {
                    let second = second_gains.next_back().map_or(0.0, |second| dot(second, &sum));
                    let amount = error / variance - dot(gain, &diffuse_sum) - second;
                    system.load(&mut diffuse_sum, amount);
                    0.0
                }
            };
            let smoothing_error = own - dot(gain, &sum);
            system.load(&mut sum, smoothing_error);
            report(time, smoothing_error, &sum);
        }
        diffuse_sum
    }

    /// Reports each period's state given all of `values`, for a system that starts wholly diffuse.
    pub(crate) fn smooth(&self, values: &[f64], mut report: impl FnMut(&[f64])) {
        let (system, size) = (&self.system, self.system.size);
        let mut sums = vec![0.0; self.steps.len() * size];
        let mut state = self.look_back(&self.errors(values), |time, _, sum| {
            sums[time * size..][..size].copy_from_slice(sum)
        });
        let mut spare = Vec::new();
        report(&state);
        for sum in sums.chunks_exact(size).skip(1) {
            system.step(&mut state, &mut spare, false);
            system
                .disturbance
                .iter()
                .for_each(|&(row, column, value)| state[row] += value * sum[column]);
            report(&state);
        }
    }
}
