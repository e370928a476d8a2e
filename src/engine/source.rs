//! An open file and its runs, as the page holds them. Dropping one frees its worker's memory.

use std::{cell::Cell, rc::Rc};

use futures::future::try_join_all;
use lookback_series::Problem;
use lookback_studies::Job;
use lookback_tables::check_size;
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::JsValue;
use web_sys::Blob;

use super::{
    calls::{Advance, Call, Open, Plan, Release, Report, Step},
    link::{FailureKind, Link},
    pool,
};

/// Wasm memory never shrinks, so a coordinator is used again only after a file below this size.
const LARGEST_REUSED: f64 = 20e6;

/// A worker has its next task waiting while it runs one.
const TASKS_IN_FLIGHT: usize = 2;

pub struct Source {
    /// Present until the source is dropped.
    coordinator: Option<Link>,
    size: f64,
    runs_made: Cell<u32>,
    /// If so, there is no file to open again.
    pub is_pasted: Cell<bool>,
}

/// A study on a source's coordinator.
pub struct RunHandle {
    pub source: Rc<Source>,
    pub id: u32,
}

/// How far a run has come.
pub struct Progress<'a> {
    pub run: &'a Rc<RunHandle>,
    /// From 0 to 1.
    pub share: f64,
}

impl Source {
    pub fn open(file: &Blob) -> Result<Rc<Self>, Problem> {
        check_size(file.size() as u64)?;
        let coordinator = pool::take_coordinator();
        coordinator.notify(Open {}, file)?;
        Ok(Rc::new(Self {
            coordinator: Some(coordinator),
            size: file.size(),
            runs_made: Cell::new(0),
            is_pasted: Cell::new(false),
        }))
    }

    pub async fn ask<T: Serialize + DeserializeOwned>(
        &self,
        call: impl Call<Reply = Result<T, Problem>>,
    ) -> Result<T, Problem> {
        Ok(self.exchange(call, &JsValue::UNDEFINED).await?.0)
    }

    /// For a call that answers with an attachment.
    pub async fn fetch(
        &self,
        call: impl Call<Reply = Result<(), Problem>>,
    ) -> Result<JsValue, Problem> {
        Ok(self.exchange(call, &JsValue::UNDEFINED).await?.1)
    }

    async fn exchange<T: Serialize + DeserializeOwned>(
        &self,
        call: impl Call<Reply = Result<T, Problem>>,
        attachment: &JsValue,
    ) -> Result<(T, JsValue), Problem> {
        let coordinator = self.coordinator.as_ref().expect("a source has its coordinator");
        let (reply, attachment) = coordinator.call(call, attachment).await?;
        Ok((reply?, attachment))
    }

    /// Runs a job to its end. Dropping the future cancels it: tasks are short, and their late
    /// replies are thrown away.
    pub async fn run(
        self: &Rc<Self>,
        job: Job,
        report: impl Fn(Progress),
    ) -> Result<Rc<RunHandle>, Problem> {
        let workers = job.workers.unwrap_or_else(pool::default_size);
        let run = Rc::new(RunHandle {
            source: self.clone(),
            id: self.runs_made.replace(self.runs_made.get() + 1),
        });
        self.ask(Plan { run: run.id, job }).await?;
        loop {
            try_join_all(
                (0..workers * TASKS_IN_FLIGHT).map(|lane| run.feed(lane % workers, &report)),
            )
            .await?;
            if !self.ask(Advance { run: run.id }).await? {
                return Ok(run);
            }
        }
    }
}

impl RunHandle {
    /// Makes a call about this run, from its id. The run stays open until the reply.
    pub async fn ask<T, C>(self: Rc<Self>, call: impl FnOnce(u32) -> C) -> Result<T, Problem>
    where
        T: Serialize + DeserializeOwned,
        C: Call<Reply = Result<T, Problem>>,
    {
        self.source.ask(call(self.id)).await
    }

    /// Carries tasks to the worker in a slot, and outcomes back, until none is left.
    async fn feed(self: &Rc<Self>, slot: usize, report: &impl Fn(Progress)) -> Result<(), Problem> {
        let mut outcome = JsValue::UNDEFINED;
        let mut crashed = None;
        loop {
            let ((share, ticket), task) =
                self.source.exchange(Step { run: self.id, crashed }, &outcome).await?;
            report(Progress { run: self, share });
            let Some(ticket) = ticket else { return Ok(()) };
            (outcome, crashed) = match pool::compute(slot, &task).await {
                Ok(outcome) => (outcome, None),
                Err(failure) if failure.kind == FailureKind::Crashed => {
                    (JsValue::UNDEFINED, Some((ticket, failure.message)))
                }
                // No series is to blame, so skipping one would not help.
                Err(failure) => return Err(failure.into()),
            };
        }
    }

    /// The result as JSON text.
    pub async fn report(&self) -> Result<JsValue, Problem> {
        self.source.fetch(Report { run: self.id }).await
    }
}

impl Drop for RunHandle {
    fn drop(&mut self) {
        if let Some(coordinator) = &self.source.coordinator {
            // If this fails, the run is freed with its file.
            let _ = coordinator.notify(Release { run: self.id }, &JsValue::UNDEFINED);
        }
    }
}

impl Drop for Source {
    fn drop(&mut self) {
        let Some(coordinator) = self.coordinator.take() else { return };
        if self.size < LARGEST_REUSED && coordinator.notify(Open {}, &JsValue::UNDEFINED).is_ok() {
            pool::return_coordinator(coordinator);
        }
    }
}
