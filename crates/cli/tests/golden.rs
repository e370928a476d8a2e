//! Every study's result through the command line, against the recorded one.
//!
//! These are no reference figures: they show that a change moved only what it meant to.
//! `RECORD=1 cargo test --package lookback-cli --test golden` records them anew.

use std::{env, fs, path::Path, process::Command};

use serde_json::{Value, json};

/// Sums in another order differ by less than this.
const TOLERANCE: f64 = 1e-7;

/// A longer list is recorded as its length, the sum of its numbers, and this many of its items.
const MOST_ITEMS: usize = 8;

const AIR: &str = "../../assets/air.csv";
const BIRTHS: &str = "../../assets/us_births.csv";
const CALLS: &str = "../../assets/call_centre.csv";
const JOBS: &str = "../../assets/us_employment.csv";
const PARTS: &str = "tests/golden/parts.csv";
const SHOPS: &str = "tests/golden/shops.csv";

fn sum_of_numbers(value: &Value) -> f64 {
    match value {
        Value::Array(items) => items.iter().map(sum_of_numbers).sum(),
        Value::Object(fields) => fields.values().map(sum_of_numbers).sum(),
        _ => value.as_f64().unwrap_or(0.0),
    }
}

fn abridged(value: &Value) -> Value {
    match value {
        Value::Array(items) if items.len() > MOST_ITEMS => {
            let step = items.len().div_ceil(MOST_ITEMS / 2);
            let some: Vec<Value> = items.iter().rev().step_by(step).map(abridged).collect();
            json!({ "length": items.len(), "sum": sum_of_numbers(value), "some": some })
        }
        Value::Array(items) => items.iter().map(abridged).collect(),
        Value::Object(fields) => {
            fields.iter().map(|(name, field)| (name.clone(), abridged(field))).collect()
        }
        _ => value.clone(),
    }
}

/// A result may gain fields, and keeps those that it had.
fn differences(path: &str, found: &Value, recorded: &Value) -> Vec<String> {
    let is_same = match (found, recorded) {
        (Value::Object(_), Value::Object(fields)) => {
            let each = |(name, field)| differences(&format!("{path}.{name}"), &found[name], field);
            return fields.iter().flat_map(each).collect();
        }
        (Value::Array(found), Value::Array(recorded)) if found.len() == recorded.len() => {
            let each = |at| differences(&format!("{path}[{at}]"), &found[at], &recorded[at]);
            return (0..found.len()).flat_map(each).collect();
        }
        _ => match found.as_f64().zip(recorded.as_f64()) {
            Some((found, recorded)) => (found - recorded).abs() <= TOLERANCE * (1.0 + found.abs()),
            None => found == recorded,
        },
    };
    if is_same { Vec::new() } else { vec![format!("{path}: {found}, was {recorded}")] }
}

/// `options` are as on the command line, and a value may hold spaces.
fn check(name: &str, study: &str, file: &str, options: &str) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lookback"));
    command.args([study, file, "--json"]);
    for (option, value) in options.split("--").filter_map(|option| option.split_once(' ')) {
        command.args([&format!("--{option}"), value.trim()]);
    }
    let output = command.output().expect("the program starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let found = abridged(&serde_json::from_slice(&output.stdout).expect("the result is JSON"));

    let path = Path::new("tests/golden").join(name).with_extension("json");
    if env::var_os("RECORD").is_some() {
        fs::write(&path, format!("{found}\n")).expect("the folder can be written");
    }
    let recorded = fs::read(&path).expect("the result was recorded");
    let recorded = serde_json::from_slice(&recorded).expect("the record is JSON");
    let differences = differences(name, &found, &recorded);
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

macro_rules! golden {
    ($($name:ident: $study:literal $file:ident $options:literal;)+) => {$(
        #[test]
        fn $name() {
            check(stringify!($name), $study, $file, $options);
        }
    )+};
}

golden! {
    read_shops: "read" SHOPS "";
    read_calls_by_day: "read" CALLS "--interval day --accumulate max";

    history_air: "history" AIR "";
    history_macro: "history" AIR "--model seasonal --minhist 2 --shiftto 4 --scoring fixed";
    history_panel: "history" JOBS "--model addwinters --stat mase --aggrstat p90 --short drop";
    history_shops: "history" SHOPS "--histby 6 --shiftto 4 --periodvalid 6";
    history_parts: "history" PARTS "--histby 4";
    history_days: "history" BIRTHS "--minhist 60 --maxhist 400 --histby 170 --shiftto 58 --advice off";

    forecast_air: "forecast" AIR "--level 90 --service 98";
    forecast_panel: "forecast" JOBS "--lead 6 --back 3 --history 2012-01-01";
    forecast_advised: "forecast" SHOPS "--inputs none --history recommended --histby 4 --lead 6";
    forecast_inputs: "forecast" SHOPS "--inputs price,promo --lead 6 --ranges model";
    forecast_future_inputs: "forecast" SHOPS "--inputs price --lead 9 --futureinputs forecast";
    forecast_baseline: "forecast" SHOPS "--inputs promo --baseline plan --model arima(1,0,0) --lead 6";
    forecast_overrides: "forecast" SHOPS r#"--inputs none --model theta --exclude 2022-03 to 2022-05 --overrides {"North / Lager": {"model": "winters", "history": 36}}"#;
    forecast_parts: "forecast" PARTS "--lead 4";
    forecast_log_arima: "forecast" AIR "--model arima --transform log --lead 24";
    forecast_winters: "forecast" AIR "--model winters --lead 30 --history 1955";
    forecast_ucm: "forecast" AIR "--model log ucm --backtransform median --holidays US";
    forecast_select: "forecast" AIR "--sellist seasonal,log linear,trend+dummies --holdout 12";
    forecast_ridge: "forecast" SHOPS "--model ridge --inputs price --lead 6 --setmissing previous";
    forecast_days: "forecast" BIRTHS "--lead 35 --history 800";
    forecast_calendar: "forecast" BIRTHS "--model calendar --lead 14 --back 20 --holidays US,-columbus --events Fair: 2013-05-05 to 2013-05-07, 2014-12-14; Closed: 2014-03-03, 2014-12-16";
    forecast_slots: "forecast" CALLS "--lead 100 --ranges model";

    explore_air: "explore" AIR "--transform log --diff 1,12 --nlag 30";
    explore_days: "explore" BIRTHS "--start 2014 --demean on --window 14 --decomposition additive";

    compare_air: "compare" AIR "";
    compare_shops: "compare" SHOPS "--series South / Lager --inputs price --baseline plan --models simple,ucm,svr,arima(0,1,1) --back 6 --lead 6";
    compare_parts: "compare" PARTS "--series P2 --models croston,auto,winters";

    intraday_calls: "intraday" CALLS "--lead 3";
    intraday_held_back: "intraday" CALLS "--lead 2 --back 4 --reconcile none --level 80";
}
