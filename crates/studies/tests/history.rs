mod common;

use common::{AIR, air, each, json_of, monthly, numbers, plan, run, table};
use lookback_models::ModelSpec;
use lookback_series::Interval;
use lookback_studies::{
    SasCall,
    present::history::{Export, WindowChoice},
};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::json;

#[test]
fn the_articles_airline_call_drops_steeply_at_a_full_year() {
    let call = "%ts_history_check_ESM(data=air,tsid=tsid,y=air, /* the article's */ timeid=date,interval=month,
        minhist=2,maxhist=48,shiftfrom=0,shiftto=4,shiftby=1,periodvalid=12,stat=mape,aggrstat=median);";
    let call = SasCall::parse(call, Some(&["date".into(), "air".into()])).unwrap();
    assert_eq!(call.notes.len(), 2, "DATA is not needed, and the file has no TSID");
    let result = run(AIR, json!(call.settings.to_texts())).unwrap();
    assert_eq!(
        (&result["windows"], each(&result["best"], "shift")),
        (&json!(235), vec![0.0, 1.0, 2.0, 3.0, 4.0])
    );
    let curve = each(&result["curve"], "value");
    assert!(
        curve[..10].iter().all(|&short| curve[11..].iter().all(|&long| long < 0.8 * short)),
        "{curve:?}"
    );
}

#[test]
fn the_main_macro_selects_from_the_default_list() {
    let call =
        "%TS_HISTORY_CHECK(y=air,minhist=40,shiftto=0,mrep=sashelp.hpfdflt,sellist=tsfsselect)";
    let result = run(AIR, json!(SasCall::parse(call, None).unwrap().settings.to_texts())).unwrap();
    assert!(
        result["model"] == "select"
            && each(&result["curve"], "value").iter().all(|&mape| mape < 8.0),
        "{result}"
    );
}

#[test]
fn the_seasonal_naive_scores_what_a_direct_calculation_gives() {
    let result = run(AIR, json!({ "minhist": 24, "shiftto": 4, "model": "snaive" })).unwrap();
    assert!(
        each(&result["curve"], "value")
            .into_iter()
            .chain(result["baseline"].as_f64())
            .all(|mape| (mape - 11.464_639_35).abs() < 1e-8)
    );
    assert_eq!(each(&result["best"], "history"), [24.0; 5], "ties go to the shortest");
}

#[test]
fn fixed_scoring_forecasts_through_the_shift() {
    let ramp = monthly(&[("a", (1..=20).map(f64::from).collect())]);
    let job = |scoring| json!({ "model": "naive", "stat": "mae", "periodvalid": 3, "shiftfrom": 4, "shiftto": 4, "maxhist": 1, "scoring": scoring });
    assert_eq!(
        ["rolling", "fixed"]
            .map(|scoring| run(&ramp, job(scoring)).unwrap()["curve"][0]["value"].as_f64()),
        [Some(2.0), Some(6.0)]
    );
}

#[test]
fn a_bad_series_is_named_and_the_rest_run() {
    let negative = air().iter().map(|value| value - 400.0).collect();
    let file = monthly(&[
        ("good", air()),
        ("negative", negative),
        ("new", air()[..5].to_vec()),
        ("short", air()[..30].to_vec()),
    ]);
    let result = run(&file, json!({ "model": "winters" })).unwrap();
    assert!(
        result["skipped"][0].to_string().contains("negative values")
            && result["skipped"][1].to_string().contains("too short")
    );
    assert_eq!(each(&result["curve"], "n"), [26.0; 48]);
    assert!(
        each(&result["curve"], "cut")[47] == 13.0
            && result["notes"].to_string().contains("stepped down")
    );
    assert_eq!(
        each(&run(&file, json!({ "model": "winters", "short": "drop" })).unwrap()["curve"], "n"),
        [13.0; 48]
    );
}

#[test]
fn zeros_are_reported_and_many_of_them_change_the_statistic() {
    let with_zeros = |every: usize| {
        monthly(&[(
            "a",
            air()
                .iter()
                .enumerate()
                .map(|(t, &value)| if t % every == 0 { 0.0 } else { value })
                .collect(),
        )])
    };
    for (every, stat) in [(12, "wape"), (3, "rmsse")] {
        let result = run(with_zeros(every), json!({})).unwrap();
        assert!(
            result["stat"] == stat && result["notes"].to_string().contains("zero"),
            "{}",
            result["notes"]
        );
    }
    let asked = run(with_zeros(12), json!({"stat": "mape"})).unwrap();
    assert!(asked["notes"].to_string().contains("passes over 13 of the 156"), "{}", asked["notes"]);
}

#[test]
fn impossible_settings_name_their_field_and_what_would_fit() {
    for (job, option, fits) in [
        (json!({ "minhist": 30, "maxhist": 20 }), "minhist", "20"),
        (json!({ "periodvalid": 144 }), "periodvalid", "143"),
        (json!({ "shiftto": 500 }), "shiftto", "131"),
        (json!({ "shiftfrom": 5, "shiftto": 4 }), "shiftfrom", "4"),
        (json!({ "minhist": 140 }), "minhist", "132"),
        (json!({ "maxhist": 10_000_000 }), "maxhist", "50,000,000"),
        (json!({ "minhist": 0 }), "minhist", "from 1"),
        (json!({ "stat": "best" }), "stat", "mape"),
    ] {
        let problem = run(AIR, job).unwrap_err();
        assert!(
            problem.option.map(|name| name.keyword()) == Some(option)
                && problem.message.contains(fits),
            "{problem:?}"
        );
    }
    assert!(run(AIR, json!({ "minhistory": 3 })).unwrap_err().message.contains("no option"));
}

