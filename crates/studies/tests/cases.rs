mod common;

use common::run;
use serde_json::{Value, json};

type Answer = Result<Value, String>;

/// Each case's name, its expectations, and a function that runs a study on its file.
fn cases() -> Vec<(String, Value, impl Fn(&str) -> Answer)> {
    let read = |name: &str| {
        std::fs::read(format!("{}/tests/cases/{name}", env!("CARGO_MANIFEST_DIR")))
            .expect("the file exists")
    };
    let cases: Vec<Value> =
        serde_json::from_slice(&read("expected.json")).expect("the file is JSON");
    let case = |case: Value| {
        let name = case["file"].as_str().expect("a name").to_owned();
        let (file, args) = (read(&name), case["args"].clone());
        let study = move |study: &str| {
            let mut job = args.as_object().expect("an object").clone();
            job.retain(|option, _| study != "read" || option != "model");
            job.insert("study".into(), study.into());
            run(&file, json!(job)).map_err(|problem| problem.message)
        };
        (name, case["expect"].clone(), study)
    };
    cases.into_iter().map(case).collect()
}

#[test]
fn every_case_is_read_as_expected() {
    for (name, expected, study) in cases() {
        let mut found = study("read").unwrap();
        for field in ["series", "interval", "first", "last", "periods"] {
            assert_eq!(found[field], expected[field], "{name}: {field}");
        }
        assert!(
            (found["sum"].as_f64().unwrap() / expected["sum"].as_f64().unwrap() - 1.0).abs() < 1e-9,
            "{name}"
        );
        found["ids"].as_array_mut().unwrap().sort_by_key(|id| id.as_str().map(String::from));
        assert!(
            expected.get("ids").is_none_or(|ids| *ids == found["ids"]),
            "{name}: {}",
            found["ids"]
        );
    }
}

#[test]
fn every_case_says_what_a_user_must_know() {
    for (name, expected, study) in cases() {
        let said = study("history")
            .map_or_else(|refusal| refusal, |result| result["notes"].to_string())
            .to_lowercase();
        for word in expected["message_names"].as_array().into_iter().flatten() {
            assert!(said.contains(word.as_str().unwrap()), "{name}: no {word} in {said}");
        }
    }
}

#[test]
fn every_default_forecast_is_within_its_bounds() {
    for (name, expected, study) in
        cases().into_iter().filter(|(_, expected, _)| expected.get("forecast_min").is_some())
    {
        let (result, bounds) = (
            study("forecast").unwrap(),
            expected["forecast_min"].as_f64().unwrap()..=expected["forecast_max"].as_f64().unwrap(),
        );
        assert_eq!(result["series"].as_array().unwrap().len(), expected["series"], "{name}");
        for series in result["series"].as_array().unwrap() {
            assert!(
                common::numbers(&series["forecast"]).iter().all(|value| bounds.contains(value)),
                "{name}: {}",
                series["forecast"]
            );
        }
    }
}
