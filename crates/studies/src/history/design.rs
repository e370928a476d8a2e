//! A history check with its defaults worked out and its settings checked against the data.

use std::ops::Range;

use lookback_models::Stat;
use lookback_series::{Dataset, Series, keywords, words::grouped};
use serde::{Deserialize, Serialize};

use super::{
    Aggregate,
    defaults::{Defaults, spread},
};
use crate::{Job, Problem, fitter::Fitting};

pub const MOST_WINDOWS: u64 = 50_000_000;

/// More lengths than this make a chart that nobody can read, and a long wait.
const MOST_LENGTHS: usize = 20_000;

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
    pub lengths: Vec<usize>,
    pub stat: Stat,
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
            defaults: Defaults::of(dataset.calendar, fitting.season),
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
            lengths,
            stat: job.stat.unwrap_or(Stat::Mape),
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

        let mut notes = design.fitting.notes(job, dataset);
        if job.periodvalid.is_none() && periodvalid < sizing.defaults.periodvalid {
            let periods = |count| dataset.calendar.interval.periods(count);
            notes.push(format!(
                "The series are short, so each test forecasts {} instead of {}.",
                periods(periodvalid),
                periods(sizing.defaults.periodvalid)
            ));
        }
        notes.extend(design.allow_for_zeros(job, dataset));
        Ok((design, notes))
    }

    /// The test at a shift, if the series is long enough to have one.
    pub(super) fn test(&self, series: &Series, shift: usize) -> Option<Test> {
        let length = series.values.len();
        let origin = length.checked_sub(self.periodvalid + shift).filter(|&origin| origin > 0)?;
        let start = if self.scoring == Scoring::Fixed { length - self.periodvalid } else { origin };
        Some(Test { origin, scored: start..start + self.periodvalid })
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
                scored += actual.iter().filter(|value| !value.is_nan()).count() as u64;
            }
        }
        let share = zeros as f64 / scored as f64;
        if job.stat.is_none() && share > MOST_ZEROS_FOR_MAPE {
            self.stat = Stat::Rmsse;
            return Some(format!(
                "{:.0}% of the scored actuals are zero, which MAPE cannot score, so the error is RMSSE: 1 is as good as repeating the last season.",
                100.0 * share
            ));
        }
        (zeros > 0 && self.stat == Stat::Mape)
            .then(|| format!("MAPE cannot score an actual of zero, so it passes over {} of the {} scored actuals.", grouped(zeros), grouped(scored)))
    }
}

/// Fits a job's settings to the lengths of the series.
struct Sizing<'a> {
    job: &'a Job,
    dataset: &'a Dataset,
    defaults: Defaults,
    typical: usize,
    longest: usize,
}

impl Sizing<'_> {
    fn too_long(&self, option: &str, most: usize) -> Problem {
        let length = self.dataset.calendar.interval.periods(self.longest);
        Problem::at(
            option,
            format!("The longest series has {length}, so at most {most} fits here."),
        )
    }

    fn periodvalid(&self) -> Result<usize, Problem> {
        match self.job.periodvalid {
            _ if self.longest < 2 => {
                Err(Problem::new("A history check needs a series with at least two values."))
            }
            Some(typed) if typed >= self.longest => {
                Err(self.too_long("periodvalid", self.longest - 1))
            }
            Some(typed) => Ok(typed),
            None => Ok(self.defaults.periodvalid.min(self.typical / 3).max(1)),
        }
    }

    fn shifts(&self, periodvalid: usize) -> Result<Vec<usize>, Problem> {
        let (job, defaults) = (self.job, &self.defaults);
        let most = self.longest - periodvalid - 1;
        let first = job.shiftfrom.unwrap_or(0);
        // Shifts may use up a third of what the typical series has to learn from.
        let room = self.typical.saturating_sub(periodvalid + first) / 3;
        let last = job.shiftto.unwrap_or(first + defaults.shiftto.min(room));
        if first > most {
            return Err(self.too_long("shiftfrom", most));
        } else if last > most {
            return Err(self.too_long("shiftto", most));
        } else if first > last {
            return Err(Problem::at(
                "shiftfrom",
                format!("The first shift is above the last. At most {last} fits here."),
            ));
        }
        let step = job.shiftby.unwrap_or_else(|| {
            let (day, week) = (self.dataset.calendar.hours().slots, self.dataset.calendar.week());
            let even = ((last - first) / (defaults.shiftto / defaults.shiftby) / day).max(1) * day;
            let varied = if week.is_some_and(|week| even % week == 0 && even > day) {
                even - day
            } else {
                even
            };
            if job.shiftto.is_some() && week.is_none() {
                defaults.shiftby.min((last - first).max(1))
            } else {
                varied.min(defaults.shiftby)
            }
        });
        Ok((first..=last).step_by(step).collect())
    }

    fn lengths(&self, periodvalid: usize, shifts: &[usize]) -> Result<Vec<usize>, Problem> {
        let (job, defaults) = (self.job, &self.defaults);
        let available = self.longest - periodvalid - shifts[0];
        let room = match job.short {
            Some(Short::Drop) => {
                self.typical.saturating_sub(periodvalid + shifts[shifts.len() - 1]).max(1)
            }
            _ => available,
        };
        let usual_most = if job.minhist > Some(defaults.maxhist) {
            room.min(job.minhist.unwrap_or(0) + defaults.maxhist)
        } else {
            room.min(defaults.maxhist)
        };
        let most = job.maxhist.unwrap_or(usual_most.max(job.minhist.unwrap_or(1)));
        let least =
            job.minhist.unwrap_or(if defaults.minhist < most { defaults.minhist } else { 1 });
        if least > most {
            return Err(Problem::at(
                "minhist",
                format!("The shortest history is above the longest. At most {most} fits here."),
            ));
        } else if least > available {
            return Err(self.too_long("minhist", available));
        }
        match (job.histby, defaults.spread) {
            (None, Some((count, unit))) => Ok(spread(least, most, count, unit)),
            (step, _) if (most - least) / step.unwrap_or(1) >= MOST_LENGTHS => {
                let message = format!(
                    "The limit is {} lengths, and {} windows. No test has more than {available} periods to learn from.",
                    grouped(MOST_LENGTHS as u64),
                    grouped(MOST_WINDOWS)
                );
                Err(Problem::at("maxhist", message))
            }
            (step, _) => Ok((least..=most).step_by(step.unwrap_or(1)).collect()),
        }
    }
}
