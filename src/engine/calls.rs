//! Every call that a worker answers: what is sent, what comes back, and how it is worked out.

use js_sys::Uint8Array;
use lookback_series::{Calendar, Ending, Event, Problem, Unlike};
use lookback_studies::{
    Job, Run, Settings, Task, Ticket,
    history::{CheckPlan, Curve},
    present::{
        ReadReport,
        compare::Comparison,
        explore::Exploration,
        forecast::{self, ForecastOrder, ForecastRow, ForecastView, Label, SeriesView},
        history::{Export, HistoryView, StartView, WindowChoice, WindowView},
        intraday::{DayTable, IntradayForecast},
        overview::{self, Listed, Listing, SeriesOrder, SeriesRow},
    },
    project::{Project, is_project},
};
use lookback_tables::{Account, DateStyle, RawRow, ReadOptions};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wasm_bindgen::{JsCast, JsValue};

use super::{
    coordinator::Coordinator,
    link::{decode, encode},
};

pub trait Call: Into<Request> {
    type Reply: Serialize + DeserializeOwned;
}

/// Declares each call as a struct, with the function that answers it in the worker.
macro_rules! calls {
    ($($(#[$doc:meta])* $name:ident($coordinator:ident $(, $field:ident: $kind:ty)*) -> $reply:ty $body:block)+) => {
        $(
            $(#[$doc])*
            #[derive(Serialize, Deserialize)]
            pub struct $name { $(pub $field: $kind),* }

            impl $name {
                fn answer(self, $coordinator: &mut Coordinator) -> Result<$reply, Problem> {
                    let Self { $($field),* } = self;
                    $body
                }
            }

            impl Call for $name {
                type Reply = Result<$reply, Problem>;
            }

            impl From<$name> for Request {
                fn from(call: $name) -> Self {
                    Self::$name(Box::new(call))
                }
            }
        )+

        #[derive(Serialize, Deserialize)]
        pub enum Request { $($name(Box<$name>)),+ }

        impl Request {
            pub fn answer(self, coordinator: &mut Coordinator) -> JsValue {
                match self { $(Self::$name(call) => encode(&call.answer(coordinator))),+ }
            }
        }
    };
}

/// A file as the Data page shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DataView {
    pub options: ReadOptions,
    pub report: ReadReport,
    pub calendar: Calendar,
    pub account: Account,
    pub rows: Vec<RawRow>,
    /// The position of the first series that has not ended.
    pub first_live: usize,
    pub has_rates: bool,
}

impl DataView {
    pub fn is_intraday(&self) -> bool {
        self.calendar.hours().slots > 1
    }
}

/// A curve that is still filling in.
pub type Preview = (CheckPlan, Curve);

calls! {
    /// Clears the coordinator, and gives it the attached file.
    Open(coordinator) -> () {
        *coordinator = Coordinator::with_file(std::mem::take(&mut coordinator.attachment).dyn_into().ok());
        Ok(())
    }

    /// If the coordinator's file is a project, by its name or its content, puts its data in its place.
    Unpack(coordinator, name: String) -> Option<Project> {
        if !is_project(&name) && !coordinator.holds_project() {
            return Ok(None);
        }
        let (project, data) = Project::unpack(&coordinator.bytes()?)?;
        *coordinator = Coordinator::with_file(Some(gloo::file::Blob::new(data.as_slice()).into()));
        Ok(Some(project))
    }

    /// Attaches the project's file.
    Pack(coordinator, project: Project) -> () {
        coordinator.attachment = Uint8Array::from(project.pack(&coordinator.bytes()?).as_slice()).into();
        Ok(())
    }

    ReadFile(coordinator, options: ReadOptions) -> DataView {
        let reading = coordinator.reading(&options)?;
        let rows = coordinator.table(&options.sheet)?.preview(&reading.account);
        let first_live = reading.dataset.series.iter().position(|series| series.ending != Ending::Ended).unwrap_or(0);
        let has_rates = reading.dataset.unlike == Some(Unlike::Rates);
        Ok(DataView { options, report: ReadReport::new(&reading), calendar: reading.dataset.calendar, account: reading.account.clone(), rows, first_live, has_rates })
    }

    ListSeries(coordinator, options: ReadOptions, listing: Listing<SeriesOrder>) -> Listed<SeriesRow> {
        Ok(overview::list(&coordinator.reading(&options)?.dataset, &listing))
    }

    /// Whatever the runs that are still open have fitted is not fitted again.
    Plan(coordinator, run: u32, job: Job) -> () {
        let reading = coordinator.reading(&job.read)?;
        let planned = Run::plan_after(&job, reading, coordinator.runs.values().rev())?;
        coordinator.runs.insert(run, planned);
        Ok(())
    }

    /// Merges the attached outcome or records a crash, and attaches the next task.
    /// Replies with the progress and that task's ticket.
    Step(coordinator, run: u32, crashed: Option<(Ticket, String)>) -> (f64, Option<Ticket>) {
        let outcome = std::mem::take(&mut coordinator.attachment);
        let run = coordinator.run(run)?;
        if let Some((ticket, message)) = crashed {
            run.crashed(ticket, &message);
        } else if !outcome.is_undefined() {
            run.merge(decode(&outcome));
        }
        let progress = run.progress();
        let task = run.next_task();
        coordinator.attachment = task.as_ref().map(encode).unwrap_or_default();
        Ok((progress, task.map(|task| task.ticket)))
    }

    /// Replies whether the run has another stage.
    Advance(coordinator, run: u32) -> bool {
        Ok(coordinator.run(run)?.advance())
    }

    /// Runs the attached task, and attaches its outcome.
    Compute(coordinator) -> () {
        coordinator.attachment = encode(&decode::<Task>(&coordinator.attachment).run());
        Ok(())
    }

    Release(coordinator, run: u32) -> () {
        coordinator.runs.remove(&run);
        Ok(())
    }

    /// Attaches the result as JSON text.
    Report(coordinator, run: u32) -> () {
        coordinator.attachment = coordinator.run(run)?.report()?.to_json().into();
        Ok(())
    }

    PreviewHistory(coordinator, run: u32) -> Preview {
        Ok(coordinator.check(run)?.preview())
    }

    ViewHistory(coordinator, run: u32, series: Option<usize>) -> HistoryView {
        coordinator.check(run)?.view(series)
    }

    ViewWindow(coordinator, run: u32, choice: WindowChoice) -> Option<WindowView> {
        Ok(coordinator.check(run)?.window(choice))
    }

    ViewStarts(coordinator, run: u32, series: usize) -> Option<StartView> {
        Ok(coordinator.check(run)?.start_view(series))
    }

    ViewForecast(coordinator, run: u32) -> ForecastView {
        coordinator.forecasts(run)?.view()
    }

    ListForecasts(coordinator, run: u32, listing: Listing<ForecastOrder>, filter: Option<Label>) -> Listed<ForecastRow> {
        Ok(coordinator.forecasts(run)?.list(&listing, filter))
    }

    ViewSeries(coordinator, run: u32, series: usize) -> Option<SeriesView> {
        Ok(coordinator.forecasts(run)?.series_view(series))
    }

    /// Of the run's first series.
    ViewExploration(coordinator, run: u32) -> Exploration {
        Ok(coordinator.run(run)?.explorations()?.into_first())
    }

    /// Of the run's first series.
    ViewComparison(coordinator, run: u32) -> Comparison {
        Ok(coordinator.run(run)?.comparisons()?.into_first())
    }

    /// Of the run's first series.
    ViewIntraday(coordinator, run: u32) -> IntradayForecast {
        Ok(coordinator.run(run)?.intraday_forecasts()?.into_first())
    }

    /// Takes the coordinator's file for a table of events.
    ReadEvents(coordinator, style: Option<DateStyle>) -> Vec<Event> {
        coordinator.table(&None)?.events(style)
    }

    /// Attaches the file's bytes.
    ExportDays(coordinator, run: u32, table: DayTable) -> () {
        coordinator.attachment = Uint8Array::from(coordinator.run(run)?.export_days(table)?.as_slice()).into();
        Ok(())
    }

    /// Attaches the file's bytes.
    ExportForecast(coordinator, run: u32, table: forecast::Export, settings: Settings) -> () {
        coordinator.attachment = Uint8Array::from(coordinator.forecasts(run)?.export(table, &settings)?.as_slice()).into();
        Ok(())
    }

    /// Attaches the table's bytes.
    ExportHistory(coordinator, run: u32, table: Export, series: Option<usize>) -> () {
        coordinator.attachment = Uint8Array::from(coordinator.check(run)?.export(table, series).as_slice()).into();
        Ok(())
    }
}
