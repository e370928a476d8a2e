//! The forecast: its run, and the series that the user is looking at.

use std::sync::Arc;

use leptos::prelude::*;
use lookback_series::Problem;
use lookback_studies::{
    Study,
    present::forecast::{Export, ForecastView, Label, SeriesView},
};
use wasm_bindgen::JsValue;

use super::{ChosenSeries, Data, Fetched, Form, Page, Runner, Viewed};
use crate::engine::calls::{ExportForecast, ViewForecast, ViewSeries};

#[derive(Clone, Copy)]
pub struct Forecast {
    pub summary: Viewed<ForecastView>,
    /// The chosen series, or else the largest.
    pub shown_index: Memo<Option<usize>>,
    pub series: Fetched<SeriesView>,
    /// The label from the summary that the work list is narrowed to.
    pub filter: RwSignal<Option<Label>>,
    form: Form,
}

impl Forecast {
    pub(super) fn new(data: Data, form: Form, chosen: ChosenSeries, page: Memo<Page>) -> Self {
        let wanted = Memo::new(move |_| Ok(vec![form.job(Study::Forecast)?]));
        let is_shown = Signal::derive(move || page.get() == Page::Forecast);
        let runner = Runner::new(data, wanted, is_shown);
        let summary =
            Viewed::new(runner, |finished| finished.first_run().ask(|run| ViewForecast { run }));
        let shown_index = Memo::new(move |_| {
            let largest = summary.get()?.largest.first()?.index;
            Some(chosen.get().unwrap_or(largest))
        });
        let series = Fetched::optional(move || {
            let series = shown_index.get()?;
            Some(runner.first_run()?.ask(move |run| ViewSeries { run, series }))
        });
        let filter = RwSignal::default();
        Effect::new(move || {
            data.view.track();
            filter.set(None);
        });
        Self { summary, shown_index, series, filter, form }
    }

    pub fn view(self) -> Option<Arc<ForecastView>> {
        self.summary.get()
    }

    pub async fn export(self, table: Export) -> Result<JsValue, Problem> {
        let run = self.summary.runner.current_run()?;
        run.source
            .fetch(ExportForecast {
                run: run.id,
                table,
                settings: self.form.settings.get_untracked(),
            })
            .await
    }
}
