//! The first stage of a check: the backtest, swept over lengths of history. A series' cells are
//! numbered by shift, then by column.

use std::{ops::Range, sync::Arc};

use lookback_models::{FitError, ModelSpec, cross_validation::Scorer};
use lookback_series::Series;
use serde::{Deserialize, Serialize};

use super::{Check, CheckPlan, Sheet, plan::Column};
use crate::{
    backtest::{ALL_HISTORY, Backtest},
    fitter::Fitter,
    notes::{Skip, Unscored},
    schedule::{Piece, Workload},
    stage::{Stage, Work},
};

/// The model that a cell really used, or why it has no error.
pub(crate) type FitOutcome = Result<ModelSpec, Unscored>;

/// The few different outcomes of many cells, which refer to them by a tag.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct FitOutcomes(pub Vec<FitOutcome>);

impl FitOutcomes {
    fn tag(&mut self, outcome: FitOutcome) -> u16 {
        let index = self.0.iter().rposition(|known| *known == outcome).unwrap_or_else(|| {
            self.0.push(outcome);
            self.0.len() - 1
        });
        index as u16
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Cells {
    /// NaN where a cell is unscored.
    errors: Vec<f64>,
    tags: Vec<u16>,
    outcomes: FitOutcomes,
}

impl Stage for Check {
    type Work = CellWork;

    fn workloads(&self) -> Vec<Workload> {
        let plan = &self.plan;
        let usual_length = plan.lengths.iter().sum::<usize>() / plan.lengths.len();
        let workload = |(series, sheet): (&Series, &Arc<Sheet>)| {
            let is_due = sheet.skipped.is_none() && sheet.errors.is_empty();
            Workload {
                units: if is_due { plan.rows().count() * plan.columns() } else { 0 },
                cost: plan.fitting.cost(usual_length.min(series.values.len()))
                    + 0.005 * plan.origins.periods as f64,
                batch: plan.columns(),
            }
        };
        self.data.iter().zip(&self.sheets).map(workload).collect()
    }

    fn work(&self, pieces: &[Piece]) -> CellWork {
        let share = |piece: &Piece| (self.data.series(piece.series).clone(), piece.units.clone());
        CellWork { plan: self.plan.clone(), shares: pieces.iter().map(share).collect() }
    }

    fn merge(&mut self, piece: Piece, output: Result<Cells, Skip>) {
        let sheet = Arc::make_mut(&mut self.sheets[piece.series]);
        let cells = match output {
            Ok(cells) => cells,
            Err(reason) => return sheet.skip(piece.units.start, reason),
        };
        let tags: Vec<u16> =
            cells.outcomes.0.into_iter().map(|one| self.outcomes.tag(one)).collect();
        let size = self.plan.rows().count() * self.plan.columns();
        sheet.errors.resize(size, f64::NAN);
        sheet.tags.resize(size, 0);
        sheet.errors[piece.units.clone()].copy_from_slice(&cells.errors);
        for (tag, own) in sheet.tags[piece.units].iter_mut().zip(cells.tags) {
            *tag = tags[usize::from(own)];
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct CellWork {
    plan: CheckPlan,
    /// Each series, with the numbers of the cells to fill.
    shares: Vec<(Series, Range<usize>)>,
}

impl Work for CellWork {
    type Output = Cells;

    fn run(self) -> Vec<Result<Cells, Skip>> {
        let mut sweep = Sweep::new(&self.plan);
        self.shares.iter().map(|(series, cells)| sweep.cells(series, cells.clone())).collect()
    }
}

/// A fold that can be scored.
pub(super) struct Test<'a> {
    pub backtest: Backtest<'a>,
    scorer: Scorer<'a>,
}

impl<'a> Test<'a> {
    pub(super) fn new(
        plan: &CheckPlan,
        series: &'a Series,
        shift: usize,
    ) -> Result<Self, Unscored> {
        let fold = plan.fold(series, shift).ok_or(Unscored::TooShort)?;
        let backtest = Backtest::new(&plan.fitting, series, fold);
        let scorer = backtest.scorer(plan.measure).map_err(Unscored::Unscorable)?;
        Ok(Self { backtest, scorer })
    }
}

pub(super) struct Sweep<'a> {
    plan: &'a CheckPlan,
    fitter: Fitter<'a>,
    naive: Fitter<'a>,
}

impl<'a> Sweep<'a> {
    pub(super) fn new(plan: &'a CheckPlan) -> Self {
        Self { plan, fitter: plan.fitting.fitter(), naive: plan.fitting.naive() }
    }

    /// Fails if the model cannot apply to the series.
    fn cells(&mut self, series: &Series, cells: Range<usize>) -> Result<Cells, Skip> {
        let columns = self.plan.columns();
        let mut found = Cells {
            errors: Vec::with_capacity(cells.len()),
            tags: Vec::with_capacity(cells.len()),
            ..Cells::default()
        };
        let rows = self.plan.rows().enumerate().take(cells.end.div_ceil(columns));
        for (row, shift) in rows.skip(cells.start / columns) {
            let first = row * columns;
            let wanted = cells.start.saturating_sub(first)..columns.min(cells.end - first);
            match Test::new(self.plan, series, shift) {
                Ok(test) => self.row(&test, row < self.plan.shifts.len(), wanted, &mut found)?,
                Err(reason) => {
                    let tag = found.outcomes.tag(Err(reason));
                    found.errors.extend(wanted.clone().map(|_| f64::NAN));
                    found.tags.extend(wanted.map(|_| tag));
                }
            }
        }
        Ok(found)
    }

    fn row(
        &mut self,
        test: &Test,
        is_on_curve: bool,
        columns: Range<usize>,
        found: &mut Cells,
    ) -> Result<(), Skip> {
        let mut last_fitted = None;
        let mut error = f64::NAN;
        let mut tag = 0;
        for column in columns.map(|index| self.plan.column(index)) {
            // Histories that are cut at the series' start are one window, fitted once.
            let window = match column {
                Column::Model(length) => Column::Model(length.min(test.backtest.fold.origin)),
                Column::SeasonalNaive => column,
            };
            if last_fitted.replace(window) != Some(window) {
                let scored = self.score(test, column);
                if let Err(failure) = scored
                    && is_on_curve
                    && column != Column::Model(ALL_HISTORY)
                    && !matches!(failure, FitError::Empty | FitError::Unstable)
                {
                    return Err(failure.into());
                }
                error = scored.map_or(f64::NAN, |(error, _)| error);
                tag = found.outcomes.tag(scored.map(|(_, used)| used).map_err(Unscored::NoFit));
            }
            found.errors.push(error);
            found.tags.push(tag);
        }
        Ok(())
    }

    /// The error, and the model really used.
    pub(super) fn score(
        &mut self,
        test: &Test,
        column: Column,
    ) -> Result<(f64, ModelSpec), FitError> {
        let fit = match column {
            Column::Model(length) => test.backtest.fit(&mut self.fitter, length)?,
            Column::SeasonalNaive => test.backtest.fit(&mut self.naive, ALL_HISTORY)?,
        };
        Ok((test.scorer.error(fit.forecast()).ok_or(FitError::Unstable)?, fit.used()))
    }
}
