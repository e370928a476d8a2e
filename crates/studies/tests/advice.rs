mod common;

use common::{air, each, monthly, run};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::json;

/// Noisy seasonal series of 120 months. The season's phase, in months, is `phase(series, time)`.
fn panel(count: usize, phase: impl Fn(usize, usize) -> f64) -> String {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let ids: Vec<String> = (0..count).map(|index| format!("s{index}")).collect();
    let mut value = |series, t| {
        200.0
            + 50.0 * ((t as f64 + phase(series, t)) * std::f64::consts::TAU / 12.0).sin()
            + random.random_range(-12.0..12.0)
    };
    monthly(
        &ids.iter()
            .enumerate()
            .map(|(series, id)| (id.as_str(), (0..120).map(|t| value(series, t)).collect()))
            .collect::<Vec<_>>(),
    )
}

#[test]
fn stable_series_keep_all_their_history_and_need_a_cycle_or_more() {
    let advice = &run(panel(30, |series, _| series as f64), json!({ "model": "seasonal" }))
        .unwrap()["advice"];
    assert_eq!(
        (&advice["history"], &advice["series"], &advice["checked_gain"]),
        (&json!("all"), &json!([]), &json!(0.0))
    );
    assert!(
        advice["enough"].as_u64().is_none_or(|enough| enough > 12)
            && each(&advice["ratios"], "lower")[5] > 2.0,
        "{advice}"
    );
}

#[test]
fn a_model_that_cannot_forget_is_told_to_use_little() {
    let rising = |series: usize| air().into_iter().map(|value| value + series as f64).collect();
    let file = monthly(&[("a", rising(0)), ("b", rising(50)), ("c", rising(90))]);
    let advice =
        &run(file, json!({ "model": "mean", "maxhist": 100, "minhist": 80, "histby": 10 }))
            .unwrap()["advice"];
    assert!(advice["history"] == 80 || advice["series"].as_array().unwrap().len() == 3, "{advice}");
    assert!(advice["checked_gain"].as_f64().unwrap() > 10.0, "{advice}");
}

#[test]
fn a_break_gets_its_own_start_date_and_the_forecast_follows_it() {
    let file = panel(12, |series, t| if series == 3 && t >= 70 { 6.0 } else { 0.0 });
    let result = run(
        &file,
        json!({ "study": "forecast", "model": "trend+dummies", "history": "recommended" }),
    )
    .unwrap();
    let own = result["advice"]["series"].as_array().unwrap();
    assert!(
        own.len() == 1
            && own[0]["id"] == "s3"
            && ("2005-09".."2006-12").contains(&own[0]["start"].as_str().unwrap()),
        "{own:?}"
    );
    assert!(
        result["series"][3]["history"].as_u64() < Some(53) && result["series"][4]["history"] == 120
    );
}

#[test]
fn one_short_series_is_too_little_and_a_perfect_forecast_is_a_tie() {
    let short = &run(monthly(&[("a", air()[..40].to_vec())]), json!({})).unwrap()["advice"];
    assert!(
        short["text"].as_str().unwrap().contains("too little data") && short["history"] == "all"
    );
    let constant = &run(monthly(&[("a", vec![5.0; 200])]), json!({})).unwrap()["advice"];
    assert_eq!(
        (each(&constant["ratios"], "ratio"), &constant["enough"]),
        (vec![1.0; 48], &json!(1))
    );
}

#[test]
fn held_back_periods_reach_neither_the_advice_nor_the_ranges() {
    let job = json!({ "study": "forecast", "history": "recommended", "back": 12 });
    let [plain, changed] = [1.0, 9.0].map(|factor| {
        let values = air()
            .iter()
            .enumerate()
            .map(|(t, value)| if t >= 132 { value * factor } else { *value })
            .collect();
        let result = run(monthly(&[("a", values)]), job.clone()).unwrap();
        json!([result["advice"], result["series"][0]["upper"], result["series"][0]["total"]])
    });
    assert_eq!(plain, changed);
}

#[test]
fn slow_movers_are_not_told_to_repeat_their_last_zero() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let ids: Vec<String> = (0..60).map(|index| format!("s{index}")).collect();
    let mut sales = || (0..60).map(|_| 3.0 * f64::from(random.random_bool(0.06))).collect();
    let file = monthly(&ids.iter().map(|id| (id.as_str(), sales())).collect::<Vec<_>>());
    for stat in ["rmsse", "rmse"] {
        let advice = &run(&file, json!({ "stat": stat })).unwrap()["advice"];
        assert!(advice["history"].as_u64().is_none_or(|months| months >= 12), "{advice}");
        assert!(advice["series"].as_array().unwrap().len() <= 3, "{advice}");
        assert!(each(&advice["ratios"], "ratio")[0] > 1.0, "{advice}");
    }
}
