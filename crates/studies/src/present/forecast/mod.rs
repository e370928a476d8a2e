//! A forecast for people and scripts.

mod export;
mod labels;
mod report;
mod view;
mod words;

pub use export::Export;
pub(super) use export::limit_names;
pub use labels::{Kind, Label, Share, Trait};
pub use report::{AccuracyReport, ForecastReport, SeriesForecast};
pub use view::{Fan, ForecastOrder, ForecastRow, ForecastView, SeriesView};
