//! Chooses the terms and the interventions that the data supports, given a model of the errors.
//!
//! One backward pass of the filter screens them all. Those that pass are tested beside the terms
//! already in, and terms that later ones make needless leave again.

use std::ops::Range;

use lookback_series::summary::present;

use super::terms::{FORCED, Role, Shape, Term};
use crate::{
    OutlierKind,
    statespace::{Evidence, Filter, Scan, Stepwise, Trial, strongest},
};

const MOST_PASSES: usize = 12;
const MOST_PULSES: usize = 40;
const MOST_OF_A_LASTING_KIND: usize = 8;

/// The screen ignores what the other terms explain, so it lets through less than the full t.
const SCREEN: f64 = 0.8;

/// A term that failed its trial gets another once its evidence has grown this many times.
const RETRY: f64 = 1.4;

/// With long tails the robust variance is far below the plain one, and would let in too much.
const LEAST_OF_MEAN_SQUARE: f64 = 0.6;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Round {
    /// About a stiff level, which would find a shift or a trend in every wander.
    First,
    /// The errors' model has taken up part of each lasting change, so their bars are lowered.
    Tentative,
    Final,
}

impl Round {
    fn kinds(self) -> &'static [OutlierKind] {
        use OutlierKind::{Pulse, Seasonal, Shift, Trend};
        if self == Self::First { &[Pulse, Seasonal] } else { &[Pulse, Shift, Trend, Seasonal] }
    }
}

/// Where interventions may be placed.
pub(super) struct Room<'a> {
    pub cycle: usize,
    /// The window and its horizon.
    pub periods: usize,
    pub round: Round,
    pub rejected: &'a [(Option<OutlierKind>, usize)],
}

#[derive(Clone)]
pub(super) struct Kept {
    pub term: Term,
    pub estimate: f64,
    pub se: f64,
}

struct Screen {
    /// x' V⁻¹ x
    precision: f64,
    /// The chi-square that earns the term a trial.
    chi_square_threshold: f64,
}

pub(super) struct Search<'a> {
    values: &'a [f64],
    room: &'a Room<'a>,
    scan: Scan<'a>,
    regression: Stepwise<'a>,
    members: Vec<Term>,
    present: usize,
    variance: f64,
}

impl<'a> Search<'a> {
    pub(super) fn new(values: &'a [f64], filter: &'a Filter, room: &'a Room<'a>) -> Self {
        let present = present(values).count();
        Self {
            values,
            room,
            scan: Scan::new(filter, room.cycle),
            regression: Stepwise::new(filter, values),
            members: Vec::new(),
            present,
            variance: 0.0,
        }
    }

    /// Starts from the terms `before`, and chooses among the `candidates`.
    pub(super) fn run(mut self, before: Vec<Term>, candidates: &[Term]) -> Vec<Kept> {
        let forced = candidates.iter().filter(|term| term.t_threshold == FORCED);
        for term in forced.cloned().chain(before) {
            if let Some(trial) = self.trial(&term) {
                self.admit(term, trial);
            }
        }
        let mut screens: Vec<Screen> = candidates
            .iter()
            .map(|term| Screen {
                precision: self.precision(term),
                chi_square_threshold: (SCREEN * term.t_threshold).powi(2).max(1e-3),
            })
            .collect();
        for _ in 0..MOST_PASSES {
            let mut residuals = self.values.to_vec();
            self.members
                .iter()
                .zip(&self.regression.coefficients)
                .for_each(|(term, estimate)| term.add_to(&mut residuals, -estimate));
            let mut evidence = self.scan.weigh(&residuals);
            evidence.variance = self.settle_variance(evidence.variance);
            let has_grown = self.admit_best(candidates, &mut screens, &evidence);
            self.prune();
            if !has_grown {
                break;
            }
            self.move_trends();
        }

        let (regression, variance) = (self.regression, self.variance);
        let kept = |(index, term)| Kept {
            term,
            estimate: regression.coefficients[index],
            se: (variance * regression.variance(index)).sqrt(),
        };
        self.members.into_iter().enumerate().map(kept).collect()
    }

