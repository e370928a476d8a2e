//! The forecast: its run, and the series that the user is looking at.

use std::sync::Arc;

use leptos::prelude::*;
use lookback_studies::{
    Job, Problem, Study,
    forecast::{Export, ForecastView, SeriesView},
};
use wasm_bindgen::JsValue;

use super::{Data, Form, Latest, Page, Runner};
use crate::engine::calls::{ExportForecast, ViewForecast, ViewSeries};

/// Some jobs, and their summary or why every series was skipped.
type Shown = (Vec<Job>, Result<Arc<ForecastView>, Problem>);

#[derive(Clone, Copy)]
pub struct Forecast {
    pub runner: Runner,
    shown: RwSignal<Option<Shown>>,
    /// The series that the user chose. Until then the largest is shown.
    pub chosen: RwSignal<Option<usize>>,
    pub series: RwSignal<Option<(usize, Arc<SeriesView>)>>,
    /// The label from the summary that the work list is narrowed to.
    pub filter: RwSignal<Option<String>>,
    form: Form,
}

impl Forecast {
    pub(super) fn new(data: Data, form: Form, page: RwSignal<Page>) -> Self {
        let wanted = Memo::new(move |_| Ok(vec![form.job(Study::Forecast)?]));
        let runner =
            Runner::new(data, wanted, Signal::derive(move || page.get() == Page::Forecast));
        let forecast = Self {
            runner,
            shown: RwSignal::default(),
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
        let (summarising, fetching) = (Latest::new(), Latest::new());
        Effect::new(move || {
            let finished = runner.finished.get();
            summarising.start(async move {
                let Some(finished) = finished else { return forecast.shown.set(None) };
                let view =
                    finished.runs[0].source.ask(ViewForecast { run: finished.runs[0].id }).await;
                forecast.shown.set(Some((finished.jobs, view.map(Arc::new))));
            });
        });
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
        self.shown.read().as_ref()?.1.clone().ok()
    }

    pub fn refusal(self) -> Option<Problem> {
        self.shown.read().as_ref()?.1.clone().err()
    }

    pub fn is_stale(self) -> bool {
        self.shown.read().as_ref().is_some_and(|(jobs, _)| !self.runner.is_current(jobs))
    }

    pub async fn export(self, table: Export) -> Result<JsValue, Problem> {
        if self.is_stale() {
            return Err(Problem::new("The forecast does not match the settings yet."));
        }
        let run = self.runner.first_run()?;
        run.source
            .fetch(ExportForecast {
                run: run.id,
                table,
                settings: self.form.settings.get_untracked(),
            })
            .await
    }
}
