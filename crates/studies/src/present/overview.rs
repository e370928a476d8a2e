//! A file's series as a list to search, sort and scroll through.

use std::ops::Range;

use lookback_series::{
    Dataset, Period, Series,
    summary::{mean, present},
};
use serde::{Deserialize, Serialize};

/// A small chart has at most this many points.
const SKETCH_POINTS: usize = 120;

/// The part of a list that a page wants to draw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing<Order> {
    pub search: String,
    pub order: Order,
    pub rows: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed<Row> {
    /// How many series match the search.
    pub matches: usize,
    /// The position among them of the first row.
    pub first: usize,
    pub rows: Vec<Row>,
}

impl<Order> Listing<Order> {
    /// Of the `items` whose ids match, the wanted rows, with the largest `key` first.
    /// With no key they are in the order of their ids.
    pub(crate) fn select<'a, T, Row>(
        &self,
        items: impl Iterator<Item = (&'a str, T)>,
        key: impl Fn(&T) -> Option<f64>,
        row: impl Fn(&T) -> Row,
    ) -> Listed<Row> {
        let search = self.search.trim().to_lowercase();
        let matching =
            items.filter(|(id, _)| search.is_empty() || id.to_lowercase().contains(&search));
        let mut keyed: Vec<(Option<f64>, &str, T)> =
            matching.map(|(id, item)| (key(&item), id, item)).collect();
        keyed.sort_by(|a, b| a.0.zip(b.0).map_or_else(|| a.1.cmp(b.1), |(a, b)| b.total_cmp(&a)));
        let first = self.rows.start.min(keyed.len().saturating_sub(self.rows.len()));
        Listed {
            matches: keyed.len(),
            first,
            rows: keyed
                .iter()
                .skip(first)
                .take(self.rows.len())
                .map(|(.., item)| row(item))
                .collect(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeriesOrder {
    Id,
    #[default]
    Sum,
    Length,
    Missing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeriesRow {
    pub id: String,
    pub periods: usize,
    pub missing: usize,
    pub sum: f64,
    /// The values, averaged down to a small chart's worth.
    pub sketch: Vec<f64>,
    /// Where the series and its gaps lie, from 0 at the file's first period to 1 after its last.
    pub span: Range<f64>,
    pub gaps: Vec<Range<f64>>,
}

fn missing(series: &Series) -> usize {
    series.values.len() - series.present().count()
}

pub fn list(dataset: &Dataset, listing: &Listing<SeriesOrder>) -> Listed<SeriesRow> {
    let all = dataset.periods();
    let place = |period: Period| (period - all.start) as f64 / (all.end - all.start) as f64;
    let key = |series: &&Series| match listing.order {
        SeriesOrder::Id => None,
        SeriesOrder::Sum => Some(series.present().sum()),
        SeriesOrder::Length => Some(series.values.len() as f64),
        SeriesOrder::Missing => Some(missing(series) as f64),
    };
    let row = |series: &&Series| {
        let step = series.values.len().div_ceil(SKETCH_POINTS);
        let parts = series.values.chunks(step).zip(series.periods().iter().step_by(step));
        let gapped = parts.clone().filter(|(part, _)| part.iter().any(|value| value.is_nan()));
        SeriesRow {
            id: series.id.clone(),
            periods: series.values.len(),
            missing: missing(series),
            sum: series.present().sum(),
            sketch: parts.map(|(part, _)| mean(present(part))).collect(),
            span: place(series.start)..place(series.end()),
            gaps: gapped.map(|(part, start)| place(start)..place(start + part.len())).collect(),
        }
    };
    listing.select(dataset.series.iter().map(|series| (series.id.as_str(), series)), key, row)
}