#[test]
fn defaults_follow_the_interval_and_shrink_to_any_file() {
    for (interval, length, periodvalid, shifts, lengths, longest) in [
        (Interval::YEAR, 60, 3, 7, 30, 30.0),
        (Interval::QTR, 60, 4, 9, 32, 32.0),
        (Interval::ISO_WEEK, 170, 13, 7, 129, 130.0),
        (Interval::DAY, 1500, 28, 13, 48, 1095.0),
        (Interval::HOUR, 4000, 168, 7, 24, 2016.0),
    ] {
        let values: Vec<f64> = air().into_iter().cycle().take(length).collect();
        let result =
            run(table(interval, &[("a", values.clone())]), json!({ "model": "naive" })).unwrap();
        let histories = each(&result["curve"], "history");
        assert_eq!(
            (&result["periodvalid"], numbers(&result["shifts"]).len()),
            (&json!(periodvalid), shifts),
            "{interval}"
        );
        assert_eq!((histories.len(), histories.last()), (lengths, Some(&longest)), "{interval}");
        assert!(
            (2..40).all(|short| run(
                table(interval, &[("a", values[..short].to_vec())]),
                json!({ "model": "naive" })
            )
            .is_ok()),
            "{interval}"
        );
    }
}

fn panel() -> String {
    let ids: Vec<String> = (0..30).map(|index| format!("s{index}")).collect();
    monthly(
        &ids.iter()
            .enumerate()
            .map(|(index, id)| (id.as_str(), air()[index..].to_vec()))
            .collect::<Vec<_>>(),
    )
}

#[test]
fn the_order_of_tasks_does_not_change_the_result() {
    let job = json!({ "model": "addwinters" });
    let mut backwards = plan(panel(), &job).unwrap();
    let tasks: Vec<_> = std::iter::from_fn(|| backwards.next_task()).collect();
    assert!(tasks.len() > 4);
    tasks.into_iter().rev().for_each(|task| backwards.merge(task.run()));
    assert_eq!(json_of(&backwards.complete()), run(panel(), job));
}

#[test]
fn a_crash_is_retried_and_only_a_second_one_skips_its_series() {
    let job = json!({ "model": "seasonal", "advice": "off" });
    for crashes in [1, 2] {
        let mut crashing = plan(panel(), &job).unwrap();
        for _ in 0..crashes {
            let ticket = crashing.next_task().unwrap().ticket;
            crashing.crashed(ticket, "boom");
        }
        let result = json_of(&crashing.complete()).unwrap();
        assert_eq!(result["skipped"].to_string().matches("boom").count(), crashes - 1);
        assert_eq!(result["windows"], (31 - crashes) * 13 * 48);
    }
}

#[test]
fn exports_keep_a_formula_as_text() {
    let run = plan(
        monthly(&[("=SUM(A1)", air())]),
        &json!({ "maxhist": 1, "shiftto": 0, "model": "naive", "stat": "mae" }),
    )
    .unwrap()
    .complete();
    let cells = String::from_utf8(run.check().unwrap().export(Export::Cells, None)).unwrap();
    assert_eq!(cells, "id,shift,history,model,mae\n'=SUM(A1),0,1,naive,76\n");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_cell_is_the_standalone_forecast_of_its_window_whatever_comes_later(
        model in prop::sample::select(ModelSpec::NAMED.map(|(name, ..)| name).to_vec()),
        fill in prop::sample::select(vec!["missing", "average", "next", "max"]),
        history in 2..60_usize,
        shift in 0..10_usize,
        factor in 0.1..10.0_f64,
    ) {
        let origin = 144 - 12 - shift;
        let mut values = air();
        values[origin - 1] = f64::NAN;
        let cell = |values: &[f64]| {
            let job = json!({ "model": model, "setmissing": fill, "minhist": history, "maxhist": history, "shiftfrom": shift, "shiftto": shift });
            let run = plan(monthly(&[("a", values.to_vec())]), &job).unwrap().complete();
            run.check().unwrap().window(WindowChoice { series: None, shift: None, history }).unwrap()
        };
        let before = cell(&values);
        let job = json!({ "study": "forecast", "model": model, "setmissing": fill, "history": history, "back": 12 + shift });
        let standalone = numbers(&run(monthly(&[("a", values.clone())]), job).unwrap()["series"][0]["forecast"]);
        let mape = standalone.iter().zip(&values[origin..]).map(|(forecast, actual)| (forecast / actual - 1.0).abs()).sum::<f64>() / 0.12;
        prop_assert_eq!(&before.forecast, &standalone);
        prop_assert!((before.error - mape).abs() < 1e-9);

        values[origin..].iter_mut().for_each(|value| *value *= factor);
        prop_assert_eq!(cell(&values).forecast, before.forecast);
    }
}