    /// A change of trend shows only faintly where it starts, so each new term may move it.
    fn move_trends(&mut self) {
        for index in (0..self.members.len()).rev() {
            let Role::Intervention(kind @ OutlierKind::Trend, position) = self.members[index].role
            else {
                continue;
            };
            self.regression.expel(index);
            self.members.remove(index);
            let (term, _) = self.refined(kind, position);
            if let Some(trial) = self.trial(&term) {
                self.admit(term, trial);
            }
        }
    }

    /// The robust variance, corrected for the terms. Ties or an exact fit must not make it zero.
    fn settle_variance(&mut self, robust: f64) -> f64 {
        let residual_df = self.present.saturating_sub(self.members.len() + 1).max(1) as f64;
        let (low, high) = lookback_series::summary::extremes(self.values);
        let least = (LEAST_OF_MEAN_SQUARE * self.regression.sse / residual_df)
            .max((1e-6 * (high - low)).powi(2))
            .max(1e-200);
        self.variance = (robust * self.present as f64 / residual_df).max(least);
        self.variance
    }

    fn trial(&self, term: &Term) -> Option<Trial> {
        self.regression.trial(&term.column(self.values.len()))
    }

    fn admit(&mut self, term: Term, trial: Trial) {
        self.regression.admit(trial);
        self.members.push(term);
    }

    /// Periods that lie apart count as so many pulses, which saves filtering.
    fn precision(&self, term: &Term) -> f64 {
        let is_scattered = matches!(term.shape, Shape::At(_))
            && term.times().windows(2).all(|pair| pair[1] > pair[0] + 1);
        match is_scattered {
            true => term.seen(self.values).map(|time| self.scan.pulse_precision(time)).sum(),
            false => self.regression.precision_alone(&term.column(self.values.len())),
        }
    }

    /// Returns whether any term joined.
    fn admit_best(
        &mut self,
        candidates: &[Term],
        screens: &mut [Screen],
        evidence: &Evidence,
    ) -> bool {
        let score = |term: &Term| match &term.shape {
            Shape::At(_) => {
                term.seen(self.values).map(|time| evidence.scores[time][0]).sum::<f64>()
            }
            Shape::Dense(values) => {
                values.iter().zip(&evidence.scores).map(|(value, scores)| value * scores[0]).sum()
            }
        };
        let mut queue = Vec::new();
        for (term, screen) in candidates.iter().zip(screens) {
            let chi_square = score(term).powi(2) / (screen.precision * evidence.variance);
            if chi_square.is_finite() && chi_square > screen.chi_square_threshold {
                screen.chi_square_threshold = (RETRY * chi_square)
                    .min(screen.chi_square_threshold.max(term.t_threshold.powi(2)));
                queue.push((term.clone(), chi_square));
            }
        }
        queue.extend(self.interventions(evidence));
        queue.sort_by(|a, b| {
            (b.1 - b.0.t_threshold.powi(2)).total_cmp(&(a.1 - a.0.t_threshold.powi(2)))
        });
        let before = self.members.len();
        for (term, _) in queue {
            let trial = self.has_room_for(&term).then(|| self.trial(&term)).flatten();
            if let Some(trial) =
                trial.filter(|trial| trial.gain() > term.t_threshold.powi(2) * self.variance)
            {
                self.admit(term, trial);
            }
        }
        self.members.len() > before
    }

    fn has_room_for(&self, term: &Term) -> bool {
        let kind = |term: &Term| {
            if let Role::Intervention(kind, _) = term.role { Some(kind) } else { None }
        };
        let most = match kind(term) {
            None => usize::MAX,
            Some(OutlierKind::Pulse) => MOST_PULSES,
            Some(_) => MOST_OF_A_LASTING_KIND,
        };
        3 * self.members.len() < self.present + 2 * self.room.cycle
            && self.members.iter().filter(|other| kind(other) == kind(term)).count() < most
    }

    fn prune(&mut self) {
        loop {
            let support = |(index, term): (usize, &Term)| {
                (index, self.regression.loss(index) / (self.variance * term.t_threshold.powi(2)))
            };
            let optional =
                self.members.iter().enumerate().filter(|(_, term)| term.t_threshold > FORCED);
            // A little below its bar, so that a term does not come and go.
            let Some((weakest, ..0.9)) = optional.map(support).min_by(|a, b| a.1.total_cmp(&b.1))
            else {
                return;
            };
            self.regression.expel(weakest);
            self.members.remove(weakest);
        }
    }

