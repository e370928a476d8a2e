//! The one stage of the studies in which each series stands alone.

use std::{ops::Range, sync::Arc};

use lookback_series::{
    OptionName, Period, Periods, Problem, Series,
    words::{grouped, list, quoted},
};
use serde::{Deserialize, Serialize};

use crate::{
    notes::{Note, Skip},
    options::{DateContext, Moment, Reader},
    prepare::Prepared,
    schedule::{Piece, Workload},
    stage::{Stage, Work},
};

/// What to find out about one series.
pub(crate) trait Analysis: Clone + PartialEq {
    type Finding;

    /// The most periods at a time, where a finding holds several numbers for each.
    const MOST_PERIODS: usize = 2_000_000;

    /// In microseconds.
    fn cost(&self, series: &Series) -> f64;

    fn analyse(&self, series: &Series) -> Result<Self::Finding, Skip>;
}

/// Which series to look at, and which of their dates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scope {
    series: Option<String>,
    start: Option<Moment>,
    end: Option<Moment>,
}

impl Scope {
    pub(crate) fn read(options: Reader) -> Result<Self, Problem> {
        Ok(Self {
            series: options.given(OptionName::Series)?,
            start: options.given(OptionName::Start)?,
            end: options.given(OptionName::End)?,
        })
    }

    pub(crate) fn narrow_to(&mut self, id: &str) {
        self.series = Some(id.into());
    }

    /// The id counts as it is written, or else in another letter case.
    fn indexes(&self, data: &Prepared) -> Result<Range<usize>, Problem> {
        let Some(id) = &self.series else { return Ok(0..data.len()) };
        let lower = id.to_lowercase();
        let exact = data.iter().position(|series| series.id == *id);
        let found = exact
            .or_else(|| data.iter().position(|series| series.id.trim().to_lowercase() == lower));
        found.map(|index| index..index + 1).ok_or_else(|| {
            let known = list(data.iter().map(|series| quoted(&series.id)), 4);
            let message = format!("The file has no series {}. It has {known}.", quoted(id));
            Problem::at(OptionName::Series, message)
        })
    }

    fn periods(&self, data: &Prepared) -> Result<Periods, Problem> {
        let dates = |option| DateContext::new(&data.reading, option);
        let mut periods = Periods { start: Period(i64::MIN), end: Period(i64::MAX) };
        if let Some(start) = self.start {
            periods.start = dates(OptionName::Start).first_period(start)?;
        }
        if let Some(end) = self.end {
            periods.end = dates(OptionName::End).periods(end)?.end;
        }
        Ok(periods)
    }
}

pub(crate) struct EachSeries<A: Analysis> {
    pub data: Prepared,
    pub analysis: A,
    pub notes: Vec<Note>,
    indexes: Range<usize>,
    periods: Periods,
    findings: Vec<Option<Result<Arc<A::Finding>, Skip>>>,
}

impl<A: Analysis> EachSeries<A> {
    /// Findings that still hold are taken from an `earlier` run.
    pub(crate) fn new<'a>(
        analysis: A,
        scope: &Scope,
        data: Prepared,
        notes: Vec<Note>,
        mut earlier: impl Iterator<Item = &'a Self>,
    ) -> Result<Self, Problem>
    where
        A: 'a,
    {
        let indexes = scope.indexes(&data)?;
        let periods = scope.periods(&data)?;
        let size: usize = indexes.clone().map(|index| data.series(index).values.len()).sum();
        if size > A::MOST_PERIODS {
            let most = grouped(A::MOST_PERIODS as u64);
            let message = format!("This study takes {most} periods at a time. Name one series.");
            return Err(Problem::at(OptionName::Series, message));
        }
        let earlier = earlier.find(|run| run.analysis == analysis && run.periods == periods);
        let kept = |index: usize| {
            if let Some(fault) = data.fault(index) {
                return Some(Err(fault.clone()));
            }
            let run = earlier.filter(|run| run.data.has_same_series(&data, index))?;
            let finding = run.findings.get(index.checked_sub(run.indexes.start)?)?;
            finding.clone().filter(Result::is_ok)
        };
        let findings = indexes.clone().map(kept).collect();
        Ok(Self { data, analysis, notes, indexes, periods, findings })
    }

    /// The series as far as it lies between the dates asked for.
    pub(crate) fn series(&self, index: usize) -> Series {
        self.data.series(index).cut(self.periods)
    }

    /// With each series' place among the file's.
    pub(crate) fn findings(&self) -> impl Iterator<Item = (usize, Result<&A::Finding, &Skip>)> {
        let each = self.indexes.clone().zip(&self.findings);
        each.filter_map(|(index, finding)| Some((index, finding.as_ref()?.as_deref())))
    }
}

impl<A: Analysis> Stage for EachSeries<A> {
    type Work = AnalysisWork<A>;

    fn workloads(&self) -> Vec<Workload> {
        let workload = |(index, series): (usize, &Series)| {
            let is_due = self.indexes.contains(&index)
                && self.findings[index - self.indexes.start].is_none();
            Workload::whole(is_due, self.analysis.cost(series))
        };
        self.data.iter().enumerate().map(workload).collect()
    }

    fn work(&self, pieces: &[Piece]) -> AnalysisWork<A> {
        let series = pieces.iter().map(|piece| self.series(piece.series)).collect();
        AnalysisWork { analysis: self.analysis.clone(), series }
    }

    fn merge(&mut self, piece: Piece, output: Result<A::Finding, Skip>) {
        self.findings[piece.series - self.indexes.start] = Some(output.map(Arc::new));
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct AnalysisWork<A> {
    analysis: A,
    series: Vec<Series>,
}

impl<A: Analysis> Work for AnalysisWork<A> {
    type Output = A::Finding;

    fn run(self) -> Vec<Result<A::Finding, Skip>> {
        let analyse = |series: &Series| {
            series.present().next().ok_or(Skip::NoValuesInRange)?;
            self.analysis.analyse(series)
        };
        self.series.iter().map(analyse).collect()
    }
}
