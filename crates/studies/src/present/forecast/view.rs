//! What a page draws of a forecast: its summary, a part of its work list, and one series.

use std::ops::Range;

use lookback_series::{Periods, Problem, Status};
use serde::{Deserialize, Serialize};

use super::{Label, Share, words};
use crate::{
    forecast::{Accuracy, Forecasts, SeriesFit, Warning},
    present::{
        Explained, FittedModel, notes,
        overview::{Listed, Listing},
    },
    projection::{Intervals, Total},
};

/// A fan chart shows at most this many periods of the past.
const MOST_PAST: usize = 2000;

/// The rows of a printed report.
const LARGEST_SHOWN: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ForecastView {
    pub count: usize,
    pub headline: String,
    /// What the headline does not count.
    pub left_out: Option<String>,
    pub advice: Option<String>,
    /// What the columns of the work list mean.
    pub about_totals: String,
    /// Titled groups of labels, each of which can filter the work list.
    pub summary: Vec<(String, Vec<Share>)>,
    pub notes: Vec<String>,
    /// The first rows by volume.
    pub largest: Vec<ForecastRow>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ForecastOrder {
    Id,
    #[default]
    Volume,
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ForecastRow {
    pub index: usize,
    pub id: String,
    pub total: Option<Total>,
    pub accuracy: Option<Accuracy>,
    /// The gravest.
    pub warning: Option<Warning>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeriesView {
    pub index: usize,
    pub id: String,
    /// What its model does and how it did, or why it has no forecast.
    pub caption: String,
    pub dates: Vec<String>,
    pub values: Vec<f64>,
    /// The positions that the model learnt from, and those of them that were left out.
    pub used: Range<usize>,
    pub excluded: Vec<usize>,
    pub fan: Option<Fan>,
    pub model: FittedModel,
    pub explained: Explained,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fan {
    pub dates: Vec<String>,
    pub forecast: Vec<f64>,
    /// Of the `outer` intervals, in percent.
    pub level: f64,
    pub outer: Intervals,
    pub inner: Intervals,
}

impl Forecasts {
    pub fn view(&self) -> Result<ForecastView, Problem> {
        let (headline, left_out) = match self.require_a_forecast() {
            Ok(()) => self.headline(),
            // A series' own settings are corrected in its view, which must stay within reach.
            Err(problem) if !self.fits.data.faults.is_empty() => (problem.message, None),
            Err(problem) => return Err(problem),
        };
        let largest =
            Listing { search: String::new(), order: ForecastOrder::Volume, rows: 0..LARGEST_SHOWN };
        Ok(ForecastView {
            count: self.fits.data.len(),
            headline,
            left_out,
            advice: self.advice().map(|advice| advice.text),
            about_totals: self.about_totals(),
            summary: self.summary(),
            notes: notes::in_words(&self.notes(), self.fits.data.calendar()),
            largest: self.list(&largest, None).rows,
        })
    }

    /// Of the series that have the label `filter`, or of all.
    pub fn list(
        &self,
        listing: &Listing<ForecastOrder>,
        filter: Option<Label>,
    ) -> Listed<ForecastRow> {
        let data = &self.fits.data;
        let is_in = |&index: &usize| filter.is_none_or(|label| self.labels(index).contains(&label));
        let items = (0..data.len()).filter(is_in).map(|index| (&*data.series(index).id, index));
        let key = |&index: &usize| {
            let rank = match listing.order {
                ForecastOrder::Id => return None,
                ForecastOrder::Volume => self.fits.get(index).map(|fit| fit.projection.total()),
                ForecastOrder::Error => self.accuracy(index).and_then(|one| one.model.error),
                ForecastOrder::Warning => {
                    self.warnings(index).next().map(|one| -f64::from(one as u8))
                }
            };
            Some(rank.unwrap_or(f64::MIN))
        };
        let row = |&index: &usize| ForecastRow {
            index,
            id: data.series(index).id.clone(),
            total: self.fits.get(index).map(|fit| self.bands(fit).total()),
            accuracy: self.accuracy(index),
            warning: self.warnings(index).next(),
        };
        listing.select(items, key, row)
    }

    pub fn series_view(&self, index: usize) -> Option<SeriesView> {
        let result = self.fits.result(index)?;
        let data = &self.fits.data;
        let plan = &self.fits.plan;
        let calendar = data.calendar();
        let series = data.as_read(index);
        let used = plan.training(series, &self.fits.assignments[index]);
        let from = used.end.saturating_sub(MOST_PAST.min(10 * plan.lead.max(data.season)));
        let statuses = data.series(index).statuses();
        let is_excluded =
            |&at: &usize| statuses[at] == Status::Excluded && !series.values[at].is_nan();
        let fit = result.ok();
        let projection = fit.map(|fit| &fit.projection);
        Some(SeriesView {
            index,
            id: series.id.clone(),
            caption: match result {
                Ok(fit) => {
                    format!("{} {}", words::explanation(fit, calendar), self.track_record(index))
                }
                Err(reason) => {
                    format!("There is no forecast, because {}.", reason.in_words(calendar))
                }
            },
            dates: calendar.labels(Periods { start: series.start + from, end: series.end() }),
            values: series.values[from..].to_vec(),
            excluded: (from..used.end).filter(is_excluded).map(|at| at - from).collect(),
            used: used.start.saturating_sub(from)..used.end - from,
            fan: fit.map(|fit| self.fan(fit)),
            model: projection
                .map(|one| FittedModel::new(one, calendar, |period| calendar.label(period)))
                .unwrap_or_default(),
            explained: projection
                .map(|one| Explained::new(one, series, calendar))
                .unwrap_or_default(),
        })
    }

    fn fan(&self, fit: &SeriesFit) -> Fan {
        let bands = self.bands(fit);
        Fan {
            dates: self.fits.data.calendar().labels(fit.projection.periods),
            forecast: fit.projection.forecast.clone(),
            level: self.levels.level,
            outer: bands.outer(),
            inner: bands.inner(),
        }
    }
}
