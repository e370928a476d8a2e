//! The `intraday` study: each slot of the coming days, the days that they add up to, and what
//! modelling gains over allocation.

mod days;
mod gain;

use std::collections::BTreeMap;

pub(crate) use days::{Days, with_last_day_closed};
pub(crate) use gain::Gain;
use lookback_models::{ErrorMeasure, Family, Reconcile};
use lookback_series::{OptionName as Name, Period, Problem, Series, words::grouped};
use serde::{Deserialize, Serialize};

use crate::{
    each_series::Analysis,
    fitter::Fitting,
    notes::{Note, Skip},
    options::{BySeries, Faults, Reader, Rejections},
    prepare::Prepared,
    projection::{Levels, Projection, at_origin},
};

/// The time that the limits take grows with the slots ahead times the days ahead.
const MOST_SLOTS_BY_DAYS: usize = 10_000_000;

/// A smaller share of a day's total is rounding.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct IntradayOptions {
    lead: Option<usize>,
    back: usize,
    pub levels: Levels,
    reconcile: Reconcile,
    rejections: Rejections,
    own_rejections: BySeries<Rejections>,
}

impl IntradayOptions {
    pub(crate) fn read(options: Reader) -> Result<Self, Problem> {
        Ok(Self {
            lead: options.given(Name::Lead)?,
            back: options.or_default(Name::Back)?,
            levels: Levels::read(options)?,
            reconcile: options.or_default(Name::Reconcile)?,
            rejections: options.given(Name::Reject)?.unwrap_or_default(),
            own_rejections: options.by_series(Name::Reject),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct IntradayPlan {
    pub fitting: Fitting,
    own_fittings: BTreeMap<String, Fitting>,
    allocation: Fitting,
    reconcile: Reconcile,
    pub measure: ErrorMeasure,
    /// In open days.
    lead: usize,
    back: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SlotForecast {
    /// Of every slot up to the last day ahead, closed days included.
    pub projection: Projection,
    /// The open days, counted from the origin.
    pub days: Vec<usize>,
    /// One for each of them.
    pub totals: Vec<f64>,
    /// What adding up the slots adds to the daily model's parts, if anything.
    pub from_adding_up: Option<Vec<f64>>,
    /// The last slot of the history, if its day is not over.
    pub unfinished: Option<Period>,
    pub gain: Option<Gain>,
}

impl SlotForecast {
    /// Those of the open days.
    pub(crate) fn leads(&self, slots: usize) -> Vec<usize> {
        self.days.iter().flat_map(|day| day * slots..(day + 1) * slots).collect()
    }
}

impl IntradayPlan {
    pub(crate) fn new(
        options: &IntradayOptions,
        data: &mut Prepared,
    ) -> Result<(Self, Vec<Note>), Problem> {
        let calendar = data.calendar();
        let hours = calendar.hours();
        if hours.slots < 2 {
            let unit = calendar.interval.unit();
            return Err(Problem::new(format!(
                "The intraday study needs several values a day, and this file was read with one for each {unit}. If its rows have clock times, set the interval, such as MINUTE30. Otherwise use the forecast study."
            )));
        }
        let lead = options.lead.unwrap_or(2 * hours.days.count());
        let most = (MOST_SLOTS_BY_DAYS / hours.slots).isqrt();
        if lead > most {
            let slots = grouped(hours.slots as u64);
            let message = format!("With {slots} slots a day, the limit is {most} days.");
            return Err(Problem::at(Name::Lead, message));
        }

        let of = |family: Family| {
            let mut fitting = Fitting::new(family.into(), data);
            fitting.season = calendar.season();
            fitting
        };
        let fitting = of(Family::Calendar).reconciling(options.reconcile);
        let fitting = fitting.rejecting(&options.rejections, Name::Reject, data)?;
        let mut faults = Faults::new();
        let own_fittings = options.own_rejections.resolve(&mut faults, |rejections| {
            fitting.clone().rejecting(rejections, Name::Overrides, data)
        });
        let (measure, measure_note) = data.measure(None);
        let plan = Self {
            fitting,
            own_fittings,
            allocation: of(Family::Allocation),
            reconcile: options.reconcile,
            measure,
            lead,
            back: options.back,
        };
        data.faults.extend(faults);
        Ok((plan, data.notes.iter().cloned().chain(measure_note).collect()))
    }

    /// Each open day's forecast, and how that differs from the daily model's if it does.
    fn totals(&self, projection: &Projection, days: &[usize]) -> (Vec<f64>, Option<Vec<f64>>) {
        let slots = self.fitting.calendar.hours().slots;
        let parts = &projection.description.reasons.parts;
        let sum = |&day: &usize| projection.forecast[day * slots..][..slots].iter().sum();
        let sums: Vec<f64> = days.iter().map(sum).collect();
        let modelled: Vec<f64> =
            days.iter().map(|&day| parts.iter().map(|part| part.values[day]).sum()).collect();
        let gaps: Vec<f64> = sums.iter().zip(&modelled).map(|(sum, own)| sum - own).collect();
        let differs = gaps.iter().zip(&sums).any(|(gap, sum)| gap.abs() > ROUNDING * sum.abs());
        if parts.is_empty() || !differs {
            (sums, None)
        } else if self.reconcile == Reconcile::None {
            (modelled, None)
        } else {
            (sums, Some(gaps))
        }
    }
}

impl Analysis for IntradayPlan {
    type Finding = SlotForecast;

    const MOST_PERIODS: usize = usize::MAX;

    fn cost(&self, series: &Series) -> f64 {
        8.0 * self.fitting.cost(series.values.len())
    }

    fn analyse(&self, series: &Series) -> Result<SlotForecast, Skip> {
        let calendar = self.fitting.calendar;
        let series = &with_last_day_closed(&*at_origin(series, self.back)?, calendar);
        let by_day = Days::new(series, calendar);
        let (origin, days) = by_day.split(self.back, self.lead)?;
        let horizon = (days[days.len() - 1] + 1) * calendar.hours().slots;
        let mut fitter = self.own_fittings.get(&series.id).unwrap_or(&self.fitting).fitter();
        let projection = Projection::new(&mut fitter, series, 0..origin, horizon)?;
        let (totals, from_adding_up) = self.totals(&projection, &days);
        Ok(SlotForecast {
            projection,
            days,
            totals,
            from_adding_up,
            unfinished: by_day.unfinished().filter(|_| self.back == 0),
            gain: self.gain(&mut fitter, series, origin),
        })
    }
}
