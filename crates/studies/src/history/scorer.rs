//! Fits and scores cells. A series' cells are numbered by shift, then by column.

use std::ops::Range;

use lookback_models::{FitError, ModelSpec};
use lookback_series::Series;
use serde::{Deserialize, Serialize};

use super::design::{Design, Test};
use crate::fitter::Fitter;

/// Why a test has no error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Unscored {
    Pending,
    TooShort,
    NoActuals,
    ZeroActuals,
    NoScale,
    NoFit(FitError),
}

/// The model that a cell really used, or why it has no error.
pub(super) type FitOutcome = Result<ModelSpec, Unscored>;

/// The few different fates of many cells.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct FitOutcomes(pub Vec<FitOutcome>);

impl FitOutcomes {
    pub(super) fn index(&mut self, outcome: FitOutcome) -> u16 {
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
    pub(super) errors: Vec<f64>,
    /// Indexes into `outcomes`.
    pub(super) tags: Vec<u16>,
    pub(super) outcomes: FitOutcomes,
}

impl Design {
    /// A column for each length, one for all history if there is to be advice, and one for the seasonal naive.
    pub(super) fn columns(&self) -> usize {
        self.lengths.len() + usize::from(self.wants_advice) + 1
    }
}

pub(crate) struct Scorer<'a> {
    design: &'a Design,
    fitter: Fitter<'a>,
    baseline: Fitter<'a>,
}

impl<'a> Scorer<'a> {
    pub(crate) fn new(design: &'a Design) -> Self {
        let baseline = design.fitting.reference();
        Self { design, fitter: design.fitting.fitter(), baseline }
    }

    /// Fails, with the reason, if the model cannot apply to the series.
    pub(crate) fn cells(&mut self, series: &Series, cells: Range<usize>) -> Result<Cells, String> {
        let columns = self.design.columns();
        let mut found = Cells {
            errors: Vec::with_capacity(cells.len()),
            tags: Vec::with_capacity(cells.len()),
            ..Cells::default()
        };
        for (row, shift) in self
            .design
            .rows()
            .enumerate()
            .take(cells.end.div_ceil(columns))
            .skip(cells.start / columns)
        {
            let test = self.scorable(series, shift);
            let mut last = None;
            for column in
                cells.start.saturating_sub(row * columns)..columns.min(cells.end - row * columns)
            {
                let length = self
                    .design
                    .lengths
                    .get(column)
                    .copied()
                    .or((column + 1 < columns).then_some(usize::MAX));
                let is_on_curve = row < self.design.shifts.len() && length != Some(usize::MAX);
                // Histories that are cut at the series' start are one window, fitted once.
                let key =
                    test.as_ref().ok().map(|(test, _)| length.map(|length| test.window(length)));
                let cell = match last {
                    Some((ref last_key, cell)) if *last_key == key => cell,
                    _ => {
                        let (error, outcome) = match &test {
                            Ok((test, scale)) => match self.score(series, test, length, *scale) {
                                Err(error)
                                    if is_on_curve
                                        && !matches!(
                                            error,
                                            FitError::Empty | FitError::Unstable
                                        ) =>
                                {
                                    return Err(error.to_string());
                                }
                                Err(error) => (f64::NAN, Err(Unscored::NoFit(error))),
                                Ok((error, used)) => (error, Ok(used)),
                            },
                            Err(reason) => (f64::NAN, Err(*reason)),
                        };
                        (error, found.outcomes.index(outcome))
                    }
                };
                found.errors.push(cell.0);
                found.tags.push(cell.1);
                last = Some((key, cell));
            }
        }
        Ok(found)
    }

    /// The test at a shift and the scale of its errors, if any forecast of it could be scored.
    pub(super) fn scorable(&self, series: &Series, shift: usize) -> Result<(Test, f64), Unscored> {
        let design = self.design;
        let test = design.test(series, shift).ok_or(Unscored::TooShort)?;
        let actual = &series.values[test.scored.clone()];
        let scale = design.stat.scale(&series.values[..test.origin], design.fitting.season);
        if actual.iter().all(|value| value.is_nan()) {
            Err(Unscored::NoActuals)
        } else if design.stat.of(actual, actual).is_nan() {
            Err(Unscored::ZeroActuals)
        } else if scale.is_normal() {
            Ok((test, scale))
        } else {
            Err(Unscored::NoScale)
        }
    }

    /// The error with a history of at most `length`, or of the seasonal naive with none given.
    pub(super) fn score(
        &mut self,
        series: &Series,
        test: &Test,
        length: Option<usize>,
        scale: f64,
    ) -> Result<(f64, ModelSpec), FitError> {
        let fitter = if length.is_some() { &mut self.fitter } else { &mut self.baseline };
        let fit = fitter.fit(series, test.window(length.unwrap_or(usize::MAX)), test.horizon())?;
        let forecast = &fit.forecast()[test.scored.start - test.origin..];
        let error = self.design.stat.of(&series.values[test.scored.clone()], forecast) / scale;
        if error.is_finite() { Ok((error, fit.used())) } else { Err(FitError::Unstable) }
    }
}
