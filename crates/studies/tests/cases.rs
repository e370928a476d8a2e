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
    let mut faults = Vec::new();
    for (name, expected, study) in cases() {
        let mut found = match study("read") {
            Ok(found) => found,
            Err(refusal) => {
                let named = expected["read_or_named"].as_str();
                let is_named = named.is_some_and(|word| refusal.to_lowercase().contains(word));
                let only_a_message = expected.as_object().unwrap().keys().eq(["message_names"]);
                faults.extend((!is_named && !only_a_message).then(|| format!("{name}: {refusal}")));
                continue;
            }
        };
        found["ids"].as_array_mut().unwrap().sort_by_key(|id| id.as_str().map(String::from));
        for field in ["series", "interval", "first", "last", "periods", "ids", "sum"] {
            let Some(expected) = expected.get(field) else { continue };
            let ratio =
                found[field].as_f64().zip(expected.as_f64()).map(|(found, own)| found / own);
            if ratio.map_or(found[field] != *expected, |ratio| (ratio - 1.0).abs() > 1e-9) {
                faults.push(format!("{name}: {field} is {}, not {expected}", found[field]));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_case_says_what_a_user_must_know() {
    for (name, expected, study) in cases() {
        let Some(words) = expected["message_names"].as_array() else { continue };
        let said = study("history")
            .map_or_else(|refusal| refusal, |result| result["notes"].to_string())
            .to_lowercase();
        for word in words {
            assert!(said.contains(word.as_str().unwrap()), "{name}: no {word} in {said}");
        }
    }
}

#[test]
fn every_default_forecast_is_within_its_bounds() {
    for (name, expected, study) in cases() {
        let bounds: Vec<[f64; 2]> = match expected.get("forecast_min") {
            Some(least) => {
                vec![[least, &expected["forecast_max"]].map(|one| one.as_f64().unwrap())]
            }
            None => serde_json::from_value(expected["forecast_within"].clone()).unwrap_or_default(),
        };
        if bounds.is_empty() {
            continue;
        }
        let result = study("forecast").unwrap();
        assert_eq!(result["skipped"], json!([]), "{name}");
        for series in result["series"].as_array().unwrap() {
            let forecast = common::numbers(&series["forecast"]);
            let holds = |&[least, most]: &[f64; 2]| {
                forecast.iter().all(|value| (least..=most).contains(value))
            };
            assert!(bounds.iter().any(holds), "{name}: {forecast:?}");
        }
    }
}
