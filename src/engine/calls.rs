//! Every call that a worker answers: what is sent, what comes back, and how it is worked out.

use js_sys::Uint8Array;
use lookback_series::Calendar;
use lookback_studies::{
    Finding, Job, Problem, Run, Settings, Task, Ticket,
    forecast::{self, ForecastOrder, ForecastRow, ForecastView, SeriesView},
    history::{Curve, Design, Export, HistoryView, StartView, WindowChoice, WindowView},
    intraday::DayTable,
    overview::{self, Listed, Listing, SeriesOrder, SeriesRow},
    project::Project,
    read::ReadReport,
};
use lookback_tables::{Account, DateStyle, RawRow, ReadOptions};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wasm_bindgen::{JsCast, JsValue};

use super::{
    desk::Desk,
    link::{decode, encode},
};

pub trait Call: Into<Request> {
    type Reply: Serialize + DeserializeOwned;
}

/// Declares each call as a struct, with the function that answers it in the worker.
macro_rules! calls {
    ($($(#[$doc:meta])* $name:ident($desk:ident $(, $field:ident: $kind:ty)*) -> $reply:ty $body:block)+) => {
        $(
            $(#[$doc])*
            #[derive(Serialize, Deserialize)]
            pub struct $name { $(pub $field: $kind),* }

            impl $name {
                fn answer(self, $desk: &mut Desk) -> Result<$reply, Problem> {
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
            pub fn answer(self, desk: &mut Desk) -> JsValue {
                match self { $(Self::$name(call) => encode(&call.answer(desk))),+ }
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
}

impl DataView {
    pub fn is_intraday(&self) -> bool {
        self.calendar.hours().slots > 1
    }
}

/// A curve that is still filling in.
pub type Preview = (Design, Curve);

calls! {
    /// Clears the desk, and puts the attached file on it.
    Open(desk) -> () {
        *desk = Desk::with_file(std::mem::take(&mut desk.attachment).dyn_into().ok());
        Ok(())
    }

    /// Takes the desk's file for a project, and puts its data in its place.
    Unpack(desk) -> Project {
        let (project, data) = Project::unpack(&desk.bytes()?)?;
        *desk = Desk::with_file(Some(gloo::file::Blob::new(data.as_slice()).into()));
        Ok(project)
    }

    /// Attaches the project's file.
    Pack(desk, project: Project) -> () {
        desk.attachment = Uint8Array::from(project.pack(&desk.bytes()?).as_slice()).into();
        Ok(())
    }

    ReadFile(desk, options: ReadOptions) -> DataView {
        let reading = desk.reading(&options)?;
        let rows = desk.table(&options.sheet)?.preview(&reading.account);
        Ok(DataView { options, report: ReadReport::new(&reading), calendar: reading.dataset.calendar, account: reading.account.clone(), rows })
    }

    ListSeries(desk, options: ReadOptions, listing: Listing<SeriesOrder>) -> Listed<SeriesRow> {
        Ok(overview::list(&desk.reading(&options)?.dataset, &listing))
    }

    Plan(desk, run: u32, job: Job) -> () {
        let planned = Run::plan_after(&job, desk.reading(&job.read)?, desk.runs.values())?;
        desk.runs.insert(run, planned);
        Ok(())
    }

    /// Merges the attached outcome or records a crash, and attaches the next task.
    /// Replies with the progress and that task's ticket.
    Step(desk, run: u32, crashed: Option<(Ticket, String)>) -> (f64, Option<Ticket>) {
        let outcome = std::mem::take(&mut desk.attachment);
        let run = desk.run(run)?;
        if let Some((ticket, message)) = crashed {
            run.crashed(ticket, &message);
        } else if !outcome.is_undefined() {
            run.merge(decode(&outcome));
        }
        let (progress, task) = (run.progress(), run.next_task());
        desk.attachment = task.as_ref().map(encode).unwrap_or_default();
        Ok((progress, task.map(|task| task.ticket)))
    }

    /// Replies whether the run has another stage.
    Advance(desk, run: u32) -> bool {
        Ok(desk.run(run)?.advance())
    }

    /// Runs the attached task, and attaches its outcome.
    Compute(desk) -> () {
        desk.attachment = encode(&decode::<Task>(&desk.attachment).run());
        Ok(())
    }

    Release(desk, run: u32) -> () {
        desk.runs.remove(&run);
        Ok(())
    }

    /// Attaches the result as JSON text.
    Report(desk, run: u32) -> () {
        desk.attachment = desk.run(run)?.report()?.to_json().into();
        Ok(())
    }

    PreviewHistory(desk, run: u32) -> Preview {
        Ok(desk.check(run)?.preview())
    }

    ViewHistory(desk, run: u32, series: Option<usize>) -> HistoryView {
        desk.check(run)?.view(series)
    }

    ViewWindow(desk, run: u32, choice: WindowChoice) -> Option<WindowView> {
        Ok(desk.check(run)?.window(choice))
    }

    ViewStarts(desk, run: u32, series: usize) -> Option<StartView> {
        Ok(desk.check(run)?.start_view(series))
    }

    ViewForecast(desk, run: u32) -> ForecastView {
        desk.forecasts(run)?.view()
    }

    ListForecasts(desk, run: u32, listing: Listing<ForecastOrder>, filter: Option<String>) -> Listed<ForecastRow> {
        Ok(desk.forecasts(run)?.list(&listing, filter.as_deref()))
    }

    ViewSeries(desk, run: u32, series: usize) -> Option<SeriesView> {
        Ok(desk.forecasts(run)?.series_view(series))
    }

    /// What a study found out about its first series.
    ViewFinding(desk, run: u32) -> Finding {
        Ok(desk.inquiry(run)?.report()?.series.swap_remove(0))
    }

    /// Takes the desk's file for a table of events, and gives them as they would be typed.
    ReadEvents(desk, style: Option<DateStyle>) -> String {
        desk.table(&None)?.events(style)
    }

    /// Attaches the file's bytes.
    ExportDays(desk, run: u32, table: DayTable) -> () {
        desk.attachment = Uint8Array::from(desk.inquiry(run)?.export(table)?.as_slice()).into();
        Ok(())
    }

    /// Attaches the file's bytes.
    ExportForecast(desk, run: u32, table: forecast::Export, settings: Settings) -> () {
        desk.attachment = Uint8Array::from(desk.forecasts(run)?.export(table, &settings)?.as_slice()).into();
        Ok(())
    }

    /// Attaches the table's bytes.
    ExportHistory(desk, run: u32, table: Export, series: Option<usize>) -> () {
        desk.attachment = Uint8Array::from(desk.check(run)?.export(table, series).as_slice()).into();
        Ok(())
    }
}
