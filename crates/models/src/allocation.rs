//! Allocation: last year's level, spread by the historical shares of each month, weekday and slot.
//! It is what modelling is measured against.

use lookback_series::{Future, Stretch, Window, summary::mean};

use crate::{
    Description, Family, Fit, FitError, ForecastDistribution, Model, ModelSpec, Prediction, Traits,
    distribution::error_variance,
};

#[derive(Default)]
pub(crate) struct Allocation {
    /// Shares of a total mean nothing where values are negative, so differences stand in.
    is_ratio: bool,
    /// By phase of the cycle, and by month. Those of the months are empty without a year of days.
    cycle_shares: Vec<f64>,
    month_shares: Vec<f64>,
    level: f64,
    /// Over the window and its horizon.
    path: Vec<f64>,
    length: usize,
    variance: f64,
}

fn finite_mean(values: &[f64]) -> Option<f64> {
    let mean = mean(values.iter().copied().filter(|value| value.is_finite()));
    mean.is_finite().then_some(mean)
}

/// The phase of each period in a `cycle`, and its month if `with_months`.
fn groups(stretch: &Stretch, cycle: usize, with_months: bool) -> (Vec<usize>, Vec<usize>) {
    let periods = stretch.periods.iter();
    let phases = periods.clone().map(|period| period.phase(cycle)).collect();
    let month = |period| (stretch.calendar.start(period).month() % 12) as usize;
    let months = if with_months { periods.map(month).collect() } else { Vec::new() };
    (phases, months)
}

impl Allocation {
    /// The share of each of `count` groups, which it takes out of the values.
    fn take_shares(&self, values: &mut [f64], groups: &[usize], count: usize) -> Vec<f64> {
        let remove =
            |whole: f64, part: f64| if self.is_ratio { whole / part } else { whole - part };
        let mut members = vec![Vec::new(); count];
        values.iter().zip(groups).for_each(|(&value, &group)| members[group].push(value));
        let overall = finite_mean(values).unwrap_or(0.0);
        let share = |own: Vec<f64>| {
            let share = finite_mean(&own).map(|own| remove(own, overall));
            share.filter(|share| share.is_finite()).unwrap_or(f64::from(self.is_ratio))
        };
        let shares: Vec<f64> = members.into_iter().map(share).collect();
        values
            .iter_mut()
            .zip(groups)
            .for_each(|(value, &group)| *value = remove(*value, shares[group]));
        shares
    }

    fn project(&self, phases: &[usize], months: &[usize]) -> Vec<f64> {
        let join = |a: f64, b: f64| if self.is_ratio { a * b } else { a + b };
        let value = |(time, &phase): (usize, &usize)| {
            let own = self.cycle_shares[phase];
            let share = months.get(time).map_or(own, |&month| join(own, self.month_shares[month]));
            join(share, self.level)
        };
        phases.iter().enumerate().map(value).collect()
    }
}

impl Model for Allocation {
    fn estimate(&mut self, window: Window) -> Result<(), FitError> {
        let values = window.values();
        let week = window.calendar.week();
        let year = window.calendar.year().unwrap_or(window.season);
        let cycle = week.unwrap_or(window.season);
        let with_months = week.is_some() && values.len() >= year;
        self.length = values.len();
        self.is_ratio = !values.iter().any(|&value| value < 0.0);

        let (phases, months) = groups(&window.stretch(), cycle, with_months);
        let mut rest = values.to_vec();
        self.cycle_shares = self.take_shares(&mut rest, &phases, cycle);
        self.month_shares.clear();
        if with_months {
            self.month_shares = self.take_shares(&mut rest, &months, 12);
        }
        let recent = finite_mean(&rest[self.length.saturating_sub(year)..]);
        self.level = recent.or_else(|| finite_mean(&rest)).unwrap_or(0.0);
        self.path = self.project(&phases, &months);

        let squares = values.iter().zip(&self.path).map(|(value, fitted)| (value - fitted).powi(2));
        let sse = squares.filter(|square| !square.is_nan()).sum();
        self.variance = error_variance(sse, window.present().saturating_sub(cycle), self.level);
        Ok(())
    }
}

impl Fit for Allocation {
    fn used(&self) -> ModelSpec {
        Family::Allocation.into()
    }

    fn forecast(&self) -> &[f64] {
        &self.path[self.length..]
    }

    fn fitted(&self) -> Vec<f64> {
        self.path[..self.length].to_vec()
    }

    fn describe(&self) -> Description {
        Description {
            traits: Traits { seasonal: true, ..Traits::default() },
            ..Description::default()
        }
    }

    fn predict(&self, future: Future) -> Result<Prediction, FitError> {
        let with_months = !self.month_shares.is_empty();
        let (phases, months) = groups(&future.stretch(), self.cycle_shares.len(), with_months);
        let forecast = self.project(&phases, &months);
        let distribution = ForecastDistribution::from_psi(&forecast, self.variance, |_| 0.0);
        Prediction::new(forecast, distribution)
    }
}
