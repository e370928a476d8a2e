//! A history check with its defaults worked out and its settings checked against the data.

use std::ops::Range;

use lookback_models::ErrorMeasure;
use lookback_series::{Dataset, Series, keywords, summary::present, words::grouped};
use serde::{Deserialize, Serialize};

use super::{Aggregate, defaults::Defaults, sizing::Sizing};
use crate::{Job, Problem, Switch, fitter::Fitting};

pub const MOST_WINDOWS: u64 = 50_000_000;

/// With more zeros than this among the scored actuals, MAPE ignores too much.
const MOST_ZEROS_FOR_MAPE: f64 = 0.1;

keywords! {
    pub enum Scoring {
        Rolling = "rolling",
        Fixed = "fixed",
    }
}

keywords! {
    /// What becomes of a series that is shorter than the longest history needs.
    pub enum Short {
        Cut = "cut",
        Drop = "drop",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Design {
    pub fitting: Fitting,
    pub periodvalid: usize,
    pub shifts: Vec<usize>,
    /// Earlier origins that only the advice uses.
    extra_shifts: Vec<usize>,
    pub wants_advice: bool,
    pub lengths: Vec<usize>,
    pub stat: ErrorMeasure,
    pub aggrstat: Aggregate,
    pub scoring: Scoring,
    pub short: Short,
}

/// One series at one shift.
pub(super) struct Test {
    /// How many periods come before the forecast.
    pub origin: usize,
    pub scored: Range<usize>,
}

impl Test {
    pub(super) fn horizon(&self) -> usize {
        self.scored.end - self.origin
    }

    /// The positions that a history of at most `length` covers.
    pub(super) fn window(&self, length: usize) -> Range<usize> {
        self.origin.saturating_sub(length)..self.origin
    }
}

impl Design {
    /// Defaults shrink to fit the file. What the user typed never does. Also gives the notes on them.
    pub(super) fn new(job: &Job, dataset: &Dataset) -> Result<(Self, Vec<String>), Problem> {
        let fitting = Fitting::new(job, dataset);
        let mut sizes: Vec<usize> =
            dataset.series.iter().map(|series| series.values.len()).collect();
        let middle = sizes.len() / 2;
        let typical = *sizes.select_nth_unstable(middle).1;
        let sizing = Sizing {
            job,
            dataset,
            defaults: Defaults::of(dataset.calendar, fitting.season)
                .shared_by(dataset.series.len()),
            typical,
            longest: dataset.longest(),
        };

        let periodvalid = sizing.periodvalid()?;
        let shifts = sizing.shifts(periodvalid)?;
        let lengths = sizing.lengths(periodvalid, &shifts)?;
        let windows = [dataset.series.len(), shifts.len(), lengths.len()]
            .iter()
            .fold(1, |product: u64, &factor| product.saturating_mul(factor as u64));
        if windows > MOST_WINDOWS {
            let message = format!(
                "That is {} windows, and the limit is {}. Take longer steps between histories or shifts.",
                grouped(windows),
                grouped(MOST_WINDOWS)
            );
            return Err(Problem::at("histby", message));
        }
        let mut design = Self {
            fitting,
            periodvalid,
            shifts,
            extra_shifts: Vec::new(),
            wants_advice: job.advice != Some(Switch::Off),
            lengths,
            stat: job.stat.unwrap_or(ErrorMeasure::Mape),
            aggrstat: job.aggrstat.unwrap_or(Aggregate::MEDIAN),
            scoring: job.scoring.unwrap_or(Scoring::Rolling),
            short: job.short.unwrap_or(Short::Cut),
        };
        if design.least_length() > sizing.longest {
            let message = format!(
                "No series has the {} periods that this needs; the longest has {}. Cut short series, or test less history.",
                design.least_length(),
                sizing.longest
            );
            return Err(Problem::at("short", message));
        }

        design.add_extra_shifts(dataset.series.len(), typical);
        let mut notes = design.fitting.notes(job);
        if job.periodvalid.is_none() && periodvalid < sizing.defaults.periodvalid {
            let periods = |count| dataset.calendar.duration(count);
            notes.push(format!(
                "The series are short, so each test forecasts {} instead of {}.",
                periods(periodvalid),
                periods(sizing.defaults.periodvalid)
            ));
        }
        notes.extend(design.allow_for_zeros(job, dataset));
        Ok((design, notes))
    }

    /// Every shift that has a row of cells.
    pub(super) fn rows(&self) -> impl Iterator<Item = usize> + Clone {
        self.shifts.iter().chain(&self.extra_shifts).copied()
    }

    /// The first shift whose test ends before the latest test's scored periods begin.
    pub(super) fn check_from(&self) -> usize {
        self.shifts[0] + self.span_of_a_test()
    }

    /// The shifts on which the advice's check chooses start dates.
    pub(super) fn check_shifts(&self) -> Vec<usize> {
        let from = self.check_from();
        self.rows().filter(|shift| (from..=from + self.periodvalid).contains(shift)).collect()
    }

    /// How far apart two shifts must be for their tests not to overlap. Fixed tests always do.
    pub(super) fn span_of_a_test(&self) -> usize {
        if self.scoring == Scoring::Fixed {
            lookback_tables::MOST_PERIODS as usize
        } else {
            self.periodvalid
        }
    }

    /// The advice's check needs tests before the latest, and few series need more that do not
    /// overlap. There are never more of them than of the user's own.
    fn add_extra_shifts(&mut self, series_count: usize, typical: usize) {
        const ENOUGH_TESTS: usize = 24;
        let (span, last) = (self.periodvalid, self.shifts[self.shifts.len() - 1]);
        let near = [2, 1].map(|halves| self.shifts[0] + span + halves * span / 2);
        let far = (1..ENOUGH_TESTS / series_count).map(|step| last.max(near[0]) + step * span);
        let room =
            typical.saturating_sub(span + (2 * self.fitting.season).max(span).min(typical / 2));
        let mut extra: Vec<usize> =
            near.into_iter().chain(far).filter(|&shift| shift > last && shift <= room).collect();
        extra.dedup();
        extra.truncate(if self.wants_advice && self.scoring == Scoring::Rolling {
            self.shifts.len()
        } else {
            0
        });
        extra.sort_unstable();
        self.extra_shifts = extra;
    }

    /// The test at a shift, if the series is long enough to have one.
    pub(super) fn test(&self, series: &Series, shift: usize) -> Option<Test> {
        let length = series.values.len();
        let origin = length.checked_sub(self.periodvalid + shift).filter(|&origin| origin > 0)?;
        let start = if self.scoring == Scoring::Fixed { length - self.periodvalid } else { origin };
        Some(Test { origin, scored: start..start + self.periodvalid })
    }

    /// Among many zeros, a lucky forecast of zero would outweigh any number of bad misses in a mean
    /// of log ratios. The advice then takes differences instead, over this usual error.
    pub(super) fn error_scale(&self, series: &Series) -> Option<f64> {
        let zeros = series.values.iter().filter(|&&value| value == 0.0).count();
        match self.stat {
            _ if zeros as f64 <= MOST_ZEROS_FOR_MAPE * series.values.len() as f64 => None,
            ErrorMeasure::Mape | ErrorMeasure::Wape => None,
            ErrorMeasure::Smape => Some(100.0),
            ErrorMeasure::Mase | ErrorMeasure::Rmsse => Some(1.0),
            ErrorMeasure::Mae | ErrorMeasure::Rmse => {
                Some(ErrorMeasure::Rmsse.scale(&series.values, self.fitting.season))
                    .filter(|scale| scale.is_normal())
            }
        }
    }

    /// The fewest periods with which a series takes part.
    pub(super) fn least_length(&self) -> usize {
        self.periodvalid
            + match self.short {
                Short::Cut => self.shifts[0] + 1,
                Short::Drop => {
                    self.shifts[self.shifts.len() - 1] + self.lengths[self.lengths.len() - 1]
                }
            }
    }

    /// Moves the default statistic off MAPE if zeros are common, and says how they are treated.
    fn allow_for_zeros(&mut self, job: &Job, dataset: &Dataset) -> Option<String> {
        let (mut zeros, mut scored) = (0_u64, 0_u64);
        for series in
            dataset.series.iter().filter(|series| series.values.len() >= self.least_length())
        {
            for test in self.shifts.iter().filter_map(|&shift| self.test(series, shift)) {
                let actual = &series.values[test.scored];
                zeros += actual.iter().filter(|&&value| value == 0.0).count() as u64;
                scored += present(actual).count() as u64;
            }
        }
        let share = zeros as f64 / scored as f64;
        if job.stat.is_none() && share > MOST_ZEROS_FOR_MAPE {
            self.stat = ErrorMeasure::Rmsse;
            return Some(format!(
                "{:.0}% of the scored actuals are zero, which MAPE cannot score, so the error is RMSSE: 1 is as good as repeating the last season.",
                100.0 * share
            ));
        }
        (zeros > 0 && self.stat == ErrorMeasure::Mape)
            .then(|| format!("MAPE cannot score an actual of zero, so it passes over {} of the {} scored actuals.", grouped(zeros), grouped(scored)))
    }
}
