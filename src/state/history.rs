//! The history check: its runs, and the part of them that the user is looking at.

use std::sync::Arc;

use leptos::prelude::*;
use lookback_models::ModelSpec;
use lookback_studies::{
    Job, Problem, Study, Switch,
    history::{Curve, Export, HistoryView, StartView, WindowChoice, WindowView},
};
use wasm_bindgen::JsValue;

use super::{Data, Form, Page, Runner, latest::Latest};
use crate::engine::{
    Preview,
    calls::{ExportHistory, PreviewHistory, ViewHistory, ViewStarts, ViewWindow},
};

/// A finished check as it is drawn, with the jobs that it answers.
#[derive(PartialEq)]
pub struct HistoryShown {
    pub jobs: Vec<Job>,
    pub view: HistoryView,
    pub overlays: Vec<(ModelSpec, Result<Curve, Problem>)>,
}

#[derive(Clone, Copy)]
pub struct History {
    pub runner: Runner,
    /// Models whose curves are drawn beside the chosen one's.
    pub overlays: Memo<Vec<ModelSpec>>,
    /// The one series to show, or `None` for all.
    pub series: RwSignal<Option<usize>>,
    pub shown: RwSignal<Option<Arc<HistoryShown>>>,
    /// Why the finished check has nothing to show.
    pub refusal: RwSignal<Option<Problem>>,
    pub preview: RwSignal<Option<Arc<Preview>>>,
    pub choice: RwSignal<Option<WindowChoice>>,
    pub window: RwSignal<Option<Arc<WindowView>>>,
    /// Of the series that is shown alone.
    pub starts: RwSignal<Option<Arc<StartView>>>,
}

impl History {
    /// The setting that holds the overlays, so that a project keeps them.
    pub const OVERLAYS: &str = "overlays";

    pub(super) fn new(data: Data, form: Form, page: Memo<Page>) -> Self {
        let overlays = Memo::new(move |_| {
            form.get(Self::OVERLAYS)
                .split(';')
                .filter_map(|name| name.parse().ok())
                .collect::<Vec<ModelSpec>>()
        });
        let wanted = Memo::new(move |_| {
            let job = form.job(Study::History)?;
            let others = overlays.get().into_iter().filter(|&model| model != job.model());
            Ok([job.clone()]
                .into_iter()
                .chain(others.map(|model| Job {
                    model: Some(model),
                    advice: Some(Switch::Off),
                    ..job.clone()
                }))
                .collect())
        });
        let history = Self {
            runner: Runner::new(data, wanted, Signal::derive(move || page.get() == Page::History)),
            overlays,
            series: RwSignal::default(),
            shown: RwSignal::default(),
            refusal: RwSignal::default(),
            preview: RwSignal::default(),
            choice: RwSignal::default(),
            window: RwSignal::default(),
            starts: RwSignal::default(),
        };
        // A series is chosen by its position, which holds for one reading only.
        Effect::new(move || {
            data.view.track();
            history.series.set(None);
            history.choice.set(None);
        });
        history.follow_result();
        history.follow_progress();
        history.follow_choice();
        history
    }

    fn follow_result(self) {
        let fetching = Latest::new();
        Effect::new(move || {
            let (finished, series) = (self.runner.finished.get(), self.series.get());
            fetching.start(async move {
                let Some(finished) = finished else {
                    self.refusal.set(None);
                    return self.shown.set(None);
                };
                let mut views = Vec::new();
                for run in &finished.runs {
                    views.push(run.source.ask(ViewHistory { run: run.id, series }).await);
                }
                let (view, first) = (views.remove(0), finished.runs[0].clone());
                let alone = view
                    .as_ref()
                    .ok()
                    .filter(|view| view.series_count == 1)
                    .map(|view| view.heat.sources[0].0);
                let models = finished.jobs[1..].iter().map(Job::model);
                let overlays = models.zip(views.into_iter().map(|view| Ok(view?.curve))).collect();
                let shown = view.map(|view| {
                    self.shown
                        .set(Some(HistoryShown { jobs: finished.jobs, view, overlays }.into()))
                });
                self.refusal.set(shown.err());
                let starts = match alone {
                    Some(series) => {
                        first.source.ask(ViewStarts { run: first.id, series }).await.ok().flatten()
                    }
                    None => None,
                };
                self.starts.set(starts.map(Arc::new));
            });
        });
    }

    fn follow_progress(self) {
        let fetching = Latest::new();
        Effect::new(move || match self.runner.under_way.get() {
            Some(run) => fetching.start(async move {
                let preview = run.source.ask(PreviewHistory { run: run.id }).await.ok();
                self.preview
                    .set(preview.filter(|(_, curve)| !curve.points.is_empty()).map(Arc::new));
            }),
            None => {
                fetching.stop();
                self.preview.maybe_update(|preview| preview.take().is_some());
            }
        });
    }

    fn follow_choice(self) {
        let fetching = Latest::new();
        Effect::new(move || {
            let wanted = self.runner.finished.get().zip(self.choice.get());
            fetching.start(async move {
                let window = match wanted {
                    Some((finished, choice)) => finished.runs[0]
                        .source
                        .ask(ViewWindow { run: finished.runs[0].id, choice })
                        .await
                        .ok()
                        .flatten(),
                    None => None,
                };
                self.window.set(window.map(Arc::new));
            });
        });
    }

    /// Whether what is drawn no longer answers the settings.
    pub fn is_stale(self) -> bool {
        let is_current = |shown: &Arc<HistoryShown>| {
            self.runner.is_current(&shown.jobs) && shown.view.series == self.series.get()
        };
        !self.shown.read().as_ref().is_none_or(is_current)
    }

    /// The bytes of a table of the finished check.
    pub async fn export(self, table: Export) -> Result<JsValue, Problem> {
        let run = self.runner.current_run()?;
        run.source
            .fetch(ExportHistory { run: run.id, table, series: self.series.get_untracked() })
            .await
    }
}
