//! Prediction intervals, totals and quantities, from a kept distribution.

use std::borrow::Cow;

use lookback_models::ForecastDistribution;
use lookback_series::{OptionName, Problem};
use serde::{Deserialize, Serialize};

use super::{
    Projection,
    calibration::{Band, Side, Widening},
};
use crate::options::Reader;

/// The narrower interval of a fan chart, in percent.
pub const INNER_LEVEL: f64 = 80.0;

/// In percent. No fit depends on them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Levels {
    /// Of the prediction intervals.
    pub level: f64,
    /// The chance that the quantity covers the total.
    pub service: f64,
}

impl Levels {
    pub(crate) fn read(options: Reader) -> Result<Self, Problem> {
        Ok(Self {
            level: options.or_default(OptionName::Level)?,
            service: options.or_default(OptionName::Service)?,
        })
    }

    /// The share of outcomes that lie within a band.
    pub(super) fn coverage(self, band: Band) -> f64 {
        match band {
            Band::Outer => self.level / 100.0,
            Band::Inner => INNER_LEVEL / 100.0,
            // Near the median there are too few errors beyond it to calibrate on.
            Band::Service => (self.service / 50.0 - 1.0).abs().max(0.5),
        }
    }
}

/// One prediction interval for each lead.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Intervals {
    pub lower: Vec<f64>,
    pub upper: Vec<f64>,
}

/// Over several leads, allowing for errors that move together.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Total {
    pub forecast: f64,
    pub lower: f64,
    pub upper: f64,
    /// What covers the total at the service level.
    pub quantity: f64,
}

/// A projection at some levels, calibrated or as its model has it.
pub(crate) struct Bands<'a> {
    pub projection: &'a Projection,
    pub levels: Levels,
    pub widening: Option<Widening<'a>>,
}

impl<'a> Bands<'a> {
    pub(crate) fn of_model(projection: &'a Projection, levels: Levels) -> Self {
        Self { projection, levels, widening: None }
    }

    fn distribution(&self, band: Band, side: Side) -> Cow<'a, ForecastDistribution> {
        let own = &self.projection.distribution;
        match &self.widening {
            Some(widening) => {
                Cow::Owned(own.clone().scaled(|lead| widening.factor(band, side, lead)))
            }
            None => Cow::Borrowed(own),
        }
    }

    fn intervals(&self, band: Band) -> Intervals {
        let around = |side| {
            let coverage = self.levels.coverage(band);
            self.distribution(band, side).intervals_around(&self.projection.forecast, coverage)
        };
        let (lower, upper) = around(Side::Below);
        let upper = if self.widening.is_some() { around(Side::Above).1 } else { upper };
        Intervals { lower, upper }
    }

    pub(crate) fn outer(&self) -> Intervals {
        self.intervals(Band::Outer)
    }

    pub(crate) fn inner(&self) -> Intervals {
        self.intervals(Band::Inner)
    }

    /// The limits of the sum of some leads, widened where needed to hold its `forecast`.
    pub(crate) fn sum_interval(&self, leads: &[usize], forecast: f64) -> (f64, f64) {
        let half = self.levels.coverage(Band::Outer) / 2.0;
        let lower = self.distribution(Band::Outer, Side::Below).sum_quantile(leads, 0.5 - half);
        let upper = self.distribution(Band::Outer, Side::Above).sum_quantile(leads, 0.5 + half);
        (lower.min(forecast), upper.max(forecast))
    }

    pub(crate) fn sum(&self, leads: &[usize]) -> Total {
        let forecast = leads.iter().map(|&lead| self.projection.forecast[lead]).sum();
        let (lower, upper) = self.sum_interval(leads, forecast);
        let service = self.levels.service / 100.0;
        let side = if service > 0.5 { Side::Above } else { Side::Below };
        let quantity = self.distribution(Band::Service, side).sum_quantile(leads, service);
        Total { forecast, lower, upper, quantity }
    }

    /// Of the whole horizon.
    pub(crate) fn total(&self) -> Total {
        self.sum(&Vec::from_iter(0..self.projection.forecast.len()))
    }
}
