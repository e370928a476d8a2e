//! The second stage of a check: a series' errors by the date on which its history starts. A
//! changepoint sits at a date, not at a length.

use std::sync::Arc;

use lookback_series::{Period, Series, summary::mean};
use serde::{Deserialize, Serialize};

use super::pool::log_ratio;
use crate::{
    backtest::ALL_HISTORY,
    history::{
        Check, CheckPlan,
        cells::{Sweep, Test},
        defaults::spread,
        plan::Column,
    },
    notes::Skip,
    schedule::{Piece, Workload},
    stage::{Stage, Work},
};

const MOST_STARTS: usize = 28;
const MOST_SHIFTS: usize = 4;

/// How much a start must cut the log error: on average, averaged with all later starts, and at each
/// shift. Fitted.
const LEAST_GAIN: f64 = 0.35;
const LEAST_LATER_GAIN: f64 = 0.2;
const LEAST_GAIN_AT_EACH: f64 = 0.05;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct StartTable {
    /// Positions in the series, from 0 for all history.
    pub(super) starts: Vec<usize>,
    /// For each shift, each start's log error over all history's. NaN where it leaves too little.
    rows: Vec<(usize, Vec<f64>)>,
}

/// A check whose cells are in.
pub(crate) struct Starts(pub Check);

impl Starts {
    pub(crate) fn advised(self) -> Check {
        let Self(mut check) = self;
        check.advice = check.plan.wants_advice.then(|| check.advise());
        check
    }
}

impl Stage for Starts {
    type Work = StartWork;

    fn workloads(&self) -> Vec<Workload> {
        let Self(check) = self;
        let shifts = [check.plan.shifts.clone(), check.plan.check_shifts()];
        let is_suspect = |index: usize| {
            let tests = check.paired(index, 0);
            shifts.iter().any(|shifts| check.is_suspect(&tests, shifts))
        };
        let workload = |(index, series): (usize, &Series)| {
            let is_due = check.plan.wants_advice
                && check.sheets[index].starts.is_none()
                && is_suspect(index);
            let fits = (2 * MOST_STARTS * MOST_SHIFTS) as f64;
            Workload::whole(is_due, fits * check.plan.fitting.cost(series.values.len() / 2))
        };
        check.data.iter().enumerate().map(workload).collect()
    }

    fn work(&self, pieces: &[Piece]) -> StartWork {
        let series = pieces.iter().map(|piece| self.0.data.series(piece.series).clone()).collect();
        StartWork { plan: self.0.plan.clone(), series }
    }

    fn merge(&mut self, piece: Piece, output: Result<StartTable, Skip>) {
        let sheet = Arc::make_mut(&mut self.0.sheets[piece.series]);
        match output {
            Ok(table) => sheet.starts = Some(table),
            Err(reason) => sheet.skip(0, reason),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StartWork {
    plan: CheckPlan,
    series: Vec<Series>,
}

impl Work for StartWork {
    type Output = StartTable;

    fn run(self) -> Vec<Result<StartTable, Skip>> {
        self.series.iter().map(|series| Ok(StartTable::new(&self.plan, series))).collect()
    }
}

impl Check {
    /// For each start date of a series, its error over that with all history.
    pub(crate) fn ratios_by_start(&self, index: usize) -> Vec<(Period, f64)> {
        let series = self.data.series(index);
        let known = self.sheets[index].starts.clone();
        let table = known.unwrap_or_else(|| StartTable::new(&self.plan, series));
        let each = table.starts.iter().zip(table.means(&self.plan.shifts));
        let measured = each.filter(|(_, log_ratio)| log_ratio.is_finite());
        measured.map(|(&start, log_ratio)| (series.start + start, libm::exp(log_ratio))).collect()
    }
}

/// Up to a few of some shifts, spread over them.
fn some_of(shifts: &[usize]) -> impl Iterator<Item = usize> {
    let place = |step: usize| step * shifts.len().saturating_sub(1) / (MOST_SHIFTS - 1);
    (0..MOST_SHIFTS).filter_map(move |step| shifts.get(place(step)).copied())
}

impl StartTable {
    fn new(plan: &CheckPlan, series: &Series) -> Self {
        let mut shifts: Vec<usize> = some_of(&plan.shifts).collect();
        shifts.extend(some_of(&plan.check_shifts()));
        shifts.sort_unstable();
        shifts.dedup();

        let least = (plan.fitting.season + 1).max(6);
        let latest =
            series.values.len().saturating_sub(plan.origins.periods + plan.last_shift() + least);
        // Closer together near the end, where a change matters most.
        let ages = spread(2 * least, 2 * least + latest, MOST_STARTS, 1);
        let starts: Vec<usize> =
            ages.into_iter().rev().map(|age| 2 * least + latest - age).collect();

        let error_scale = plan.error_scale(series);
        let mut sweep = Sweep::new(plan);
        let row = |shift: usize| {
            let test = Test::new(plan, series, shift).ok()?;
            let mut error = |column| sweep.score(&test, column).ok().map(|(error, _)| error);
            let whole = error(Column::Model(ALL_HISTORY))?;
            let naive = error(Column::SeasonalNaive).unwrap_or(f64::NAN);
            let mut ratio = |start: usize| {
                let length = test.backtest.fold.origin.checked_sub(start)?;
                if length < least && start > 0 {
                    return None;
                }
                Some(log_ratio(error(Column::Model(length))?, whole, naive, error_scale))
            };
            Some((shift, starts.iter().map(|&start| ratio(start).unwrap_or(f64::NAN)).collect()))
        };
        Self { rows: shifts.into_iter().filter_map(row).collect(), starts }
    }

    /// A start's log ratio at the latest shift.
    pub(super) fn latest(&self, column: usize) -> Option<f64> {
        self.rows.first().map(|(_, ratios)| ratios[column]).filter(|ratio| ratio.is_finite())
    }

    /// Each start's mean log ratio over some shifts; NaN unless most of them have one.
    pub(super) fn means(&self, shifts: &[usize]) -> Vec<f64> {
        let rows = || self.rows.iter().filter(|(shift, _)| shifts.contains(shift));
        let of = |column: usize| {
            let known =
                || rows().map(move |(_, ratios)| ratios[column]).filter(|ratio| !ratio.is_nan());
            if known().count() * 2 >= rows().count() { mean(known()) } else { f64::NAN }
        };
        (0..self.starts.len()).map(of).collect()
    }

    /// The column of a start that does far better than all history at these shifts. After a real
    /// change every later start does so too, at every shift, which a lucky window does not.
    pub(super) fn choose(&self, shifts: &[usize]) -> Option<usize> {
        let means = self.means(shifts);
        let best = (1..means.len())
            .filter(|&column| means[column].is_finite())
            .min_by(|&a, &b| means[a].total_cmp(&means[b]))?;
        let later = mean(means[best..].iter().copied().filter(|ratio| ratio.is_finite()));
        let rows = self.rows.iter().filter(|(shift, _)| shifts.contains(shift));
        let worst = rows.clone().map(|(_, ratios)| ratios[best]).fold(f64::NEG_INFINITY, f64::max);
        let is_strong = rows.count() > 1
            && means[best] < -LEAST_GAIN
            && later < -LEAST_LATER_GAIN
            && worst < -LEAST_GAIN_AT_EACH;
        is_strong.then_some(best)
    }
}
