//! Runs a page's jobs whenever they change, and remembers which jobs its result is for.

use std::{cell::Cell, rc::Rc};

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use lookback_series::Problem;
use lookback_studies::Job;

use super::{Data, latest::Latest};
use crate::engine::{Progress, RunHandle, Source};

/// A run shows its progress after this long, and at most this often, in milliseconds.
const PROGRESS_INTERVAL: f64 = 300.0;
/// A run that has reported no progress offers Cancel after this long, in milliseconds.
const CANCEL_DELAY: u32 = 600;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Status {
    #[default]
    Idle,
    Starting,
    Running {
        share: f64,
        seconds_left: Option<f64>,
    },
    Cancelled,
    Failed(Problem),
}

#[derive(Clone)]
pub struct Finished {
    pub jobs: Vec<Job>,
    pub runs: Vec<Rc<RunHandle>>,
}

impl Finished {
    pub fn first_run(&self) -> Rc<RunHandle> {
        self.runs[0].clone()
    }
}

#[derive(Clone, Copy)]
pub struct Runner {
    pub status: RwSignal<Status>,
    /// The last jobs that ran to their end on the open file.
    pub finished: RwSignal<Option<Finished>, LocalStorage>,
    /// The first job's run while it is under way. It is set anew with each report of progress.
    pub under_way: RwSignal<Option<Rc<RunHandle>>, LocalStorage>,
    wanted: Memo<Result<Vec<Job>, Problem>>,
    work: Latest,
    data: Data,
}

impl Runner {
    /// Runs the `wanted` jobs, but starts only while the page that needs them `is_shown`.
    pub(super) fn new(
        data: Data,
        wanted: Memo<Result<Vec<Job>, Problem>>,
        is_shown: Signal<bool>,
    ) -> Self {
        let finished = RwSignal::new_local(None);
        let under_way = RwSignal::new_local(None);
        let runner = Self {
            status: RwSignal::default(),
            finished,
            under_way,
            wanted,
            work: Latest::new(),
            data,
        };
        // A result belongs to its file, so another file clears it and starts afresh.
        let started = StoredValue::new(None);
        let files_opened = Trigger::new();
        Effect::new(move || {
            data.file.track();
            finished.set(None);
            started.set_value(None);
            files_opened.notify();
        });
        Effect::new(move || {
            files_opened.track();
            if started.read_value().as_ref() != Some(&*wanted.read()) {
                runner.stop(Status::Idle);
                if is_shown.get() {
                    started.set_value(Some(wanted.get()));
                    runner.start();
                } else {
                    started.set_value(None);
                }
            }
        });
        runner
    }

    /// Whether there is a finished result that no longer answers the settings.
    pub fn is_stale(self) -> bool {
        let is_wanted = |finished: &Finished| self.wanted.read().as_ref() == Ok(&finished.jobs);
        !self.finished.read().as_ref().is_none_or(is_wanted)
    }

    /// The first job's finished run.
    pub fn first_run(self) -> Option<Rc<RunHandle>> {
        self.finished.read().as_ref().map(Finished::first_run)
    }

    /// The same, if it answers the settings.
    pub fn current_run(self) -> Result<Rc<RunHandle>, Problem> {
        if self.is_stale() {
            return Err(Problem::new("The result does not match the settings yet."));
        }
        self.first_run().ok_or_else(|| Problem::new("There is no result yet."))
    }

    pub fn problem(self) -> Option<Problem> {
        self.status.with(|status| {
            if let Status::Failed(problem) = status { Some(problem.clone()) } else { None }
        })
    }

    pub fn cancel(self) {
        self.stop(Status::Cancelled);
    }

    fn stop(self, status: Status) {
        self.work.stop();
        self.under_way.set(None);
        self.status.set(status);
    }

    pub fn start(self) {
        let Some(file) = self.data.file.get_untracked() else { return };
        let jobs = match self.wanted.get_untracked() {
            Ok(jobs) => jobs,
            Err(problem) => return self.stop(Status::Failed(problem)),
        };
        if self.finished.with_untracked(|finished| {
            finished.as_ref().is_some_and(|finished| finished.jobs == jobs)
        }) {
            return;
        }
        self.status.set(Status::Starting);
        self.work.start(async move {
            // One long task reports no progress, and must still offer Cancel.
            let _cancel_timer = Timeout::new(CANCEL_DELAY, move || {
                if self.status.get_untracked() == Status::Starting {
                    self.status.set(Status::Running { share: 0.0, seconds_left: None });
                }
            });
            match self.run_all(&file.source, &jobs).await {
                Ok(runs) => {
                    self.finished.set(Some(Finished { jobs, runs }));
                    self.stop(Status::Idle);
                }
                Err(problem) => self.stop(Status::Failed(problem)),
            }
        });
    }

    /// Runs the jobs in turn, apart from those whose runs are still cached.
    async fn run_all(
        self,
        source: &Rc<Source>,
        jobs: &[Job],
    ) -> Result<Vec<Rc<RunHandle>>, Problem> {
        let cached = |job: &Job| {
            let finished = self.finished.get_untracked()?;
            Some(finished.runs[finished.jobs.iter().position(|known| known == job)?].clone())
        };
        let to_run = jobs.iter().filter(|job| cached(job).is_none()).count() as f64;
        let began = js_sys::Date::now();
        let mut done = 0.0;
        let mut runs = Vec::new();
        let reported = Cell::new(began);
        for job in jobs {
            if let Some(run) = cached(job) {
                runs.push(run);
                continue;
            }
            let report = |progress: Progress| {
                let now = js_sys::Date::now();
                let share = (done + progress.share) / to_run;
                if now - reported.get() >= PROGRESS_INTERVAL {
                    reported.set(now);
                    let seconds_left =
                        (share > 0.0).then(|| (now - began) / 1000.0 * (1.0 - share) / share);
                    self.status.set(Status::Running { share, seconds_left });
                    self.under_way.set(runs.is_empty().then(|| progress.run.clone()));
                }
            };
            let run = source.run(job.clone(), report).await?;
            runs.push(run);
            done += 1.0;
        }
        Ok(runs)
    }
}
