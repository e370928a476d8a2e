//! Allocation: last year's level, spread by the historical shares of each month, weekday and slot.
//! It is what modelling is measured against.

use lookback_series::{Window, summary::mean};

use crate::{
    Description, Family, Fit, FitError, ForecastDistribution, Model, ModelSpec, Traits,
    distribution::error_variance,
};

#[derive(Default)]
pub(crate) struct Allocation {
    /// Over the window and its horizon.
    path: Vec<f64>,
    length: usize,
    variance: f64,
}

impl Model for Allocation {
    fn estimate(&mut self, window: Window) -> Result<(), FitError> {
        let (values, week) = (window.values(), window.calendar.week());
        let (length, year) = (values.len(), window.calendar.year().unwrap_or(window.season));
        // Shares of a total mean nothing where values are negative, so differences stand in.
        let is_ratio = !values.iter().any(|&value| value < 0.0);
        let (neutral, remove): (f64, fn(f64, f64) -> f64) = if is_ratio {
            (1.0, |whole, part| whole / part)
        } else {
            (0.0, |whole, part| whole - part)
        };
        let known_mean = |values: &mut dyn Iterator<Item = f64>| {
            Some(mean(values.filter(|value| value.is_finite()))).filter(|mean| mean.is_finite())
        };
        let periods = window.stretch().periods;
        let cycle = week.unwrap_or(window.season);
        let places: Vec<usize> = periods.iter().map(|period| period.phase(cycle)).collect();
        let months = (week.is_some() && length >= year).then(|| {
            periods
                .iter()
                .map(|period| (window.calendar.start(period).month() % 12) as usize)
                .collect()
        });

        let (mut rest, mut pattern) = (values.to_vec(), vec![neutral; places.len()]);
        for keys in [Some(places), months].into_iter().flatten() {
            let mut groups = vec![Vec::new(); cycle.max(12)];
            rest.iter().zip(&keys).for_each(|(&value, &key)| groups[key].push(value));
            let overall = known_mean(&mut rest.iter().copied()).unwrap_or(0.0);
            let share = |group: Vec<f64>| {
                known_mean(&mut group.into_iter())
                    .map(|own| remove(own, overall))
                    .filter(|share| share.is_finite())
            };
            let shares: Vec<f64> =
                groups.into_iter().map(|group| share(group).unwrap_or(neutral)).collect();
            rest.iter_mut()
                .zip(&keys)
                .for_each(|(value, &key)| *value = remove(*value, shares[key]));
            pattern.iter_mut().zip(&keys).for_each(|(own, &key)| {
                *own = if is_ratio { *own * shares[key] } else { *own + shares[key] }
            });
        }
        let recent = [length.saturating_sub(year), 0]
            .into_iter()
            .find_map(|from| known_mean(&mut rest[from..].iter().copied()));
        let level = recent.unwrap_or(0.0);
        self.path = pattern
            .into_iter()
            .map(|own| if is_ratio { own * level } else { own + level })
            .collect();
        let sse = values
            .iter()
            .zip(&self.path)
            .map(|(value, fitted)| (value - fitted).powi(2))
            .filter(|square| !square.is_nan())
            .sum();
        (self.length, self.variance) =
            (length, error_variance(sse, window.present().saturating_sub(cycle), level));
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

    fn distribution(&self) -> ForecastDistribution {
        ForecastDistribution::from_shocks(self.forecast(), self.variance, |_, _| 0.0)
    }
}
