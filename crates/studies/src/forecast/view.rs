//! What a page draws of a forecast: its summary, a part of its work list, and one series.

use std::ops::Range;

use lookback_series::summary::present;
use serde::{Deserialize, Serialize};

use super::{Accuracy, Design, Forecasts, SeriesForecast, Total, words::FAMILIES};
use crate::{
    Problem,
    intraday::{Days, Past},
    overview::{Listed, Listing},
};

const ERRORS: [(f64, &str); 5] = [
    (5.0, "Under 5%"),
    (10.0, "5 to 10%"),
    (20.0, "10 to 20%"),
    (50.0, "20 to 50%"),
    (f64::INFINITY, "Over 50%"),
];
const TYPES: [&str; 6] = ["Seasonal", "Trend", "Transform", "Inputs", "Events", "Outliers"];
const UNSCORED: &str = "Not scored";
const WARNINGS: [&str; 6] = [
    "Failed",
    "Ends early",
    "Stepped down",
    "Flat, though seasonal",
    "Worse than last season",
    "Few values",
];

/// With fewer values that are not zero, a forecast is little more than a guess.
const FEW_VALUES: usize = 4;

/// A fan chart shows at most this many periods of the past.
const MOST_PAST: usize = 2000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ForecastView {
    pub design: Design,
    pub count: usize,
    /// The totals of the series that last to the file's end, and of those that end earlier.
    pub current: Sum,
    pub earlier: Sum,
    pub advice: Option<String>,
    /// Titled groups of labels, each of which can filter the work list.
    pub summary: Vec<(String, Vec<Share>)>,
    pub notes: Vec<String>,
    /// The first rows by volume.
    pub largest: Vec<ForecastRow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sum {
    pub series: usize,
    pub total: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub label: String,
    pub count: usize,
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
    pub warning: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeriesView {
    pub id: String,
    pub dates: Vec<String>,
    pub values: Vec<f64>,
    /// The positions that the model learnt from, and those of them that were left out.
    pub used: Range<usize>,
    pub excluded: Vec<usize>,
    /// All of the series by day or longer, if the calendar model was fitted.
    pub past: Past,
    /// Or why there is none.
    pub forecast: Result<SeriesForecast, String>,
}

impl Forecasts {
    fn forecast_of(&self, index: usize) -> Option<&SeriesForecast> {
        self.results[index].as_ref()?.as_ref().ok()
    }

    /// The gravest first. `end` is the period after the file's last.
    pub(super) fn warnings(&self, index: usize, end: i64) -> impl Iterator<Item = &'static str> {
        let (series, forecast) = (&self.series()[index], self.forecast_of(index));
        let holds = |test: fn(&SeriesForecast) -> bool| forecast.is_some_and(test);
        let applies = [
            forecast.is_none(),
            series.end() < end,
            holds(|one| one.stepped_down),
            holds(|one| one.misses_season),
            holds(|one| {
                one.accuracy.is_some_and(|accuracy| accuracy.mape > 1.5 * accuracy.naive_mape + 2.0)
            }),
            present(&series.values).filter(|&value| value != 0.0).take(FEW_VALUES).count()
                < FEW_VALUES,
        ];
        WARNINGS
            .into_iter()
            .zip(applies)
            .filter_map(|(warning, applies)| applies.then_some(warning))
    }

    fn labels(&self, index: usize, end: i64) -> Vec<&str> {
        let mut labels: Vec<&str> = self.warnings(index, end).collect();
        if let Some(SeriesForecast { accuracy, family, traits, .. }) = self.forecast_of(index) {
            labels.push(
                accuracy
                    .and_then(|accuracy| ERRORS.iter().find(|(below, _)| accuracy.mape < *below))
                    .map_or(UNSCORED, |(_, label)| label),
            );
            let has = [
                traits.seasonal,
                traits.trend,
                traits.transform,
                traits.inputs,
                traits.events,
                traits.outliers,
            ];
            labels.extend(
                TYPES
                    .into_iter()
                    .zip(has)
                    .filter_map(|(label, has)| has.then_some(label))
                    .chain([family.as_str()]),
            );
        }
        labels
    }

    pub fn view(&self) -> Result<ForecastView, Problem> {
        self.skipped()?;
        let end = self.reading.dataset.periods().end;
        let labels: Vec<&str> =
            (0..self.results.len()).flat_map(|index| self.labels(index, end)).collect();
        let group = |(title, own): (&str, &[&str])| {
            let share = |&label: &&str| Share {
                label: label.into(),
                count: labels.iter().filter(|&&other| other == label).count(),
            };
            (title.into(), own.iter().map(share).filter(|share| share.count > 0).collect())
        };
        let errors = [&ERRORS.map(|(_, label)| label)[..], &[UNSCORED]].concat();
        let groups: [(&str, &[&str]); 4] = [
            ("Error (MAPE)", &errors),
            ("Model family", &FAMILIES),
            ("The model has", &TYPES),
            ("Needs a look", &WARNINGS),
        ];
        let sum = |is_current: bool| {
            let own =
                self.done().filter(|&(index, _)| (self.series()[index].end() == end) == is_current);
            let totals: Vec<f64> = own.map(|(_, one)| one.total.forecast).collect();
            Sum { series: totals.len(), total: totals.iter().sum() }
        };
        Ok(ForecastView {
            design: self.design.clone(),
            count: self.results.len(),
            current: sum(true),
            earlier: sum(false),
            advice: self.advice.as_ref().map(|advice| advice.text.clone()),
            summary: groups
                .into_iter()
                .map(group)
                .filter(|(_, shares): &(_, Vec<_>)| !shares.is_empty())
                .collect(),
            notes: self.notes(),
            largest: self
                .list(
                    &Listing { search: String::new(), order: ForecastOrder::Volume, rows: 0..10 },
                    None,
                )
                .rows,
        })
    }

    /// Of the series that have the label `filter`, or of all.
    pub fn list(
        &self,
        listing: &Listing<ForecastOrder>,
        filter: Option<&str>,
    ) -> Listed<ForecastRow> {
        let end = self.reading.dataset.periods().end;
        let items = self.series().iter().enumerate().filter(|&(index, _)| {
            filter.is_none_or(|label| self.labels(index, end).contains(&label))
        });
        let key = |&index: &usize| match listing.order {
            ForecastOrder::Id => None,
            ForecastOrder::Volume => {
                Some(self.forecast_of(index).map_or(f64::MIN, |one| one.total.forecast))
            }
            ForecastOrder::Error => Some(
                self.forecast_of(index)
                    .and_then(|one| one.accuracy)
                    .map_or(-1.0, |accuracy| accuracy.mape),
            ),
            ForecastOrder::Warning => Some(
                self.warnings(index, end)
                    .next()
                    .and_then(|own| WARNINGS.iter().rev().position(|&known| known == own))
                    .map_or(-1.0, |rank| rank as f64),
            ),
        };
        let row = |&index: &usize| ForecastRow {
            index,
            id: self.series()[index].id.clone(),
            total: self.forecast_of(index).map(|one| one.total),
            accuracy: self.forecast_of(index).and_then(|one| one.accuracy),
            warning: self.warnings(index, end).next().map(String::from),
        };
        listing.select(items.map(|(index, series)| (series.id.as_str(), index)), key, row)
    }

    pub fn series_view(&self, index: usize) -> Option<SeriesView> {
        let (series, assignment, calendar) =
            (self.series().get(index)?, &self.assignments[index], self.design.fitting.calendar);
        let used = self.design.window(series, assignment, self.design.origin(series));
        let from = used
            .end
            .saturating_sub(MOST_PAST.min(10 * self.design.lead.max(self.design.fitting.season)));
        let mut kept = series.clone();
        assignment.exclude.apply(&mut kept, calendar);
        Some(SeriesView {
            id: series.id.clone(),
            dates: calendar.labels(series.start + from as i64, series.values.len() - from),
            values: series.values[from..].to_vec(),
            excluded: (from..used.end)
                .filter(|&at| kept.values[at].is_nan() && !series.values[at].is_nan())
                .map(|at| at - from)
                .collect(),
            used: used.start.saturating_sub(from)..used.end - from,
            past: match self.forecast_of(index).is_some_and(|one| !one.reasons.parts.is_empty()) {
                true => Days::new(series, calendar).past(used.end),
                false => Past::default(),
            },
            forecast: self.results[index].clone()?,
        })
    }
}
