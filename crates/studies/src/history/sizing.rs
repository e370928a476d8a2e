//! Fits a history check's ranges to the data, or says what would fit.

use lookback_series::{Calendar, OptionName, Problem, words::grouped};

use super::{
    HistoryOptions, Short,
    defaults::{Defaults, spread},
    plan::MOST_WINDOWS,
};

/// More lengths than this make a chart that nobody can read, and a long wait.
const MOST_LENGTHS: usize = 20_000;

/// Fits a job's settings to the lengths of the series.
pub(super) struct Sizing<'a> {
    pub options: &'a HistoryOptions,
    pub calendar: Calendar,
    pub defaults: Defaults,
    pub typical: usize,
    pub longest: usize,
}

impl Sizing<'_> {
    fn too_long(&self, option: OptionName, most: usize) -> Problem {
        let length = self.calendar.interval.periods(self.longest);
        Problem::at(
            option,
            format!("The longest series has {length}, so at most {most} fits here."),
        )
    }

    pub(super) fn periodvalid(&self) -> Result<usize, Problem> {
        match self.options.periodvalid {
            _ if self.longest < 2 => {
                Err(Problem::new("A history check needs a series with at least two values."))
            }
            Some(typed) if typed >= self.longest => {
                Err(self.too_long(OptionName::PeriodValid, self.longest - 1))
            }
            Some(typed) => Ok(typed),
            None => Ok(self.defaults.periodvalid.min(self.typical / 3).max(1)),
        }
    }

    pub(super) fn shifts(&self, periodvalid: usize) -> Result<Vec<usize>, Problem> {
        let Self { options, defaults, .. } = self;
        let most = self.longest - periodvalid - 1;
        let first = options.shiftfrom;
        // Shifts may use up a third of what the typical series has to learn from.
        let room = self.typical.saturating_sub(periodvalid + first) / 3;
        let last = options.shiftto.unwrap_or(first + defaults.shiftto.min(room));
        if first > most {
            return Err(self.too_long(OptionName::ShiftFrom, most));
        } else if last > most {
            return Err(self.too_long(OptionName::ShiftTo, most));
        } else if first > last {
            return Err(Problem::at(
                OptionName::ShiftFrom,
                format!("The first shift is above the last. At most {last} fits here."),
            ));
        }
        let step = options.shiftby.unwrap_or_else(|| {
            let day = self.calendar.hours().slots;
            let week = self.calendar.week();
            let even = ((last - first) / (defaults.shiftto / defaults.shiftby) / day).max(1) * day;
            let varied = if week.is_some_and(|week| even.is_multiple_of(week) && even > day) {
                even - day
            } else {
                even
            };
            if options.shiftto.is_some() && week.is_none() {
                defaults.shiftby.min((last - first).max(1))
            } else {
                varied.min(defaults.shiftby)
            }
        });
        Ok((first..=last).step_by(step).collect())
    }

    pub(super) fn lengths(
        &self,
        periodvalid: usize,
        shifts: &[usize],
    ) -> Result<Vec<usize>, Problem> {
        let Self { options, defaults, .. } = self;
        let available = self.longest - periodvalid - shifts[0];
        let room = match options.short {
            Short::Drop => {
                self.typical.saturating_sub(periodvalid + shifts[shifts.len() - 1]).max(1)
            }
            Short::Cut => available,
        };
        let usual_most = if options.minhist > Some(defaults.maxhist) {
            room.min(options.minhist.unwrap_or(0) + defaults.maxhist)
        } else {
            room.min(defaults.maxhist)
        };
        let most = options.maxhist.unwrap_or(usual_most.max(options.minhist.unwrap_or(1)));
        let least =
            options.minhist.unwrap_or(if defaults.minhist < most { defaults.minhist } else { 1 });
        if least > most {
            return Err(Problem::at(
                OptionName::MinHist,
                format!("The shortest history is above the longest. At most {most} fits here."),
            ));
        } else if least > available {
            return Err(self.too_long(OptionName::MinHist, available));
        }
        match (options.histby, defaults.spread) {
            (None, Some((count, unit))) => Ok(spread(least, most, count, unit)),
            (step, _) if (most - least) / step.unwrap_or(1) >= MOST_LENGTHS => {
                let message = format!(
                    "The limit is {} lengths, and {} windows. No test has more than {available} periods to learn from.",
                    grouped(MOST_LENGTHS as u64),
                    grouped(MOST_WINDOWS)
                );
                Err(Problem::at(OptionName::MaxHist, message))
            }
            (step, _) => Ok((least..=most).step_by(step.unwrap_or(1)).collect()),
        }
    }
}
