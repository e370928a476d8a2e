//! Chooses the periods that the records are put into.

use lookback_series::{
    Calendar, Interval, OptionName, Period, Periods, Problem, Stamp, summary::quantile,
};

use super::{
    records::{Records, Repeats},
    spacing::Spacing,
};
use crate::{Keep, ReadOptions, layout::Observations};

/// Series with rows in fewer of their periods than this are not regular at that interval.
const REGULAR_COVERAGE: f64 = 0.7;

pub(super) struct Grid {
    pub calendar: Calendar,
    /// The calendar of the file's own dates.
    pub natural: Calendar,
    /// Rows stand for single events, so that no row means that nothing happened.
    pub is_order_lines: bool,
    /// The periods with values that are kept.
    pub kept: Periods,
    /// The first and last, if they are only partly covered.
    pub incomplete: Vec<Period>,
}

impl Grid {
    pub(super) fn choose(
        observations: &Observations,
        records: &Records,
        repeats: &Repeats,
        options: &ReadOptions,
    ) -> Result<Self, Problem> {
        let spacing = Spacing::new(records.valued_stamps());
        let (Some(&first), Some(&last)) = (spacing.stamps().first(), spacing.stamps().last())
        else {
            return Err(Problem::at(OptionName::Y, "The value column has no numbers."));
        };
        let natural = natural_calendar(observations, records, &spacing);
        let is_order_lines = natural.week().is_some() && {
            let extra_rows = match natural.interval {
                Interval::Days(_) => {
                    repeats.count - repeats.exact + spacing.stamps().len()
                        - spacing.periods(natural).len()
                }
                _ => 0,
            };
            extra_rows * 20 > observations.time.len()
                || records.coverage(natural) < REGULAR_COVERAGE
        };
        // Orders would share a slot now and then. These are counts whose zeros were left out.
        let is_slotted =
            natural.hours().slots > 1 && natural.interval.seconds() >= 300 && repeats.count == 0;
        let calendar = match options.interval {
            Some(interval) => chosen_calendar(interval, natural, &spacing, is_order_lines)?,
            None if is_order_lines && !is_slotted => {
                let coarser = [Interval::DAY, Interval::ISO_WEEK].map(Calendar::from);
                let mut calendars = [natural].into_iter().chain(coarser);
                calendars
                    .find(|&calendar| records.coverage(calendar) >= REGULAR_COVERAGE)
                    .unwrap_or(Interval::MONTH.into())
            }
            None => natural,
        };

        let mut grid = Self {
            calendar,
            natural,
            is_order_lines,
            kept: Periods::inclusive(calendar.period(first), calendar.period(last)),
            incomplete: Vec::new(),
        };
        if grid.is_rolled_up() && options.partial != Some(Keep::Keep) {
            grid.drop_incomplete(&spacing)?;
        }
        Ok(grid)
    }

    pub(super) fn is_rolled_up(&self) -> bool {
        self.calendar.interval.seconds() > self.natural.interval.seconds()
    }

    /// Leaves out a first or last period of which the file misses more than its usual gaps explain.
    fn drop_incomplete(&mut self, spacing: &Spacing) -> Result<(), Problem> {
        let fine = spacing.periods(self.natural);
        let mut skipped: Vec<f64> =
            fine.windows(2).map(|pair| (pair[1] - pair[0] - 1) as f64).collect();
        let usual = quantile(&mut skipped, 0.99).max(0.0) as i64;
        // The last fine period that starts before a coarse one does.
        let fine_before =
            |period: Period| self.natural.period(Stamp(self.calendar.start(period).0 - 1));
        let Periods { start, end } = self.kept;
        if fine[0] - fine_before(start) - 1 > usual {
            self.incomplete.push(start);
            self.kept.start = start + 1;
        }
        if fine_before(end) - fine[fine.len() - 1] > usual {
            self.incomplete.push(end - 1);
            self.kept.end = end - 1;
        }
        if self.kept.is_empty() {
            let unit = self.calendar.interval.unit();
            let message =
                format!("The file does not cover one whole {unit}. Choose a shorter interval.");
            return Err(Problem::at(OptionName::Interval, message));
        }
        Ok(())
    }
}

/// Series may date their weeks or months on different days, and together look daily, so a long
/// regular series has the say.
fn natural_calendar(observations: &Observations, records: &Records, all: &Spacing) -> Calendar {
    let together = all.natural(observations.dates.grain);
    let longest = records.groups().max_by_key(|group| group.len()).unwrap_or_default();
    let own = Spacing::new(longest.iter().map(|&record| records.stamp(record)));
    let alone = own.natural(observations.dates.grain);
    let is_regular = own.stamps().len() >= 8 && own.coverage(alone) > 0.9;
    if together.week().is_some() && alone.week().is_none() && is_regular { alone } else { together }
}

fn chosen_calendar(
    interval: Interval,
    natural: Calendar,
    spacing: &Spacing,
    is_order_lines: bool,
) -> Result<Calendar, Problem> {
    let (unit, own) = (natural.interval.unit(), natural.interval);
    if (interval == Interval::Numbered) != (own == Interval::Numbered) {
        let message = match own {
            Interval::Numbered => {
                "The periods have numbers and no dates, so they have no interval. Set the season length (SEASONALITY) instead."
            }
            _ => {
                "OBS is for periods without dates. Set the date column (TIMEID) to none to number the rows."
            }
        };
        return Err(Problem::at(OptionName::Interval, message));
    }
    if interval.seconds() < own.seconds() && !is_order_lines && spacing.stamps().len() > 2 {
        let message = format!(
            "The file has one date each {unit}, which cannot be split into {}s. Use {own} or a longer interval.",
            interval.unit()
        );
        return Err(Problem::at(OptionName::Interval, message));
    }
    Ok(spacing.calendar(interval))
}
