//! The history check: its runs, and the part of them that the user is looking at.

use leptos::prelude::*;
use lookback_models::ModelSpec;
use lookback_series::{OptionName, Problem};
use lookback_studies::{
    Study,
    history::Curve,
    present::history::{Export, HistoryView, StartView, WindowChoice, WindowView},
};
use wasm_bindgen::JsValue;

use super::{ChosenSeries, Data, Fetched, Form, Page, Runner, Viewed, runner::Finished};
use crate::engine::{
    Preview,
    calls::{ExportHistory, PreviewHistory, ViewHistory, ViewStarts, ViewWindow},
};

/// A finished check as it is drawn.
pub struct HistoryShown {
    pub view: HistoryView,
    pub overlays: Vec<(ModelSpec, Result<Curve, Problem>)>,
}

#[derive(Clone, Copy)]
pub struct History {
    pub shown: Viewed<HistoryShown>,
    /// Models whose curves are drawn beside the chosen one's.
    pub overlays: Memo<Vec<ModelSpec>>,
    /// The curve so far, while a check runs.
    pub preview: Fetched<Preview>,
    pub choice: RwSignal<Option<WindowChoice>>,
    pub window: Fetched<WindowView>,
    /// Of the series that is shown alone.
    pub starts: Fetched<StartView>,
}

impl History {
    pub(super) fn new(data: Data, form: Form, chosen: ChosenSeries, page: Memo<Page>) -> Self {
        let overlays = Memo::new(move |_| {
            form.get(OptionName::Overlays)
                .split(';')
                .filter_map(|name| name.parse().ok())
                .collect::<Vec<ModelSpec>>()
        });
        let wanted = Memo::new(move |_| {
            let job = form.job(Study::History)?;
            let mut jobs = vec![job.clone()];
            for model in overlays.get() {
                if !job.models().contains(&model) {
                    jobs.push(job.clone().overlay(model));
                }
            }
            Ok(jobs)
        });
        let is_shown = Signal::derive(move || page.get() == Page::History);
        let runner = Runner::new(data, wanted, is_shown);
        // Start dates take fits, so a choice on another page is followed only once this one shows.
        let series = Memo::new(move |before: Option<&Option<usize>>| {
            let view = data.view.get()?;
            // Positions differ from one reading to the next.
            let is_same_reading = runner.finished.read().as_ref()?.jobs[0].read == view.options;
            let series = if is_shown.get() { chosen.get() } else { *before? };
            // The only series is also all of them, which has more to show.
            let count = view.report.series;
            series.filter(|&series| is_same_reading && count > 1 && series < count)
        });
        let shown = Viewed::new(runner, move |finished| fetch_shown(finished, series.get()));
        let preview = Fetched::optional(move || {
            let run = runner.under_way.get()?;
            Some(async move {
                let (plan, curve) = run.ask(|run| PreviewHistory { run }).await?;
                Ok((!curve.points.is_empty()).then_some((plan, curve)))
            })
        });
        let choice = RwSignal::new(None);
        Effect::new(move || {
            data.view.track();
            choice.set(None);
        });
        let window = Fetched::optional(move || {
            let choice = choice.get()?;
            Some(runner.first_run()?.ask(move |run| ViewWindow { run, choice }))
        });
        let starts = Fetched::optional(move || {
            let alone = shown.get().filter(|shown| shown.view.series_count == 1)?;
            let (series, _) = alone.view.heat.sources[0];
            // `shown` follows the run, and must come first.
            Some(untrack(|| runner.first_run())?.ask(move |run| ViewStarts { run, series }))
        });
        Self { shown, overlays, preview, choice, window, starts }
    }

    /// The one series that is drawn, or `None` for all.
    pub fn series(self) -> Option<usize> {
        self.shown.get()?.view.series
    }

    /// The bytes of a table of the finished check.
    pub async fn export(self, table: Export) -> Result<JsValue, Problem> {
        let run = self.shown.runner.current_run()?;
        run.source.fetch(ExportHistory { run: run.id, table, series: self.series() }).await
    }
}

async fn fetch_shown(finished: Finished, series: Option<usize>) -> Result<HistoryShown, Problem> {
    let call = move |run| ViewHistory { run, series };
    let view = finished.first_run().ask(call).await?;
    let mut overlays = Vec::new();
    for (job, run) in finished.jobs.iter().zip(finished.runs).skip(1) {
        let curve = run.ask(call).await.map(|view| view.curve);
        overlays.push((job.models()[0], curve));
    }
    Ok(HistoryShown { view, overlays })
}
