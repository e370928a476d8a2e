//! Closures, exclusions, keys, inputs and the error measure mean the same in every study.
#![allow(clippy::unwrap_used, reason = "the helpers of a test may panic as it does")]

mod common;

use common::{air, forecast, monthly, numbers, plan, run, table, wobble};
use lookback_series::{Calendar, Interval, Periods, Stamp};
use lookback_studies::{Settings, present::forecast::Export};
use serde_json::{Value, json};

/// Hours from 1 January 2023 up to the end of June 2024, busiest at noon.
fn hours() -> String {
    let calendar = Calendar::from(Interval::HOUR);
    let first = calendar.period(Stamp::from_month(2023 * 12));
    let end = calendar.period(Stamp::from_month(2024 * 12 + 6));
    let row = |(t, date): (usize, String)| {
        let calls = 100.0 - 4.0 * (t as f64 % 24.0 - 12.0).abs() + 3.0 * wobble(t);
        format!("{date},{calls:.1}\n")
    };
    let dates = calendar.labels(Periods { start: first, end });
    format!("time,calls\n{}", dates.into_iter().enumerate().map(row).collect::<String>())
}

fn slots_of(day: &str, options: Value) -> Vec<f64> {
    let mut job = options;
    job["study"] = "intraday".into();
    job["lead"] = 5.into();
    let found = run(hours(), job).unwrap()["series"][0].take();
    let dates = found["dates"].as_array().unwrap();
    let first = dates.iter().position(|date| *date == format!("{day}T00:00:00")).unwrap();
    numbers(&found["forecast"])[first..first + 24].to_vec()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, share: f64) {
    assert!((found / expected - 1.0).abs() < share, "{found}, not {expected}");
}

#[test]
fn a_closed_day_does_not_close_its_month() {
    let december = |events: &str| {
        let found = forecast(common::AIR, json!({"model": "calendar", "events": events}));
        numbers(&found["forecast"])[11]
    };
    assert_near(december("Closed: 1961-12-26"), december(""), 0.04);
    assert_eq!(december("Closed: 1961-12"), 0.0);
    assert_eq!(december("Closed: 1961-12-01 to 1961-12-15, 1961-12-16 to 1962-01-03"), 0.0);
}

#[test]
fn a_holiday_that_was_left_out_is_not_closed() {
    let holiday = slots_of("2024-07-04", json!({"exclude": "2023-07-01 to 2023-07-10"}));
    assert_near(holiday[12], 100.0, 0.1);
}

#[test]
fn closed_hours_leave_the_rest_of_their_day() {
    let usual = slots_of("2024-07-02", json!({}));
    for closed in ["15:00 to 2024-07-02 17:59", "15:00 to 18:00", "15:00-18:00"] {
        let day = slots_of("2024-07-02", json!({"events": format!("Closed: 2024-07-02 {closed}")}));
        assert_eq!(day[15..18], [0.0; 3], "{closed}");
        (0..15).chain(18..24).for_each(|hour| assert_near(day[hour], usual[hour], 0.02));
    }
}

#[test]
fn the_advice_does_not_see_what_was_left_out() {
    let steady =
        |t: usize| 500.0 + 60.0 * (t as f64 * std::f64::consts::FRAC_PI_6).sin() + 10.0 * wobble(t);
    let values = (0..144).map(|t| if (84..92).contains(&t) { 5.0 } else { steady(t) }).collect();
    let file = monthly(&[("a", values)]);
    let history = |mut job: Value| {
        job["model"] = "mean+dummies".into();
        job["history"] = "recommended".into();
        forecast(&file, job)["history"].take()
    };
    assert_ne!(history(json!({})), 144);
    assert_eq!(history(json!({"exclude": "2007-01 to 2007-08"})), 144);
    assert_eq!(history(json!({"overrides": {"a": {"exclude": "2007-01 to 2007-08"}}})), 144);

    let check = json!({"model": "mean+dummies", "exclude": "2007-01 to 2007-08"});
    let check = run(&file, check).unwrap();
    assert_eq!(check["advice"]["history"], "all");
    assert!(check["notes"].to_string().contains("hide 8 values"));
}

