//! Judges the last periods of a file by their values: those that have not happened yet, and one
//! that is only partly there.

use lookback_series::{
    Calendar, DAY, Interval, Period, Periods, Stamp,
    summary::{mean, median, present},
};

use super::builder::Draft;
use crate::layout::hints::names_budget;

/// Zeros are no chance if the series' own zeros make them less likely than this.
const IMPROBABLE: f64 = 1e-3;

/// How many periods before the zeros show how often a series has one.
const RECENT: usize = 24;

/// A last period is partial below this share of what was to be expected. It takes several series
/// and the same period a year before to be sure of the higher.
const SHORT: f64 = 0.5;
const SHORT_IN_MANY: f64 = 0.65;

/// Up to this share it stays, but the user is asked.
const DOUBTFUL: f64 = 0.8;

/// And it must be so many robust standard deviations below.
const SURPRISE: f64 = 5.0;

/// Fewer periods do not show what is usual.
const LEAST_HISTORY: usize = 8;

pub(super) struct TrailingZeros {
    pub periods: Periods,
    pub have_not_happened: bool,
}

/// The periods at the end in which no series has anything but zero, if the file has never had so many.
pub(super) fn trailing_zeros(drafts: &[Draft], span: Periods) -> Option<TrailingZeros> {
    let is_plan = |draft: &Draft| draft.ids().iter().any(|level| names_budget(level));
    let (plans, mut actuals): (Vec<&Draft>, Vec<&Draft>) =
        drafts.iter().partition(|draft| is_plan(draft));
    let has_plans = !plans.is_empty() && !actuals.is_empty() && plans.len() >= actuals.len();
    if !has_plans {
        actuals.extend(plans);
    }
    let is_idle = |period: Period| !actuals.iter().any(|draft| draft.value_in(period).abs() > 0.0);
    let count = span.iter().rev().take_while(|&period| is_idle(period)).count();
    if count == 0 || count == span.len() {
        return None;
    }
    let periods = Periods::new(span.end - count, count);
    let before = Periods { start: span.start, end: periods.start };
    let idle: Vec<bool> = before.iter().map(is_idle).skip_while(|&is_idle| is_idle).collect();
    let longest = idle.split(|&is_idle| !is_idle).map(<[bool]>::len).max().unwrap_or(0);
    if count <= 2 * longest {
        return None;
    }

    let recent = Periods::new(periods.start - RECENT, RECENT);
    let chance_of_zero = |draft: &Draft| {
        let values = &draft.series.values[draft.series.periods().positions(recent)];
        let sales = values.iter().filter(|value| value.abs() > 0.0).count();
        (sales > 0).then(|| 1.0 - sales as f64 / (values.len() + 1) as f64)
    };
    let chances: Vec<f64> = actuals.into_iter().filter_map(chance_of_zero).collect();
    let chance = chances.iter().product::<f64>().powi(count as i32);
    // One series may well have stopped, unless its budget goes on.
    let is_unhappened = chances.len() > 1 || has_plans;
    let is_first_time = longest == 0 && idle.len() >= LEAST_HISTORY;
    let is_improbable = chance < if is_first_time { 0.1 } else { IMPROBABLE };
    is_improbable.then_some(TrailingZeros { periods, have_not_happened: is_unhappened })
}

pub(super) struct Shortfall {
    /// The share of the usual volume.
    pub level: f64,
    /// Otherwise a real slump is as likely.
    pub is_partial: bool,
}

