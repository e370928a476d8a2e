//! Jobs, and the studies that answer them.
//!
//! [`Settings`] hold the options as they were typed, and a [`Job`] is what one [`Study`] makes of
//! them. A [`Run`] prepares the data for a job, and goes through the study's stages. It cuts each
//! into [`Task`]s and merges their [`Outcome`]s by position, so the numbers do not depend on who
//! runs the tasks, how many at a time, or in what order. [`present`] turns the typed results into
//! sentences, views, tables and the public [`Report`].
//!
//! ```
//! use lookback_series::OptionName;
//! use lookback_studies::{Job, Report, Run, Settings, Study};
//! use lookback_tables::Table;
//!
//! let mut settings = Settings::default();
//! settings.set(Study::Forecast, OptionName::Model, "drift".into());
//! settings.set(Study::Forecast, OptionName::Lead, "2".into());
//! let job = Job::new(Study::Forecast, &settings)?;
//!
//! let file = "month,sales\n2024-01,10\n2024-02,13\n2024-03,14";
//! let reading = Table::parse(file.as_bytes(), None)?.read(&job.read)?;
//! let run = Run::plan(&job, reading.into())?.complete();
//!
//! let Report::Forecast(report) = run.report()? else { panic!("another study") };
//! assert_eq!(report.series[0].forecast, [16.0, 18.0]);
//! # Ok::<(), lookback_series::Problem>(())
//! ```

// A module imports only from the groups above its own; `tests/imports.rs` forbids circles.
mod notes;
mod options;
mod schedule;

mod deviations;
mod prepare;
mod stage;

mod fitter;

mod backtest;
mod each_series;
mod projection;

pub mod history;

mod compare;
mod explore;
pub mod forecast;
mod intraday;

mod job;
pub mod project;

mod run;
mod sas_call;

pub mod present;

pub use fitter::Fitting;
pub use job::Job;
pub use options::{EventList, Kind, OPTIONS, OptionSpec, Preset, Settings, Study, Switch};
pub use present::Report;
pub use projection::{INNER_LEVEL, Intervals, Levels, Total};
pub use run::{Outcome, Run, Task};
pub use sas_call::SasCall;
pub use schedule::Ticket;