#[test]
fn a_stretch_is_the_same_however_it_is_typed() {
    let without = |typed: &str| {
        forecast(common::AIR, json!({"model": "snaive", "exclude": typed}))["forecast"].take()
    };
    let expected = without("1960-10, 1960-11, 1960-12");
    assert_eq!(numbers(&expected)[8..], [508.0, 407.0, 362.0, 405.0]);
    for typed in [
        "1960-10 to 1960-12",
        "1960-10 - 1960-12",
        "1960-10 – 1960-12",
        "1960-10–1960-12",
        "1960-10-1960-12",
        "1960-12..1960-10",
        "Oct 1960 TO Dec 1960",
        "1960 Q4",
        "01.10.1960 - 31.12.1960",
        "October 15, 1960 to December 15, 1960",
    ] {
        assert_eq!(without(typed), expected, "{typed}");
    }
    let with_event = |typed: &str| {
        forecast(common::AIR, json!({"model": "arima(0,1,1)", "events": format!("Fair: {typed}")}))
    };
    assert_eq!(with_event("1959-10 – 1959-12"), with_event("1959-10-01 to 1959-12-31"));
}

#[test]
fn an_event_can_have_any_name() {
    for name in ["2-for-1", "11.11", "Buy 1, get 1", "Deal: 2 for 1", "2024"] {
        let events = format!("{name}: 1955-03-01, 1958-03-01");
        let found = forecast(common::AIR, json!({"model": "arima(0,1,1)", "events": events}));
        assert_eq!(found["parameters"][1]["name"], name);
    }
}

#[test]
fn typed_dates_are_read_as_the_file_writes_its_own() {
    let row = |t: usize| {
        let stamp = Stamp::from_day(19_723 + t as i64);
        format!("{};{}\n", stamp.format("%d.%m.%Y"), 100 + t % 7)
    };
    let german = format!("Datum;Menge\n{}", (0..80).map(row).collect::<String>());
    let closed = |file: &str, date: &str| {
        let job = json!({"study": "forecast", "lead": 30, "events": format!("Closed: {date}")});
        let found = run(file, job)?["series"][0].take();
        let at = numbers(&found["forecast"]).iter().position(|&value| value == 0.0);
        Ok::<_, lookback_series::Problem>(found["dates"][at.unwrap()].clone())
    };
    assert_eq!(closed(&german, "29.03.2024").unwrap(), "2024-03-29");
    assert_eq!(closed(&german, "02.04.2024").unwrap(), "2024-04-02");
    let refusal = closed(common::AIR, "02.04.2024").unwrap_err().message;
    assert!(refusal.contains("2 April 2024 and 4 February 2024"), "{refusal}");
}

#[test]
fn hundreds_of_events_are_taken() {
    let file = table(Interval::DAY, &[("a", (0..420).map(|t| 100.0 + wobble(t)).collect())]);
    let event = |n: i64| format!("Deal {n}: {}\n", Stamp::from_day(10_957 + 2 * n).iso_date());
    let found = forecast(file, json!({"events": (0..200).map(event).collect::<String>()}));
    assert_near(numbers(&found["forecast"])[0], 100.0, 0.02);
}

#[test]
fn each_id_is_exported_under_its_own_header() {
    let file = "Store,Item,month,units\nNorth,Lager,2024-01,5\nNorth,Lager,2024-02,6";
    let job = json!({"study": "forecast", "tsid": "Item,Store", "model": "naive"});
    let done = plan(file, &job).unwrap().complete();
    for table in [Export::Long, Export::Wide, Export::Totals] {
        let bytes = done.forecasts().unwrap().export(table, &Settings::default()).unwrap();
        let text = String::from_utf8(bytes).unwrap();
        assert!(text.starts_with("Item,Store,") && text.contains("\nLager,North,"), "{text}");
    }
}

