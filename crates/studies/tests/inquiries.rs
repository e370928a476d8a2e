//! The `explore` and `compare` studies.

mod common;

use common::{AIR, air, each, monthly, numbers, run};
use serde_json::{Value, json};

fn first(file: &str, job: Value) -> Value {
    run(file, job).expect("the study runs")["series"][0].take()
}

#[test]
fn log_air_differenced_twice_is_what_r_sees() {
    let found =
        first(AIR, json!({"study": "explore", "transform": "LOG", "diff": [1, 12], "nlag": 24}));
    for (field, expected) in
        [("acf", -0.341_123_798_3), ("pacf", -0.341_123_798_3), ("iacf", 0.326_318_151_48)]
    {
        assert!((numbers(&found[field])[0] - expected).abs() < 1e-9, "{field}");
    }
    assert_eq!(each(&found["ljung_box"], "lag"), (1..=24).map(f64::from).collect::<Vec<_>>());
    assert!((each(&found["adf"], "tau")[0] + 16.254_406_173).abs() < 1e-7);
    assert_eq!(
        (&found["dates"][0], &found["suggested"][0]),
        (&json!("1950-02-01"), &json!("log arima(0,1,1)(0,1,1)"))
    );
}

#[test]
fn rolling_figures_years_and_the_variogram_match_pandas() {
    let found = first(AIR, json!({"study": "explore"}));
    let picked = [
        &found["rolling_mean"][143],
        &found["rolling_sd"][11],
        &found["years"][1]["mean"],
        &found["years"][1]["sd"],
        &found["variogram"][11],
        &found["seasons"]["means"][6],
    ];
    for (value, expected) in picked.into_iter().zip([
        476.166666667,
        13.720146655,
        139.666666667,
        19.070840823,
        0.273566502,
        351.333333333,
    ]) {
        assert!(
            (value.as_f64().unwrap() / expected - 1.0).abs() < 1e-8,
            "{value} is not {expected}"
        );
    }
    assert!(found["rolling_mean"][10].is_null());
    assert_eq!(
        found["words"]["headline"],
        "The series rises, with a seasonal pattern, and its swings grow."
    );
    let centred = first(AIR, json!({"study": "explore", "demean": true}));
    assert!((numbers(&centred["values"])[132] - (432.0 - 476.166_666_666_7)).abs() < 1e-8);
}

#[test]
fn awkward_series_get_a_sentence_on_what_cannot_be_computed() {
    let mut gapped = air();
    gapped[30..40].fill(f64::NAN);
    let file = monthly(&[
        ("flat", vec![7.0; 40]),
        ("gaps", gapped),
        ("line", (0..40).map(f64::from).collect()),
        ("one", vec![3.0]),
        ("three", vec![1.0, 5.0, 2.0]),
    ]);
    for options in [
        json!({}),
        json!({"diff": "1"}),
        json!({"transform": "sqrt", "demean": "on", "window": 2, "decomposition": "multiplicative"}),
    ] {
        let mut job = options.clone();
        job["study"] = "explore".into();
        let result = run(&file, job).unwrap();
        assert_eq!(
            result["series"].as_array().unwrap().len(),
            if options == json!({}) { 5 } else { 4 }
        );
        for found in result["series"].as_array().unwrap() {
            let words = found["words"].to_string();
            assert!(
                !words.contains("NaN") && !words.contains("inf") && !words.contains("\"\""),
                "{words}"
            );
        }
    }
    let all = run(&file, json!({"study": "explore"})).unwrap()["series"].take();
    assert_eq!(all[0]["words"]["adf"], "This cannot be computed, because every value is 7.00.");
    assert_eq!(all[1]["words"]["kpss"], "KPSS cannot be computed, because the series has gaps.");
    assert_eq!(numbers(&all[1]["acf"]).len(), 24);
    assert_eq!(
        all[4]["words"]["variogram"],
        "This cannot be computed, because the series has only 3 values."
    );
}

#[test]
fn the_split_scores_what_a_forecast_from_the_same_origin_would() {
    let models =
        ["log arima(0,1,1)(0,1,1)", "log arima(2,1,0)(0,1,1)", "log arima(0,1,1)", "winters"];
    let found = first(AIR, json!({"study": "compare", "models": models, "back": 12}));
    let forecast = |model: &str, back: usize| {
        first(AIR, json!({"study": "forecast", "model": model, "back": back}))["forecast"].take()
    };
    let mape = |forecast: &Value, from: usize| {
        numbers(forecast)
            .iter()
            .zip(&air()[from..])
            .map(|(forecast, actual)| (forecast / actual - 1.0).abs() * 100.0 / 12.0)
            .sum::<f64>()
    };
    let errors = models.map(|model| mape(&forecast(model, 24), 120));
    for (candidate, expected) in found["models"].as_array().unwrap().iter().zip(errors) {
        assert!((candidate["validation"]["error"].as_f64().unwrap() - expected).abs() < 1e-9);
    }
    let chosen = found["chosen"].as_u64().unwrap() as usize;
    assert!(errors.iter().all(|&error| error >= errors[chosen]));
    assert_eq!(found["test"]["forecast"], forecast(models[chosen], 12));
    let has_aic: Vec<bool> =
        (0..4).map(|index| found["models"][index]["aic"].is_number()).collect();
    assert_eq!(has_aic, [true, true, false, false]);
    assert_eq!(
        [0, 2].map(|index| found["models"][index]["fit"]["adequate"].as_bool()),
        [Some(true), Some(false)]
    );
}

