//! The history check that suits an interval.

use lookback_series::{Calendar, Interval};

pub(super) struct Defaults {
    pub periodvalid: usize,
    pub minhist: usize,
    pub maxhist: usize,
    pub shiftto: usize,
    pub shiftby: usize,
    /// For days and finer: how many lengths to spread over the range, and what they are multiples of.
    pub spread: Option<(usize, usize)>,
}

impl Defaults {
    /// Among many series of days or finer, each gets fewer lengths and tests, which others make up for.
    pub(super) fn shared_by(self, series: usize) -> Self {
        let thinning = 1 + usize::from(series > 8) + usize::from(series > 50);
        match self.spread {
            Some((count, unit)) => Self {
                spread: Some((count / thinning, unit)),
                shiftby: self.shiftby * thinning,
                ..self
            },
            None => self,
        }
    }

    pub(super) fn of(calendar: Calendar, season: usize) -> Self {
        let steps = |periodvalid, minhist, maxhist, shiftto, shiftby| Self {
            periodvalid,
            minhist,
            maxhist,
            shiftto,
            shiftby,
            spread: None,
        };
        let day = calendar.hours().slots;
        let week = calendar.week().unwrap_or(1);
        match calendar.interval {
            Interval::Months { count: 12, .. } => steps(3, 1, 30, 6, 1),
            Interval::Months { count: 6, .. } => steps(2, 1, 24, 6, 1),
            Interval::Months { count: 3, .. } => steps(4, 1, 32, 8, 1),
            Interval::Weeks { count: 1, .. } => steps(13, 2, 130, 42, 7),
            Interval::Weeks { .. } => steps(calendar.season() / 2, 1, 3 * calendar.season(), 12, 1),
            Interval::Months { .. } | Interval::Numbered => {
                steps(12, 1, 48.max(4 * season.min(52)), 12, 1)
            }
            // Four weeks and a day, or a week and a day, apart: each test starts on another weekday.
            Interval::Days(_) => Self {
                spread: Some((48, 1)),
                ..steps(4 * week, week, 1095 * week / 7, 12 * (4 * week + 1), 4 * week + 1)
            },
            Interval::Minutes(_) => Self {
                spread: Some((24, day)),
                ..steps(week, day, 12 * week, 6 * (week + day), week + day)
            },
        }
    }
}

/// How many periods a test on this calendar usually forecasts.
pub(crate) fn usual_horizon(calendar: Calendar) -> usize {
    Defaults::of(calendar, calendar.season()).periodvalid
}

/// About `count` lengths from `least` to `most`, closer together at the short end. Those between
/// the ends are multiples of `unit`.
pub(super) fn spread(least: usize, most: usize, count: usize, unit: usize) -> Vec<usize> {
    let mut lengths = vec![least];
    for left in (1..count).rev() {
        let last = lengths[lengths.len() - 1];
        let geometric = last as f64 * libm::pow(most as f64 / last as f64, 1.0 / left as f64);
        let next = ((geometric / unit as f64).round() as usize).max(last / unit + 1) * unit;
        if next >= most || left == 1 {
            break;
        }
        lengths.push(next);
    }
    if most > least {
        lengths.push(most);
    }
    lengths
}