#[test]
fn keys_that_read_alike_stay_two() {
    let rows = |key: &str, value: u32| format!("{key},2024-01,{value}\n{key},2024-02,{value}\n");
    let file =
        format!("a,b,month,units\n{}{}{}", rows("x / y,z", 1), rows("x,y / z", 2), rows("x,z", 4));
    let ids = run(&file, json!({"study": "read", "tsid": "a,b"})).unwrap()["ids"].take();
    assert_eq!(ids, json!([r#""x / y" / "z""#, r#""x" / "y / z""#, "x / z"]));
    let overrides = json!({ids[1].as_str().unwrap(): {"model": "drift"}});
    let job = json!({"study": "forecast", "tsid": "a,b", "model": "naive", "overrides": overrides});
    let series = run(&file, job).unwrap()["series"].take();
    assert_eq!([0, 1, 2].map(|at| series[at]["model"].clone()), ["naive", "drift", "naive"]);
}

#[test]
fn a_year_of_the_file_is_that_year_on_days_too() {
    let file = table(Interval::DAY, &[("a", (0..3653).map(|t| 100.0 + wobble(t)).collect())]);
    let history =
        |typed: &str| forecast(&file, json!({"model": "mean", "history": typed}))["history"].take();
    assert_eq!(history("2008"), 366 + 365);
    assert_eq!(history("2008 periods"), 2008);
    assert_eq!(history("1825"), 1825);
}

/// With a plan that the sales are a little above or below.
fn with_plan(interval: Interval, length: usize) -> String {
    let plain = table(interval, &[("a", (0..length + 14).map(|t| t as f64).collect())]);
    let row = |(t, line): (usize, &str)| {
        let plan = 1000.0 + 50.0 * (t % 5) as f64;
        let sales = plan + 30.0 * ((t % 7) as f64 - 2.5) + 5.0 * wobble(t);
        let sales = if t < length { sales.to_string() } else { String::new() };
        format!("{},{sales},{plan}\n", line.split(',').nth(1).unwrap())
    };
    format!("date,sales,plan\n{}", plain.lines().skip(1).enumerate().map(row).collect::<String>())
}

#[test]
fn the_parts_add_up_on_top_of_a_baseline() {
    let found =
        forecast(with_plan(Interval::DAY, 120), json!({"model": "calendar", "baseline": "plan"}));
    let parts = found["reasons"]["parts"].as_array().unwrap();
    for (day, total) in numbers(&found["forecast"]).into_iter().enumerate() {
        assert_near(parts.iter().map(|part| numbers(&part["values"])[day]).sum(), total, 1e-9);
    }
}

#[test]
fn negative_deviations_are_named_as_such() {
    let job = json!({"study": "forecast", "model": "winters", "baseline": "plan"});
    let refusal = run(with_plan(Interval::MONTH, 48), job).unwrap_err().message;
    assert!(refusal.contains("deviations"), "{refusal}");
}

#[test]
fn a_series_own_model_keeps_the_other_settings() {
    let file = monthly(&[("a", air())]);
    let common =
        json!({"transform": "log", "backtransform": "median", "sellist": "drift", "holdout": 6});
    for model in ["linear", "select"] {
        let [mut for_all, mut own] = [common.clone(), common.clone()];
        for_all["model"] = model.into();
        own["model"] = "naive".into();
        own["overrides"] = json!({"a": {"model": model}});
        assert_eq!(forecast(&file, own), forecast(&file, for_all), "{model}");
    }
    let own = json!({"transform": "log", "overrides": {"a": {"model": "sqrt linear"}}});
    assert_eq!(forecast(&file, own)["model"], "sqrt linear");
}

/// The default measure of the history check, the forecast and the comparison.
fn measures(file: &str) -> [Value; 3] {
    let of = |study: &str| run(file, json!({"study": study, "workers": 1})).unwrap();
    [
        of("history")["stat"].take(),
        of("forecast")["series"][0]["accuracy"]["stat"].take(),
        of("compare")["series"][0]["stat"].take(),
    ]
}

#[test]
fn the_default_measure_sees_zeros_and_is_the_same_everywhere() {
    let with_zeros = |is_zero: fn(usize) -> bool| {
        let value = |t: usize| if is_zero(t) { 0.0 } else { 1000.0 + 20.0 * wobble(t) };
        monthly(&[("a", (0..60).map(value).collect())])
    };
    assert_eq!(measures(&with_zeros(|_| false)), ["mape"; 3]);
    assert_eq!(measures(&with_zeros(|t| t < 20)), ["mape"; 3]);
    assert_eq!(measures(&with_zeros(|t| t % 3 == 1)), ["rmsse"; 3]);

    let stock_out = with_zeros(|t| (52..55).contains(&t));
    assert_eq!(measures(&stock_out), ["wape"; 3]);
    let accuracy = forecast(&stock_out, json!({}))["accuracy"].take();
    assert_near(accuracy["error"].as_f64().unwrap(), 100.0 * 3.0 / 9.0, 0.1);
    assert_eq!(
        forecast(&stock_out, json!({"stat": "mape"}))["accuracy"]["error"],
        accuracy["mape"]
    );
    assert_eq!(
        forecast(&stock_out, json!({"exclude": "2004-05 to 2004-07"}))["accuracy"]["stat"],
        "mape"
    );
}

#[test]
fn a_part_that_sold_nothing_of_late_is_scored() {
    let values = (0..48).map(|t| f64::from(t < 30 && t % 5 == 0)).collect();
    let accuracy = forecast(monthly(&[("a", values)]), json!({}))["accuracy"].take();
    assert!(accuracy["error"].as_f64().unwrap() > 0.0 && accuracy["mape"].is_null(), "{accuracy}");
}

#[test]
fn backtests_know_an_input_no_better_than_the_forecast_does() {
    let file = |future_rows: usize| {
        let row = |t: usize| {
            let weather = 10.0 * wobble(t);
            let sales = if t < 72 { (100.0 + 4.0 * weather).to_string() } else { String::new() };
            format!("{}-{:02},{sales},{weather}\n", 2015 + t / 12, t % 12 + 1)
        };
        format!("month,sales,weather\n{}", (0..72 + future_rows).map(row).collect::<String>())
    };
    let errors = |future_rows: usize| {
        let of = |study: &str, model_option: &str| {
            let job = json!({"study": study, model_option: "mean+inputs", "y": "sales", "inputs": "weather", "futureinputs": "forecast"});
            run(file(future_rows), job).unwrap()
        };
        [
            &of("forecast", "model")["series"][0]["accuracy"]["mape"],
            &of("compare", "models")["series"][0]["test"]["error"],
            &of("history", "model")["curve"][40]["value"],
        ]
        .map(|error| error.as_f64().unwrap())
    };
    assert!(errors(12).iter().all(|&error| error < 1e-6), "{:?}", errors(12));
    assert!(errors(0).iter().all(|&error| error > 15.0), "{:?}", errors(0));
}

#[test]
fn a_shortened_end_of_a_stretch_is_not_taken_for_a_year() {
    let job =
        |option: &str, typed: &str| json!({"study": "compare", "models": "naive", option: typed});
    for typed in [
        "1955-03 - 06",
        "1955-03 to 06",
        "1955-03-01 to 15",
        "3 to 1955-06",
        "1955-03, 06",
        "1955-03-01 to Mar 15",
        "Mar 10 to Mar 15, 1955",
    ] {
        let refusal = run(common::AIR, job("exclude", typed)).unwrap_err().message;
        assert!(refusal.contains("not a date"), "{typed}: {refusal}");
    }
    for option in ["start", "end", "reject"] {
        assert!(run(common::AIR, job(option, "55")).unwrap_err().message.contains("not a date"));
    }
    let notes = |file: &str, typed| run(file, job("exclude", typed)).unwrap()["notes"].to_string();
    assert!(notes(common::AIR, "1954 to 1955").contains("hide 24 values"));
    let numbered: String = air().iter().map(|value| format!("{value}\n")).collect();
    assert!(notes(&numbered, "3 to 6").contains("hide 4 values"));
}

#[test]
fn a_closure_that_covers_no_whole_period_is_noted() {
    let notes = |events: &str| {
        let job = json!({"study": "forecast", "model": "calendar", "events": events});
        run(common::AIR, job).unwrap()["notes"].to_string()
    };
    let partial = notes("Closed: 1961-09-16 to 1961-09-20");
    assert!(partial.contains("closure from 16 September 1961 covers no whole month"), "{partial}");
    assert!(!notes("Closed: 1961-09-01 to 1961-09-15, 1961-09-16 to 1961-09-30").contains("whole"));
}

#[test]
fn a_series_own_model_goes_without_a_transform_that_it_refuses_or_cannot_take() {
    let changed = |value: f64| [vec![value], air()].concat();
    let cases = [
        (air(), "none linear", "linear"),
        (air(), "linear", "log linear"),
        (changed(-5.0), "linear", "linear"),
        (changed(0.0), "croston", "croston"),
        // Its logarithm is negative.
        (changed(0.5), "croston", "croston"),
    ];
    for (values, own, used) in cases {
        let file = monthly(&[("a", values)]);
        let found =
            forecast(&file, json!({"transform": "log", "overrides": {"a": {"model": own}}}));
        assert_eq!(found["model"], used);
        assert_eq!(found, forecast(&file, json!({"model": used})));
    }
    let job = json!({"study": "forecast", "overrides": {"a": {"model": "log linear"}}});
    assert!(run(monthly(&[("a", changed(-5.0))]), job).unwrap_err().message.contains("negative"));
}

#[test]
fn a_bad_setting_of_one_series_stops_no_other() {
    let file = monthly(&[("a", air()), ("b", air())]);
    let cases = [
        ("history", "exclude", "junk"),
        ("compare", "exclude", "02.04.2004"),
        ("forecast", "exclude", "junk"),
        ("forecast", "exclude", "2004-03 to 06"),
        ("forecast", "history", "junk"),
        ("forecast", "history", "02.04.2004"),
        ("forecast", "model", "junk"),
        ("forecast", "reject", "junk"),
    ];
    for (study, option, typed) in cases {
        let model_option = if study == "compare" { "models" } else { "model" };
        let job =
            json!({"study": study, model_option: "naive", "overrides": {"a": {option: typed}}});
        let skipped = run(&file, job).unwrap()["skipped"].take();
        assert_eq!(skipped.as_array().unwrap().len(), 1, "{study}, {option}");
        assert_eq!(skipped[0]["id"], "a");
        let reason = skipped[0]["reason"].as_str().unwrap();
        assert!(reason.starts_with(&format!("its own setting \"{option}\"")), "{reason}");
    }
}

#[test]
fn a_constant_history_still_scales_the_error() {
    let file = monthly(&[("a", [vec![1000.0; 21], vec![0.0; 3]].concat())]);
    let accuracy = forecast(&file, json!({"model": "naive"}))["accuracy"].take();
    assert_eq!(accuracy["stat"], "rmsse");
    let rmse = 1000.0 * (3.0_f64 / 8.0).sqrt();
    assert_near(accuracy["error"].as_f64().unwrap(), rmse / 10.0, 1e-9);
    assert_eq!(measures(&file), ["rmsse"; 3]);

    // The season repeats exactly, and each step is 10.
    let file = monthly(&[("a", (0..48).map(|t| f64::from(10 + 10 * (t % 2))).collect())]);
    let accuracy = forecast(file, json!({"model": "naive", "stat": "mase"}))["accuracy"].take();
    assert_near(accuracy["error"].as_f64().unwrap(), 0.5, 1e-9);
}

#[test]
fn each_series_is_compared_by_a_measure_that_can_rank_its_forecasts() {
    let steady = |length: usize| (0..length).map(|t| 100.0 + wobble(t)).collect::<Vec<_>>();
    let file = monthly(&[
        ("steady", steady(600)),
        ("now and then", (0..60).map(|t| if t % 4 == 1 { 8.0 } else { 0.0 }).collect()),
        ("launched late", [vec![0.0; 50], steady(10)].concat()),
        ("first sold in validation", (0..60).map(|t| f64::from(t == 40)).collect()),
        ("never sold", vec![0.0; 60]),
        ("paused", [steady(200), vec![0.0; 12], steady(12)].concat()),
    ]);
    let compared = |stat: Value| {
        let job = json!({"study": "compare", "models": "naive, croston", "stat": stat});
        run(&file, job).unwrap()["series"].take()
    };
    let measures = |all: &Value| [0, 1, 2, 3, 4, 5].map(|at| all[at]["stat"].clone());
    let usual = compared(Value::Null);
    assert_eq!(measures(&usual), ["mape", "rmsse", "rmse", "rmse", "rmse", "rmse"]);
    assert_eq!(usual[1]["chosen"], 1);
    let error = usual[3]["models"][0]["validation"]["error"].as_f64().unwrap();
    assert_near(error, (1.0_f64 / 12.0).sqrt(), 1e-9);

    let asked = compared("wape".into());
    assert_eq!(measures(&asked), ["wape", "wape", "rmse", "wape", "rmse", "rmse"]);
    assert_eq!(asked[1]["chosen"], 0);
    assert_eq!(compared("mase".into())[4]["stat"], "mae");
}
