//! Runs jobs on text, as a front end would.
#![allow(dead_code, reason = "each test file uses some of these")]

use std::sync::Arc;

use lookback_series::{Calendar, Interval, Periods, Problem, Stamp};
use lookback_studies::{Job, Run, Settings};
use lookback_tables::Table;
use serde_json::Value;

pub const AIR: &str = include_str!("../../../../assets/air.csv");

pub fn air() -> Vec<f64> {
    AIR.lines().filter_map(|line| line.split(',').nth(1)?.parse().ok()).collect()
}

pub fn job_of(options: &Value) -> Result<Job, Problem> {
    let (study, settings) = Settings::from_json(&options.to_string())?;
    Job::new(study, &settings)
}

pub fn plan(file: impl AsRef<[u8]>, job: &Value) -> Result<Run, Problem> {
    let job = job_of(job)?;
    Run::plan(&job, Arc::new(Table::parse(file.as_ref(), None)?.read(&job.read)?))
}

pub fn json_of(run: &Run) -> Result<Value, Problem> {
    Ok(serde_json::from_str(&run.report()?.to_json()).expect("a report is JSON"))
}

pub fn run(file: impl AsRef<[u8]>, job: Value) -> Result<Value, Problem> {
    json_of(&plan(file, &job)?.complete())
}

/// A long CSV of series that start in January 2000. NaN is an empty cell.
pub fn table(interval: Interval, series: &[(&str, Vec<f64>)]) -> String {
    let calendar = Calendar::from(interval);
    let first = calendar.period(Stamp::from_month(2000 * 12));
    let mut text = String::from("id,date,value\n");
    for (id, values) in series {
        for (date, value) in calendar.labels(Periods::new(first, values.len())).iter().zip(values) {
            text += &format!(
                "{id},{date},{}\n",
                if value.is_nan() { String::new() } else { value.to_string() }
            );
        }
    }
    text
}

pub fn monthly(series: &[(&str, Vec<f64>)]) -> String {
    table(Interval::MONTH, series)
}

/// One field of each item of a list.
pub fn each(list: &Value, field: &str) -> Vec<f64> {
    list.as_array()
        .expect("a list")
        .iter()
        .map(|item| item[field].as_f64().expect("a number"))
        .collect()
}

pub fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().expect("a list").iter().map(|item| item.as_f64().expect("a number")).collect()
}

/// Repeatable noise from -1 to 1.
pub fn wobble(t: usize) -> f64 {
    ((t * t) as f64).sin()
}

/// The first series of a forecast with these options.
pub fn forecast(file: impl AsRef<[u8]>, mut options: Value) -> Value {
    options["study"] = "forecast".into();
    run(file, options).expect("a forecast")["series"][0].take()
}
