//! SAS's outlier summary: pulses and level shifts, one at a time, with the model held fixed.

use lookback_series::summary::median;

use super::{Filter, filter::Step, system::add_outer};
use crate::{
    Outlier, OutlierKind,
    numeric::{
        distributions::chi_square_p,
        least_squares::{add_scaled, dot},
    },
};

/// Makes a median absolute error a standard deviation, as SAS rounds it.
const PER_MEDIAN: f64 = 1.49;

#[derive(Clone, Copy, Debug)]
pub struct OutlierSearch {
    pub most: usize,
    pub significance: f64,
}

impl Default for OutlierSearch {
    fn default() -> Self {
        Self { most: 5, significance: 0.05 }
    }
}

impl OutlierSearch {
    /// Searches `values`, from which any regressors' effects have been taken.
    pub(crate) fn run(self, filter: &Filter, mut values: Vec<f64>) -> Vec<Outlier> {
        let precisions = precisions(filter);
        let mut found: Vec<Outlier> = Vec::new();
        while found.len() < self.most {
            let errors = filter.errors(&values);
            let mut sizes: Vec<f64> = filter
                .variances()
                .zip(&errors)
                .filter_map(|(variance, error)| Some(error.abs() / variance?.sqrt()))
                .collect();
            let variance = (PER_MEDIAN * median(&mut sizes)).powi(2);
            let (mut best, mut later) = (None::<Outlier>, 0.0);
            filter.look_back(&errors, |position, own, _| {
                later += own;
                let [pulse, shift] = precisions[position];
                for (kind, score, precision) in
                    [(OutlierKind::Pulse, own, pulse), (OutlierKind::Shift, later, shift)]
                {
                    let chi_square = score * score / (precision * variance);
                    let is_new = || {
                        !found.iter().any(|known| (known.position, known.kind) == (position, kind))
                    };
                    if precision > 1e-9 * pulse
                        && pulse > 0.0
                        && chi_square.is_finite()
                        && best.is_none_or(|best| chi_square > best.chi_square * (1.0 + 1e-9))
                        && is_new()
                    {
                        best = Some(Outlier {
                            position,
                            kind,
                            effect: score / precision,
                            chi_square,
                            p: 1.0,
                        });
                    }
                }
            });
            let tested = best.map(|best| Outlier { p: chi_square_p(best.chi_square, 1), ..best });
            let Some(outlier) = tested.filter(|outlier| outlier.p < self.significance) else {
                break;
            };
            let reach = if outlier.kind == OutlierKind::Pulse { 1 } else { values.len() };
            values[outlier.position..]
                .iter_mut()
                .take(reach)
                .for_each(|value| *value -= outlier.effect);
            found.push(outlier);
        }
        found
    }
}

/// For each period, x' V⁻¹ x of a pulse and of a step there, in one backward pass (de Jong and
/// Penzer, 1998). The weighted squares of a step's later errors are `a' N a - 2 a' g + c` in the state a.
fn precisions(filter: &Filter) -> Vec<[f64; 2]> {
    let (system, size) = (&filter.system, filter.system.size);
    let mut loading = vec![0.0; size];
    system.load(&mut loading, 1.0);
    let (mut n, mut g, mut c) = (vec![0.0; size * size], vec![0.0; size], 0.0);
    let (mut precisions, mut spare) = (vec![[0.0; 2]; filter.steps.len()], Vec::new());
    for (time, &step) in filter.steps.iter().enumerate().rev() {
        system.sandwich(&mut n, &mut spare, true);
        system.step(&mut g, &mut spare, true);
        let gain = filter.gain(time);
        let n_gain: Vec<f64> = n.chunks_exact(size).map(|row| dot(row, gain)).collect();
        let pulse = dot(gain, &n_gain)
            + if let Step::Regular(variance) = step { variance.recip() } else { 0.0 };
        let overlap = dot(gain, &g);
        c += pulse - 2.0 * overlap;
        add_scaled(&mut g, -1.0, &n_gain);
        system.load(&mut g, pulse - overlap);
        add_outer(&mut n, pulse, &loading, &loading);
        add_outer(&mut n, -1.0, &loading, &n_gain);
        add_outer(&mut n, -1.0, &n_gain, &loading);
        precisions[time] = [pulse, c];
    }
    precisions
}
