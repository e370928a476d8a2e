//! Jobs, and the studies that answer them.
//!
//! A [`Run`] cuts a [`Job`] into tasks, and merges their outcomes by position. So the numbers do
//! not depend on who runs the tasks, how many at a time, or in what order.

pub mod compare;
mod deviations;
pub mod explore;
mod fitter;
pub mod forecast;
pub mod history;
mod ids;
mod inquiry;
pub mod intraday;
mod job;
pub mod overview;
pub mod project;
pub mod read;
mod report;
mod run;
mod schedule;

pub use fitter::{DatedOutlier, Fitting};
pub use inquiry::{Finding, Inquiry, InquiryReport};
pub use job::{Job, OPTIONS, OptionSpec, SasCall, Settings, Study, Switch, settings_from_json};
pub use lookback_tables::Problem;
pub use report::{Report, Skipped};
pub use run::{Outcome, Run, Task};
pub use schedule::Ticket;
