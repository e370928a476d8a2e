//! Mixed frequencies: the days, then each slot given its day, then the two made to agree.

use lookback_series::Window;

use super::{daily::Daily, days::Days, slots::Slots};
use crate::{Description, Family, Fit, ForecastDistribution, ModelSpec, Reconcile, Setup};

pub(super) struct Intraday {
    days: Days,
    daily: Daily,
    slots: Slots,
    /// The window's length, and the slots of the first day ahead that it already holds.
    length: usize,
    begun: usize,
    floor: f64,
    forecast: Vec<f64>,
}

impl Intraday {
    /// `None` for too few days.
    pub(super) fn new(window: &Window, setup: &Setup) -> Option<Self> {
        let (days, calendar) = (Days::new(window), window.calendar.days());
        let by_day = days.series.window(
            0..days.series.values.len(),
            calendar,
            calendar.season(),
            days.ahead,
        );
        let daily = Daily::new(&by_day, setup, true)?;
        let slots = Slots::new(&days, &daily);
        let floor =
            if window.values().iter().any(|&value| value < 0.0) { f64::NEG_INFINITY } else { 0.0 };
        let (length, whole) = (window.values().len(), daily.values.len());
        let mut forecast = Vec::with_capacity(days.ahead * days.slots);
        for (day, &total) in (whole..).zip(daily.forecast()) {
            let open: Vec<usize> = (0..days.slots)
                .filter(|&slot| !daily.is_closed[day] && !days.is_shut(day, slot))
                .collect();
            let value =
                |slot: &usize| slots.inverse.at(slots.points[day * days.slots + slot]).max(floor);
            let mut values: Vec<f64> = open.iter().map(value).collect();
            if setup.reconcile == Reconcile::Down {
                reconcile(&mut values, total);
            }
            let first = forecast.len();
            forecast.resize(first + days.slots, 0.0);
            open.into_iter().zip(values).for_each(|(slot, value)| forecast[first + slot] = value);
        }
        let begun = days.lead_in + length - days.cells.len();
        let forecast = forecast[begun..][..window.horizon].to_vec();
        Some(Self { days, daily, slots, length, begun, floor, forecast })
    }
}

/// Shares the difference from the total among the slots by their sizes.
fn reconcile(slots: &mut [f64], total: f64) {
    let (sum, size) =
        slots.iter().fold((0.0, 0.0), |(sum, size), slot| (sum + slot, size + slot.abs()));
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
        let (daily, slots) = (&self.daily, &self.slots);
        let misses: Vec<f64> = daily
            .fitted()
            .iter()
            .zip(&daily.values)
            .map(|(&fitted, value)| daily.inverse.forward(fitted) - value)
            .collect();
        let point = |at: usize| {
            let (day, slot) = (at / self.days.slots, at % self.days.slots);
            misses.get(day).map_or(f64::NAN, |miss| {
                slots.inverse.at(slots.points[at] + slots.follows[slot] * miss)
            })
        };
        (self.days.lead_in..self.days.lead_in + self.length).map(point).collect()
    }

    fn describe(&self) -> Description {
        let mut description = self.daily.describe();
        for outlier in &mut description.outliers {
            outlier.position =
                (outlier.position * self.days.slots).saturating_sub(self.days.lead_in);
        }
        description
    }

    fn distribution(&self) -> ForecastDistribution {
        let place = |lead: usize| {
            ((self.begun + lead) / self.days.slots, (self.begun + lead) % self.days.slots)
        };
        let is_open = |(day, slot): (usize, usize)| {
            let day = self.daily.values.len() + day;
            f64::from(!self.daily.is_closed[day] && !self.days.is_shut(day, slot))
        };
        let (inverse, places) = (self.slots.inverse, (0..self.forecast.len()).map(place));
        let own: Vec<f64> =
            places.map(|place| is_open(place) * self.slots.noise[place.1]).collect();
        // A slot's own noise must average out in its day, so on logarithms its median is lower.
        let centre = |(&value, noise): (&f64, &f64)| {
            inverse.forward(value) - f64::from(inverse.is_log()) * noise * noise / 2.0
        };
        let centre: Vec<f64> = self.forecast.iter().zip(&own).map(centre).collect();
        let follows =
            |lead: usize| (place(lead).0, is_open(place(lead)) * self.slots.follows[place(lead).1]);
        let distribution = self.daily.spread().spread(&centre, follows, own).through(inverse);
        if self.floor == 0.0 { distribution.above_zero() } else { distribution }
    }
}
