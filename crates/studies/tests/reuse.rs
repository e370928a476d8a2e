//! A changed setting reruns only what depends on it, and gives what a fresh run would.
#![allow(clippy::unwrap_used, reason = "the helpers of a test may panic as it does")]

mod common;

use std::sync::Arc;

use common::{job_of, json_of, monthly, wobble};
use lookback_studies::Run;
use lookback_tables::{ReadOptions, Table};
use serde_json::{Value, json};

const SERIES: usize = 12;

fn panel() -> String {
    let ids: Vec<String> = (0..SERIES).map(|index| format!("item {index}")).collect();
    let values =
        |index: usize| (0..60).map(|t| 200.0 + t as f64 + 15.0 * wobble(t + 61 * index)).collect();
    let series: Vec<_> = ids.iter().enumerate().map(|(index, id)| (&**id, values(index))).collect();
    monthly(&series)
}

/// Runs `before`, and then with a `change`. Gives the series that the second run's tasks name.
fn refitted(file: &str, before: Value, change: Value) -> Vec<usize> {
    let table = Table::parse(file.as_bytes(), None).unwrap();
    let reading = Arc::new(table.read(&ReadOptions::default()).unwrap());
    let earlier = Run::plan(&job_of(&before).unwrap(), reading.clone()).unwrap().complete();
    let mut after = before;
    after.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
    let job = job_of(&after).unwrap();

    let mut run = Run::plan_after(&job, reading.clone(), [&earlier]).unwrap();
    let mut named = Vec::new();
    loop {
        while let Some(task) = run.next_task() {
            named.extend(task.ticket.series());
            run.merge(task.run());
        }
        if !run.advance() {
            break;
        }
    }
    let fresh = Run::plan(&job, reading).unwrap().complete();
    assert_eq!(json_of(&run), json_of(&fresh), "{change}");
    assert_ne!(json_of(&run), json_of(&earlier), "{change}");
    named.sort_unstable();
    named.dedup();
    named
}

#[test]
fn levels_and_the_measure_refit_nothing() {
    for change in [json!({"level": 80}), json!({"service": 99}), json!({"stat": "mase"})] {
        assert_eq!(refitted(&panel(), json!({"study": "forecast"}), change), [0; 0]);
    }
    let advised = json!({"study": "forecast", "history": "recommended", "histby": 12});
    assert_eq!(refitted(&panel(), advised, json!({"level": 50})), [0; 0]);
    let calls = include_str!("../../../assets/call_centre.csv");
    assert_eq!(
        refitted(calls, json!({"study": "intraday", "lead": 1}), json!({"level": 80})),
        [0; 0]
    );
}

#[test]
fn a_series_own_setting_refits_it_alone() {
    let advised = json!({"study": "forecast", "history": "recommended", "histby": 12});
    for before in [json!({"study": "forecast"}), advised] {
        for own in
            [json!({"model": "theta"}), json!({"history": 24}), json!({"exclude": "2004-02"})]
        {
            let change = json!({"overrides": {"item 7": own}});
            assert_eq!(refitted(&panel(), before.clone(), change), [7]);
        }
    }
}

#[test]
fn a_forecast_takes_the_advice_of_a_check_that_has_run() {
    let check = json!({"study": "history", "model": "simple"});
    let file = panel();
    let table = Table::parse(file.as_bytes(), None).unwrap();
    let reading = Arc::new(table.read(&ReadOptions::default()).unwrap());
    let check = Run::plan(&job_of(&check).unwrap(), reading.clone()).unwrap().complete();
    let job = job_of(&json!({"study": "forecast", "model": "simple", "history": "recommended"}));
    let mut run = Run::plan_after(&job.unwrap(), reading, [&check]).unwrap();
    while let Some(task) = run.next_task() {
        run.merge(task.run());
    }
    assert!(!run.advance(), "the fits are the only stage");
    assert_eq!(json_of(&run).unwrap()["advice"], json_of(&check).unwrap()["advice"]);
}

#[test]
fn a_setting_of_all_series_refits_them_all() {
    for change in [
        json!({"lead": 6}),
        json!({"back": 2}),
        json!({"exclude": "2004-02"}),
        json!({"seasonality": 4}),
        json!({"transform": "sqrt"}),
        json!({"ranges": "model"}),
        json!({"events": "Fair: 2001-03-01, 2003-05-01"}),
    ] {
        assert_eq!(refitted(&panel(), json!({"study": "forecast"}), change).len(), SERIES);
    }
}