/// The last period's share of its expected volume, if it falls short across the file as no
/// period did before. With `gaps_are_zero`, a series with no row in it counts too.
pub(super) fn shortfall(
    drafts: &[Draft],
    span: Periods,
    calendar: Calendar,
    gaps_are_zero: bool,
) -> Option<Shortfall> {
    let step = calendar.interval.seconds();
    if step < DAY || calendar.interval == Interval::Numbered || span.len() <= LEAST_HISTORY {
        return None;
    }
    let last = span.last();
    let counted: Vec<&Draft> = drafts
        .iter()
        .filter(|draft| draft.counts_up() && (gaps_are_zero || !draft.value_in(last).is_nan()))
        .collect();
    let earlier = Comparison::new(calendar);
    let mut own: Vec<f64> = counted
        .iter()
        .map(|draft| earlier.ratio(last, |period| draft.known_in(period).unwrap_or(f64::NAN)))
        .filter(|ratio| ratio.is_finite())
        .collect();
    if own.is_empty() || median(&mut own) >= DOUBTFUL {
        return None;
    }

    let mut totals = vec![0.0; span.len()];
    for Draft { series, .. } in &counted {
        let pairs = totals[span.positions(series.periods())].iter_mut().zip(&series.values);
        pairs.filter(|(_, value)| !value.is_nan()).for_each(|(total, value)| *total += value);
    }
    let total = |period: Period| period.position_from(span.start).map_or(f64::NAN, |at| totals[at]);
    let ratio = |period: Period| earlier.ratio(period, total);
    let seasonal = |period: Period| earlier.year_before(period).map(ratio).fold(f64::NAN, f64::min);
    let adjusted = |period: Period| ratio(period) / seasonal(period).min(1.0);

    let is_sure = own.len() >= 3 && seasonal(last).is_finite() && step > DAY;
    let limit = if is_sure { SHORT_IN_MANY } else { SHORT };
    let level = adjusted(last);
    let low = own.iter().filter(|&&ratio| ratio < DOUBTFUL.midpoint(1.0)).count();
    let past: Vec<f64> =
        span.iter().rev().skip(1).map(adjusted).filter(|ratio| ratio.is_finite()).collect();
    let mut swings: Vec<f64> = past.iter().map(|ratio| (ratio.min(2.0) - 1.0).abs()).collect();
    let deviation = 1.4826 * median(&mut swings);
    // Holidays are single days, and no two years have them all on the same dates.
    let as_low = past.iter().filter(|&&ratio| ratio < 1.25 * level).count();
    let allowed = if step > DAY { past.len() / 30 } else { 0 };
    let is_short = (0.0..DOUBTFUL).contains(&level)
        && level > 0.0
        && 4 * low >= 3 * own.len()
        && -level.ln() > SURPRISE * deviation
        && as_low <= allowed
        && (step > DAY || own.len() > 1);
    let is_partial = level < limit && (step > 7 * DAY || !is_year_end(last, calendar));
    is_short.then_some(Shortfall { level: ratio(last), is_partial })
}

/// Whether a period touches the days from Christmas Eve to New Year's Day, when little is usual.
fn is_year_end(period: Period, calendar: Calendar) -> bool {
    let is_quiet = |day: i64| matches!(Stamp::from_day(day).date(), (_, 12, 24..) | (_, 1, 1));
    let first = calendar.start(period).day();
    (first..first + calendar.interval.seconds() / DAY).any(is_quiet)
}

/// The earlier periods that one is compared with.
struct Comparison {
    calendar: Calendar,
    /// A day is compared with the same weekday.
    stride: usize,
}

impl Comparison {
    fn new(calendar: Calendar) -> Self {
        Self { calendar, stride: calendar.week().unwrap_or(1) }
    }

    /// A period's value over the mean of the three before it, or after a peak over the median of
    /// twelve. NaN unless that is positive.
    fn ratio(&self, period: Period, value: impl Fn(Period) -> f64) -> f64 {
        let before: [f64; 12] =
            std::array::from_fn(|back| value(period - (back + 1) * self.stride));
        let longer = median(&mut present(&before).collect::<Vec<_>>());
        let usual = mean(present(&before[..3])).min(longer);
        if usual > 0.0 { value(period) / usual } else { f64::NAN }
    }

    /// Those around the same date a year before. Weeks and days do not come round exactly.
    fn year_before(&self, period: Period) -> impl Iterator<Item = Period> {
        let slack = usize::from(!matches!(self.calendar.interval, Interval::Months { .. }));
        let moment = Stamp(self.calendar.start(period).0 - 52 * 7 * DAY);
        let same = Some(self.calendar.period(moment)).filter(|&same| period - same > 1);
        same.into_iter().flat_map(move |same| Periods::inclusive(same - slack, same + slack).iter())
    }
}
