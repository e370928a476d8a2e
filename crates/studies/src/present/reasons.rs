//! What a page needs to explain a calendar model: day by day, or by longer periods.

use lookback_series::{Calendar, Series};
use serde::{Deserialize, Serialize};

use super::{DatedOutlier, FittedModel, Reasons};
use crate::{intraday::Days, projection::Projection};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Explained {
    pub id: String,
    pub reasons: Reasons,
    /// Of the reasons' parts.
    pub dates: Vec<String>,
    pub past: Past,
    /// Each has one of the past's dates.
    pub outliers: Vec<DatedOutlier>,
}

/// The history before a forecast, with slots added up to days.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Past {
    pub dates: Vec<String>,
    pub values: Vec<f64>,
}

impl Past {
    pub(super) fn new(series: &Series, calendar: Calendar, origin: usize) -> Self {
        let days = Days::new(series, calendar);
        let totals = days.totals(origin);
        let (dates, values) =
            totals.map(|(start, total)| (calendar.day_label(start), total)).unzip();
        Self { dates, values }
    }
}

impl Explained {
    pub(super) fn new(projection: &Projection, series: &Series, calendar: Calendar) -> Self {
        let FittedModel { reasons, outliers, .. } =
            FittedModel::new(projection, calendar, |period| calendar.day_label(period));
        if reasons.parts.is_empty() {
            return Self { id: series.id.clone(), reasons, ..Self::default() };
        }
        let periods = projection.periods;
        let days = periods.iter().filter(|&period| {
            period == periods.start || calendar.day_of(period) != calendar.day_of(period - 1)
        });
        Self {
            id: series.id.clone(),
            reasons,
            dates: days.map(|period| calendar.day_label(period)).collect(),
            past: Past::new(series, calendar, projection.training.end.min(series.values.len())),
            outliers,
        }
    }
}