    /// Every pulse that stands out, and the best place for one of each lasting kind.
    fn interventions(&self, evidence: &Evidence) -> Vec<(Term, f64)> {
        let mut found = Vec::new();
        for &kind in self.room.round.kinds() {
            let (least, kinds) = (self.t_threshold(kind, 0).powi(2), [kind]);
            let allowed = self
                .scan
                .candidates(evidence, &kinds)
                .filter(|candidate| self.allows(kind, candidate.position));
            match kind {
                OutlierKind::Pulse => found.extend(
                    allowed
                        .filter(|pulse| pulse.chi_square > 0.9 * least)
                        .map(|pulse| (self.term(kind, pulse.position), pulse.chi_square)),
                ),
                _ => found.extend(strongest(allowed).map(|best| self.refined(kind, best.position))),
            }
        }
        found
    }

    /// The other terms take up much of a lasting effect, so its place is settled beside them.
    fn refined(&self, kind: OutlierKind, mut position: usize) -> (Term, f64) {
        let chi_square = |position: usize| {
            self.trial(&self.term(kind, position)).map_or(0.0, |trial| trial.gain() / self.variance)
        };
        let mut best = chi_square(position);
        let coarse = if kind == OutlierKind::Trend { self.values.len() / 8 } else { 0 };
        let mut step = coarse;
        while step > 0
            && (step == coarse || best > (SCREEN * self.t_threshold(kind, position)).powi(2))
        {
            let near = [position.wrapping_sub(step), position + step]
                .into_iter()
                .filter(|&near| self.allows(kind, near));
            match near.map(|near| (near, chi_square(near))).find(|&(_, found)| found > best) {
                Some(better) => (position, best) = better,
                None => step /= 2,
            }
        }
        (self.term(kind, position), best)
    }

    /// From 3 at 50 values to 4 at 450, as Chen and Liu's procedure is usually run. A false change
    /// that lasts would spoil the whole forecast, so its bar rises twice as fast, and is higher
    /// still while few periods bear it out.
    fn t_threshold(&self, kind: OutlierKind, position: usize) -> f64 {
        let rise = (0.0025 * (self.present as f64 - 50.0)).clamp(0.0, 1.0);
        match kind {
            OutlierKind::Pulse => 3.0 + rise,
            _ if position + 4 * self.margin(kind).min(14) > self.values.len() => 5.0 + 2.0 * rise,
            OutlierKind::Trend if self.room.round == Round::Tentative => 2.5,
            OutlierKind::Shift if self.room.round == Round::Tentative => 0.8 * (3.0 + 2.0 * rise),
            _ => 3.0 + 2.0 * rise,
        }
    }

    /// A lasting change needs enough periods on both sides to tell it from other things.
    fn margin(&self, kind: OutlierKind) -> usize {
        match kind {
            OutlierKind::Pulse => 0,
            OutlierKind::Shift => self.room.cycle.clamp(3, 7),
            OutlierKind::Trend => (self.values.len() / 10).max(4 * self.room.cycle.min(7)).max(10),
            OutlierKind::Seasonal if self.room.cycle > 1 => 3 * self.room.cycle,
            OutlierKind::Seasonal => self.values.len(),
        }
    }

    fn allows(&self, kind: OutlierKind, position: usize) -> bool {
        let margin = self.margin(kind);
        // Three days at a new level may already be a shift, at the higher bar near the end.
        let after = if kind == OutlierKind::Shift { 2 } else { margin };
        let inside: Range<usize> = margin..self.values.len().saturating_sub(after);
        // A rejected change must not come back a few days away.
        let is_rejected = |&(rejected, at): &(Option<OutlierKind>, usize)| {
            rejected.is_none_or(|rejected| rejected == kind) && at.abs_diff(position) <= 4 * margin
        };
        inside.contains(&position) && !self.room.rejected.iter().any(is_rejected)
    }

    fn term(&self, kind: OutlierKind, position: usize) -> Term {
        let (role, t_threshold) =
            (Role::Intervention(kind, position), self.t_threshold(kind, position));
        match kind {
            OutlierKind::Pulse => Term::at(String::new(), role, vec![position], t_threshold),
            _ => Term::dense(
                String::new(),
                role,
                (0..self.room.periods).map(|time| kind.shape(position, time, self.room.cycle)),
                t_threshold,
            ),
        }
    }
}