#[test]
fn the_test_part_has_no_say_in_the_choice() {
    let mut spoiled = air();
    spoiled[132..].fill(1.0);
    let [clean, spoiled] = [air(), spoiled]
        .map(|values| first(&monthly(&[("a", values)]), json!({"study": "compare"})));
    assert_eq!(clean["text"], spoiled["text"]);
    assert_ne!(clean["test"]["error"], spoiled["test"]["error"]);
}

#[test]
fn a_weight_on_its_boundary_names_the_model_to_try() {
    let mut level = 500.0;
    let walk = (0..200).map(|t: i32| {
        level += 1.0
            + (f64::from(t * t) * 0.37).sin()
            + 0.6 * (f64::from((t - 1) * (t - 1)) * 0.37).sin();
        level
    });
    let found = first(
        &monthly(&[("walk", walk.collect())]),
        json!({"study": "compare", "models": "linear"}),
    );
    let remedies = &found["models"][0]["fit"]["remedies"];
    assert_eq!(
        remedies[0]["text"],
        "The level weight is at its boundary of 0.999, so each value wipes out all before it: the level is a random walk."
    );
    assert_eq!(remedies[1]["models"], json!(["arima(0,1,1)+drift", "arima(1,0,1)+trend"]));
}

#[test]
fn a_model_that_cannot_apply_does_not_stop_the_others() {
    let file = monthly(&[
        ("a", air().iter().map(|value| value - 200.0).collect()),
        ("short", vec![1.0, 2.0]),
    ]);
    let result = run(file, json!({"study": "compare", "models": "log simple, select"})).unwrap();
    assert!(result["series"][0]["models"][0]["problem"].as_str().unwrap().contains("negative"));
    assert_eq!(
        (&result["series"][0]["chosen"], &result["skipped"][0]["id"]),
        (&json!(1), &json!("short"))
    );
}

#[test]
fn a_baseline_is_improved_by_forecasting_the_deviations_from_it() {
    let (tide, bias) = (
        |t: usize| 50.0 + 20.0 * (t as f64 * 0.506).sin(),
        |t: usize| [4.0, -3.0, 6.0, 1.0][t % 4],
    );
    let row = |t: usize| {
        let actual = if t < 60 { (tide(t) + bias(t)).to_string() } else { String::new() };
        format!("{}-{:02}-01,{},{actual}\n", 2000 + t / 4, 3 * (t % 4) + 1, tide(t))
    };
    let file: String =
        ["date,official,actual\n".into()].into_iter().chain((0..64).map(row)).collect();
    let found = first(
        &file,
        json!({"study": "compare", "baseline": "Official", "models": "seasonal", "stat": "mae"}),
    );
    assert!((found["reference"]["error"].as_f64().unwrap() - 3.5).abs() < 1e-9);
    assert!(found["test_text"].as_str().unwrap().contains("100% less error than \"official\""));

    let job = |lead: usize| json!({"study": "forecast", "baseline": "official", "model": "seasonal", "lead": lead});
    let ahead = first(&file, job(4));
    for field in ["forecast", "lower", "upper"] {
        assert!(
            numbers(&ahead[field])
                .iter()
                .zip(60..)
                .all(|(value, t)| (value - tide(t) - bias(t)).abs() < 1e-4),
            "{field}"
        );
    }
    assert!(
        run(&file, job(5))
            .unwrap_err()
            .message
            .contains("\"official\" has no value for 2016-01-01")
    );
}

#[test]
fn a_typed_date_reaches_to_the_end_of_what_it_names() {
    let file =
        common::table(lookback_series::Interval::DAY, &[("a", (0..400).map(f64::from).collect())]);
    for (end, last) in [
        ("2000-03", "03-31"),
        ("2000/03", "03-31"),
        ("Mar 2000", "03-31"),
        ("2000Q2", "06-30"),
        ("2000-W10", "03-12"),
        ("2000-03-05", "03-05"),
    ] {
        let found = run(&file, json!({ "study": "explore", "end": end })).unwrap();
        assert_eq!(
            found["series"][0]["dates"].as_array().unwrap().last().unwrap(),
            &format!("2000-{last}")
        );
    }
}
