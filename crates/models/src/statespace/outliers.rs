//! The search for interventions: pulses, level shifts, trend changes and seasonal pulses (Tsay, 1988).

use lookback_series::{Period, summary::median};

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
    /// SAS's outlier summary: pulses and level shifts, one at a time, with the model held fixed.
    /// Any regressors' effects have been taken from the `values`, which begin at `start`.
    pub(crate) fn run(self, filter: &Filter, start: Period, mut values: Vec<f64>) -> Vec<Outlier> {
        let scan = Scan::new(filter, 1);
        let mut found = Vec::<Outlier>::new();
        while found.len() < self.most {
            let is_new = |next: &Candidate| {
                let period = start + next.position;
                !found.iter().any(|known| known.period == period && known.kind == next.kind)
            };
            let evidence = scan.weigh(&values);
            let candidates = scan.candidates(&evidence, &[OutlierKind::Pulse, OutlierKind::Shift]);
            let Some(best) = strongest(candidates.filter(is_new)) else { break };
            let Candidate { position, kind, effect, chi_square } = best;
            let p = chi_square_p(chi_square, 1);
            if p >= self.significance {
                break;
            }
            for (time, value) in values.iter_mut().enumerate() {
                *value -= effect * kind.shape(position, time, 1);
            }
            found.push(Outlier { period: start + position, kind, effect, chi_square, p });
        }
        found
    }
}

/// An intervention that the scan has tested.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub position: usize,
    pub kind: OutlierKind,
    pub effect: f64,
    pub chi_square: f64,
}

/// The first, where several tie to within rounding.
pub(crate) fn strongest(candidates: impl Iterator<Item = Candidate>) -> Option<Candidate> {
    candidates.reduce(
        |best, next| if next.chi_square > best.chi_square * (1.0 + 1e-9) { next } else { best },
    )
}

/// Tests every kind of intervention at every period, in a time that is linear in their number.
pub(crate) struct Scan<'a> {
    filter: &'a Filter,
    season: usize,
    /// x' V⁻¹ x, by period and kind.
    precisions: Vec<[f64; 4]>,
}

/// What one series says of each intervention.
pub(crate) struct Evidence {
    /// x' V⁻¹ y, by period and kind.
    pub scores: Vec<[f64; 4]>,
    /// Of the standardised errors, from their median size.
    pub variance: f64,
}

impl<'a> Scan<'a> {
    pub(crate) fn new(filter: &'a Filter, season: usize) -> Self {
        let length = filter.steps.len();
        // Once the filter has settled, a shape leaves the same errors wherever it starts.
        let settled = (length / 10).min(4 * season.max(7));
        let [trend, seasonal] = [OutlierKind::Trend, OutlierKind::Seasonal].map(|kind| {
            let shape: Vec<f64> =
                (0..length).map(|time| kind.shape(settled, time, season)).collect();
            let mut sum = 0.0;
            let add = |(error, variance): (f64, Option<f64>)| {
                sum += variance.map_or(0.0, |variance| error * error / variance);
                sum
            };
            filter
                .errors(&shape)
                .into_iter()
                .zip(filter.variances())
                .skip(settled)
                .map(add)
                .collect::<Vec<_>>()
        });
        let with_later = |(time, [pulse, shift]): (usize, [f64; 2])| {
            let [trend, seasonal] =
                [&trend, &seasonal].map(|sums| sums.get(length - 1 - time).copied().unwrap_or(0.0));
            [pulse, shift, trend, seasonal]
        };
        Self {
            filter,
            season,
            precisions: precisions(filter).into_iter().enumerate().map(with_later).collect(),
        }
    }

    pub(crate) fn pulse_precision(&self, time: usize) -> f64 {
        self.precisions[time][0]
    }

    pub(crate) fn weigh(&self, values: &[f64]) -> Evidence {
        let errors = self.filter.errors(values);
        let size = |(variance, error): (Option<f64>, &f64)| Some(error.abs() / variance?.sqrt());
        let mut sizes: Vec<f64> = self.filter.variances().zip(&errors).filter_map(size).collect();
        let mut scores = vec![[0.0; 4]; values.len() + self.season];
        self.filter.look_back(&errors, |time, own, _| {
            let [_, later, ramp, _] = scores[time + 1];
            let [.., seasonal] = scores[time + self.season];
            scores[time] = [own, later + own, ramp + later + own, seasonal + own];
        });
        scores.truncate(values.len());
        Evidence { scores, variance: (PER_MEDIAN * median(&mut sizes)).powi(2) }
    }

    /// From the last period to the first.
    pub(crate) fn candidates(
        &self,
        evidence: &Evidence,
        kinds: &[OutlierKind],
    ) -> impl Iterator<Item = Candidate> {
        let tested = move |(position, kind): (usize, OutlierKind)| {
            let score = evidence.scores[position][kind as usize];
            let precision = self.precisions[position][kind as usize];
            let pulse = self.pulse_precision(position);
            let chi_square = score * score / (precision * evidence.variance);
            let is_testable = precision > 1e-9 * pulse && pulse > 0.0 && chi_square.is_finite();
            is_testable.then_some(Candidate {
                position,
                kind,
                effect: score / precision,
                chi_square,
            })
        };
        let positions = (0..self.precisions.len()).rev();
        positions
            .flat_map(move |position| kinds.iter().map(move |&kind| (position, kind)))
            .filter_map(tested)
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
