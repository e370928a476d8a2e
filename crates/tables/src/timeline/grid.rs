//! Chooses the periods that the records are put into.

use lookback_series::{Calendar, Interval, OptionName, Periods, Problem, Stamp};

use super::{
    partial::Coverage,
    records::{Records, Repeats},
    spacing::{REGULAR_COVERAGE, Spacing},
};
use crate::{
    Decision, End, Guess, Keep, Partial, Reach, ReadOptions, Shortfall, layout::Observations,
};

/// Orders that were due to share a day so often, and never do, are no orders.
const DUE_REPEATS: f64 = 10.0;

pub(super) struct Grid {
    pub calendar: Calendar,
    /// The calendar of the file's own dates.
    pub natural: Calendar,
    /// Rows stand for single events, so that no row means that nothing happened.
    pub is_order_lines: bool,
    /// Rows are totals of their periods, but most periods have none.
    is_sparse: bool,
    /// The periods with values that are kept.
    pub kept: Periods,
    pub decisions: Vec<Decision>,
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
        if spacing.is_retail_calendar(natural) {
            return Err(Problem::at(
                OptionName::TimeId,
                "The dates are four and five weeks apart, as in a 4-4-5 calendar, and two fall in one month. Date each period by the month that it stands for.",
            ));
        }
        let extra_rows = match natural.interval {
            Interval::Days(_) => {
                let within_days = spacing.stamps().len() - spacing.periods(natural).len();
                repeats.count - repeats.exact + within_days
            }
            _ => 0,
        };
        let coverage = natural.week().map_or(1.0, |_| records.coverage(natural));
        let is_irregular = coverage < REGULAR_COVERAGE;
        // Orders would share a period now and then. These are totals whose zeros were left out.
        let is_sparse = is_irregular
            && repeats.count + extra_rows == 0
            && match natural.hours().slots {
                1 => {
                    let due_repeats = observations.time.len() as f64 * coverage / 2.0;
                    !observations.is_log
                        && due_repeats >= DUE_REPEATS
                        && spacing.coverage(natural) >= REGULAR_COVERAGE
                }
                _ => natural.interval.seconds() >= 300,
            };
        let is_order_lines =
            !is_sparse && (is_irregular || extra_rows * 20 > observations.time.len());
        let calendar = match options.interval {
            Some(interval) => {
                chosen_calendar(interval, natural, &spacing, is_order_lines || is_sparse)?
            }
            None if is_order_lines => roll_up_calendar(natural, records),
            None => natural,
        };

        let kept = Periods::inclusive(calendar.period(first), calendar.period(last));
        let mut grid =
            Self { calendar, natural, is_order_lines, is_sparse, kept, decisions: Vec::new() };
        if is_order_lines && options.interval.is_none() {
            grid.decisions.push(Guess::RolledUp { interval: calendar.interval }.into());
        }
        if grid.is_rolled_up() {
            grid.drop_partial(&spacing, options.partial);
        } else if spacing.stops_mid_month() && options.partial.of(End::Last).is_none() {
            grid.drop_by_dates(End::Last, last, options.partial);
        }
        for end in [End::First, End::Last] {
            if options.partial.of(end) == Some(Keep::Drop) {
                grid.drop_end(end);
            }
        }
        if grid.kept.end <= grid.kept.start {
            let unit = calendar.interval.unit();
            let message =
                format!("The file does not cover one whole {unit}. Choose a shorter interval.");
            return Err(Problem::at(OptionName::Interval, message));
        }
        Ok(grid)
    }

    pub(super) fn is_rolled_up(&self) -> bool {
        self.calendar.interval.seconds() > self.natural.interval.seconds()
    }

    /// Whether no row means that nothing happened.
    pub(super) fn is_event_based(&self) -> bool {
        self.is_order_lines || self.is_sparse
    }

    fn drop_partial(&mut self, spacing: &Spacing, typed: Partial) {
        let coverage = Coverage::new(spacing, self.natural);
        let whole = self.kept;
        let stamps = spacing.stamps();
        let ends = [
            (End::First, whole.start, stamps[0]),
            (End::Last, whole.last(), stamps[stamps.len() - 1]),
        ];
        for (end, period, stamp) in ends {
            if typed.of(end).is_none() && coverage.is_partial(end, self.calendar, period) {
                self.drop_by_dates(end, stamp, typed);
            }
        }
    }

    /// The file starts or stops at this `stamp`.
    fn drop_by_dates(&mut self, end: End, stamp: Stamp, typed: Partial) {
        let period = self.calendar.period(stamp);
        let guess = Guess::Partial { end, period, evidence: Shortfall::Dates(stamp), typed };
        self.decisions.push(Decision { guess, reach: Reach::periods(1, self.kept.len()) });
        self.drop_end(end);
    }

    fn drop_end(&mut self, end: End) {
        match end {
            End::First => self.kept.start = self.kept.start + 1,
            End::Last => self.kept.end = self.kept.end - 1,
        }
    }
}

/// The shortest of the usual intervals in which most periods have a row.
fn roll_up_calendar(natural: Calendar, records: &Records) -> Calendar {
    let coarser = [Interval::DAY, Interval::ISO_WEEK].map(Calendar::from);
    let mut calendars = [natural].into_iter().chain(coarser);
    let is_regular = |&calendar: &Calendar| records.coverage(calendar) >= REGULAR_COVERAGE;
    calendars.find(is_regular).unwrap_or(Interval::MONTH.into())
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
