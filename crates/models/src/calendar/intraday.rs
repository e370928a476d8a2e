//! Mixed frequencies: the days, then each slot given its day, then the two made to agree.

use lookback_series::{Calendar, Future, Series, Window};

use super::{
    daily::Daily,
    days::Days,
    frame::Rows,
    slots::{RidgeDesign, Slots},
};
use crate::{
    Description, Family, Fit, FitError, ForecastDistribution, ModelSpec, Prediction, Reconcile,
    Setup,
};

/// A day that is closed in part is forecast whole. Its closed slots are zeroed outside this model.
pub(super) struct Intraday {
    days: Days,
    daily: Daily,
    slots: Slots,
    floor: f64,
    forecast: Vec<f64>,
}

/// All of a series of days, and `horizon` more.
fn window_of(days: &Series, calendar: Calendar, horizon: usize) -> Window<'_> {
    days.window(0..days.values.len(), calendar, calendar.season(), horizon)
}

impl Intraday {
    /// `None` for too few days.
    pub(super) fn new(window: &Window, setup: &Setup) -> Option<Self> {
        let days = Days::new(window);
        let by_day =
            window_of(&days.series, window.calendar.days(), days.touched_by(window.horizon));
        let daily = Daily::new(&by_day, setup, Rows::DaysOfSlots)?;
        let design = RidgeDesign::new(&daily);
        let slots = Slots::new(&days, &daily, &design);
        let floor =
            if window.values().iter().any(|&value| value < 0.0) { f64::NEG_INFINITY } else { 0.0 };
        let mut fit = Self { days, daily, slots, floor, forecast: Vec::new() };
        fit.forecast = fit.project(&fit.daily, &design, window.horizon);
        Some(fit)
    }

    /// Of a slot in one of the days ahead.
    fn is_open(&self, daily: &Daily, ahead: usize, slot: usize) -> bool {
        let day = daily.values.len() + ahead;
        !daily.closures.is_closed[day] && !self.days.is_shut(day, slot)
    }

    fn project(&self, daily: &Daily, design: &RidgeDesign, horizon: usize) -> Vec<f64> {
        let slots = self.days.slots;
        let points = self.slots.project(daily, design);
        let mut forecast = vec![0.0; points.len()];
        for (ahead, &total) in daily.forecast().iter().enumerate() {
            let open = (0..slots).filter(|&slot| self.is_open(daily, ahead, slot));
            let open = open.map(|slot| ahead * slots + slot);
            let value = |at: usize| self.slots.inverse.at(points[at]).max(self.floor);
            let mut values: Vec<f64> = open.clone().map(value).collect();
            if daily.setup.reconcile == Reconcile::Down {
                reconcile(&mut values, total);
            }
            open.zip(values).for_each(|(at, value)| forecast[at] = value);
        }
        forecast[self.days.begun..][..horizon].to_vec()
    }

    /// A slot's error joins its day's with its own.
    fn distribution(&self, daily: &Daily, forecast: &[f64]) -> ForecastDistribution {
        let Days { slots, begun, .. } = self.days;
        let inverse = self.slots.inverse;
        let days: Vec<usize> = (0..forecast.len()).map(|lead| (begun + lead) / slots).collect();
        let slot = |lead: usize| (begun + lead) % slots;
        let open = |lead: usize| f64::from(self.is_open(daily, days[lead], slot(lead)));
        let noise = |lead: usize| open(lead) * self.slots.noise[slot(lead)];
        // A slot's own noise must average out in its day, so on logarithms its median is lower.
        let centre = |(lead, &value): (usize, &f64)| {
            inverse.forward(value) - f64::from(inverse.is_log()) * noise(lead).powi(2) / 2.0
        };
        let centre: Vec<f64> = forecast.iter().enumerate().map(centre).collect();
        let covariance = (daily.covariance().followed_by(&days))
            .scaled(|lead| open(lead) * self.slots.follows(slot(lead)))
            .with_own_noise(noise);
        let distribution = ForecastDistribution::normal(&centre, covariance).through(inverse);
        if self.floor == 0.0 { distribution.above_zero() } else { distribution }
    }
}

/// Shares the difference from the total among the slots by their sizes.
fn reconcile(slots: &mut [f64], total: f64) {
    let sum: f64 = slots.iter().sum();
    let size: f64 = slots.iter().map(|slot| slot.abs()).sum();
    let count = slots.len() as f64;
    for slot in slots {
        *slot = match size {
            0.0 => total / count,
            _ if sum == size => *slot * (total / sum),
            _ => *slot + (total - sum) * slot.abs() / size,
        };
    }
}

impl Fit for Intraday {
    fn used(&self) -> ModelSpec {
        Family::Calendar.into()
    }

    fn forecast(&self) -> &[f64] {
        &self.forecast
    }

    /// Each slot given the day's forecast from the day before.
    fn fitted(&self) -> Vec<f64> {
        let Self { days, daily, slots, .. } = self;
        let misses: Vec<f64> = daily
            .fitted()
            .iter()
            .zip(&daily.values)
            .map(|(&fitted, value)| daily.inverse.forward(fitted) - value)
            .collect();
        let point = |at: usize| {
            misses.get(at / days.slots).map_or(f64::NAN, |miss| {
                slots.inverse.at(slots.fitted[at] + slots.follows(at % days.slots) * miss)
            })
        };
        (days.lead_in..days.cells.len() + days.begun).map(point).collect()
    }

    fn describe(&self) -> Description {
        let mut description = self.daily.describe();
        for outlier in &mut description.outliers {
            outlier.period = self.days.first_slot(outlier.period);
        }
        description
    }

    fn predict(&self, future: Future) -> Result<Prediction, FitError> {
        let days = self.days.ahead(&future);
        let calendar = self.daily.frame.stretch.calendar;
        let by_day = window_of(&days, calendar, self.days.touched_by(future.horizon()));
        let daily = self.daily.with_future(&by_day.future());
        let forecast = self.project(&daily, &RidgeDesign::new(&daily), future.horizon());
        let distribution = self.distribution(&daily, &forecast);
        Prediction::new(forecast, distribution)
    }
}
