//! The forecast: its run, and the series that the user is looking at.

use std::sync::Arc;

use leptos::prelude::*;
use lookback_studies::{
    Problem, Study,
    forecast::{Export, ForecastView, SeriesView},
};
use wasm_bindgen::JsValue;

use super::{Data, Form, Latest, Page, Runner, Viewed};
use crate::engine::calls::{ExportForecast, ViewForecast, ViewSeries};

#[derive(Clone, Copy)]
pub struct Forecast {
    pub summary: Viewed<ForecastView>,
    /// The series that the user chose. Until then the largest is shown.
    pub chosen: RwSignal<Option<usize>>,
    pub series: RwSignal<Option<(usize, Arc<SeriesView>)>>,
    /// The label from the summary that the work list is narrowed to.
    pub filter: RwSignal<Option<String>>,
    form: Form,
}

impl Forecast {
    pub(super) fn new(data: Data, form: Form, page: Memo<Page>) -> Self {
        let wanted = Memo::new(move |_| Ok(vec![form.job(Study::Forecast)?]));
        let runner =
            Runner::new(data, wanted, Signal::derive(move || page.get() == Page::Forecast));
        let forecast = Self {
            summary: Viewed::new(runner, |run| async move {
                run.source.ask(ViewForecast { run: run.id }).await
            }),
            chosen: RwSignal::default(),
            series: RwSignal::default(),
            filter: RwSignal::default(),
            form,
        };
        Effect::new(move || {
            data.view.track();
            forecast.chosen.set(None);
            forecast.filter.set(None);
        });
        let fetching = Latest::new();
        Effect::new(move || {
            let largest = forecast.view().and_then(|view| Some(view.largest.first()?.index));
            let wanted = untrack(|| runner.first_run().ok())
                .zip(largest.and(forecast.chosen.get()).or(largest));
            fetching.start(async move {
                let Some((run, series)) = wanted else { return forecast.series.set(None) };
                let view = run.source.ask(ViewSeries { run: run.id, series }).await.ok().flatten();
                forecast.series.set(view.map(|view| (series, view.into())));
            });
        });
        forecast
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
