//! The `intraday` study, and events at every front end's options.

mod common;

use common::{numbers, plan, run, table};
use lookback_series::Interval;
use lookback_studies::{EventList, present::intraday::DayTable};
use lookback_tables::{DateStyle, Table};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

const CALLS: &str = include_str!("../../../assets/call_centre.csv");
const BIRTHS: &str = include_str!("../../../assets/us_births.csv");

fn first(file: &str, job: Value) -> Value {
    run(file, job).expect("the study runs")["series"][0].take()
}

fn day_sums(found: &Value) -> Vec<f64> {
    numbers(&found["forecast"])
        .chunks(found["slots"].as_array().map_or(1, Vec::len))
        .map(|day| day.iter().sum())
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn slots_add_up_to_their_day_and_none_is_negative(
        minutes in prop::sample::select(vec![15_u16, 60, 240]),
        days in 3..70_usize,
        extra in 0..5_usize,
        size in prop::sample::select(vec![0.7, 4.0, 900.0]),
        gap in 0..60_usize,
    ) {
        let slots = 1440 / usize::from(minutes);
        let value = |t: usize| {
            let shape = (t % slots) as f64 / slots as f64 * std::f64::consts::PI;
            if t % 61 == gap + 1 { f64::NAN } else { (size * (shape.sin() + 0.4 * ((t * t) as f64).sin())).round().max(0.0) }
        };
        let file = table(Interval::Minutes(minutes), &[("a", (0..days * slots + extra).map(value).collect())]);
        for reconcile in ["down", "up"] {
            let found = first(&file, json!({"study": "intraday", "reconcile": reconcile, "lead": 9}));
            let [forecast, lower, upper] = ["forecast", "lower", "upper"].map(|field| numbers(&found[field]));
            prop_assert!((0..forecast.len()).all(|at| lower[at] <= forecast[at] && forecast[at] <= upper[at]));
            prop_assert!(forecast.iter().all(|&value| value >= 0.0));
            let daily = numbers(&found["daily"]["forecast"]);
            prop_assert!(daily.len() == 9 && day_sums(&found).iter().zip(daily).all(|(sum, day)| (sum - day).abs() <= 1e-9));
        }
    }
}

#[test]
fn down_keeps_the_daily_model_and_up_keeps_the_slots() {
    let [down, up, none] = ["down", "up", "none"]
        .map(|way| first(CALLS, json!({"study": "intraday", "reconcile": way})));
    let days = |found: &Value| numbers(&found["daily"]["forecast"]);
    assert!(days(&down).iter().zip(days(&none)).all(|(a, b)| (a - b).abs() < 1e-9));
    assert_eq!(up["forecast"], none["forecast"]);
    assert!(day_sums(&none).iter().zip(days(&none)).any(|(sum, day)| (sum - day).abs() > 1.0));
}

#[test]
fn the_simulated_centre_has_its_shift_its_closed_holiday_and_a_gain() {
    let found = first(CALLS, json!({"study": "intraday", "series": "support"}));
    let outliers = found["outliers"].as_array().unwrap();
    let size = |date: &str, kind: &str| {
        outliers.iter().find(|one| one["date"] == date && one["kind"] == kind).unwrap()["effect"]
            .as_f64()
            .unwrap()
    };
    assert!(
        (size("2025-03-17", "shift") - 30.0).abs() < 5.0
            && (size("2024-09-18", "pulse") - 90.0).abs() < 15.0
    );
    assert_eq!(
        (&found["daily"]["dates"][8], &found["daily"]["upper"][8]),
        (&json!("2025-11-27"), &json!(0.0))
    );
    let mean = |field: &str| numbers(&found["gain"][field]).iter().sum::<f64>();
    assert!(mean("model") < 0.8 * mean("allocation"));
}

#[test]
fn held_back_days_are_open_days_and_their_ranges_hold() {
    // Labor Day, 2025-09-01, has no rows.
    let result =
        run(CALLS, json!({"study": "intraday", "back": 60, "lead": 60, "level": 90})).unwrap();
    for found in result["series"].as_array().unwrap() {
        let dates = found["daily"]["dates"].as_array().unwrap();
        assert_eq!((&dates[0], &dates[59]), (&json!("2025-08-22"), &json!("2025-11-14")));
        let [actual, lower, upper] =
            ["actual", "lower", "upper"].map(|field| numbers(&found[field]));
        let held = (0..1200).filter(|&at| (lower[at]..=upper[at]).contains(&actual[at])).count();
        assert!((1020..1170).contains(&held), "{held}");
    }
}

#[test]
fn the_grid_has_a_row_for_each_queue_and_day() {
    let done = plan(CALLS, &json!({"study": "intraday", "lead": 3})).unwrap().complete();
    let grid = String::from_utf8(done.export_days(DayTable::Grid).unwrap()).unwrap();
    let rows: Vec<Vec<&str>> =
        grid.trim_start_matches('\u{feff}').lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(
        (rows.len(), &rows[0][..4], &rows[4][..2]),
        (7, &["series", "date", "08:00", "08:30"][..], &["Support", "2025-11-17"][..])
    );
    let cells: Vec<f64> = rows[4][2..].iter().map(|cell| cell.parse().unwrap()).collect();
    assert!((cells[..20].iter().sum::<f64>() - cells[20]).abs() < 0.01);
}

#[test]
fn daily_data_is_refused_with_what_to_do() {
    assert!(
        run(BIRTHS, json!({"study": "intraday"})).unwrap_err().message.contains("forecast study")
    );
}

#[test]
fn auto_knows_the_holidays_unless_they_are_switched_off() {
    let memorial_day = |holidays: &str| {
        let found = first(
            BIRTHS,
            json!({"study": "forecast", "back": 220, "lead": 1, "holidays": holidays}),
        );
        assert_eq!(found["dates"][0], "2014-05-26");
        found["forecast"][0].as_f64().unwrap() / found["actual"][0].as_f64().unwrap()
    };
    assert!((memorial_day("") - 1.0).abs() < 0.05);
    assert!(memorial_day("US,-memorial") > 1.3 && memorial_day("none") > 1.3);
}

#[test]
fn events_read_the_same_however_they_are_typed_or_saved() {
    let file = "Our sales\n\nFrom;Until;What\n01.03.2013;03.03.2013;Sale\n\n14.06.2014;;Sale\n02.01.2015;03.01.2015;closed\n";
    let listed = Table::parse(file.as_bytes(), None).unwrap().events(None).unwrap();
    let from_file = EventList(&listed).to_string();
    assert_eq!(
        from_file,
        "Sale: 2013-03-01 to 2013-03-03\nSale: 2014-06-14\nclosed: 2015-01-02 to 2015-01-03\n"
    );
    let forecast = |events: &str| {
        first(BIRTHS, json!({"study": "forecast", "lead": 4, "events": events}))["forecast"].take()
    };
    let expected = forecast(&from_file);
    assert_eq!(
        numbers(&expected).iter().map(|&value| value == 0.0).collect::<Vec<_>>(),
        [false, true, true, false]
    );
    assert_eq!(
        forecast("sale, 1 Mar 2013..3 Mar 2013; 2014-06-14, SALE; Closed: 2015-01-02,2015-01-03"),
        expected
    );

    let refusal = |events: &str| {
        run(BIRTHS, json!({"study": "forecast", "events": events})).unwrap_err().message
    };
    assert!(
        refusal("Sale: 03/04/2013").contains("year first") && refusal("Sale").contains("no date")
    );
    let ambiguous = Table::parse(b"Sale,03/04/2013\nSale,11/02/2014", None).unwrap();
    assert!(ambiguous.events(None).is_err());
    assert_eq!(
        EventList(&ambiguous.events(Some(DateStyle::MonthFirst)).unwrap()).to_string(),
        "Sale: 2013-03-04\nSale: 2014-11-02\n"
    );
}

#[test]
fn future_inputs_are_forecast_on_request() {
    let row = |t: usize| {
        format!(
            "{}-{:02}-01,{},{}\n",
            2000 + t / 12,
            t % 12 + 1,
            100 + 7 * [1, 5, 2, 9][t % 4] + t * t % 3,
            [1, 5, 2, 9][t % 4]
        )
    };
    let file: String =
        ["date,sales,outlets\n".into()].into_iter().chain((0..72).map(row)).collect();
    let job = |future: &str| json!({"study": "forecast", "model": "mean+inputs", "inputs": "outlets", "futureinputs": future, "lead": 4});
    assert!(run(&file, job("given")).unwrap_err().message.contains("futureinputs"));
    let found = numbers(&first(&file, job("forecast"))["forecast"]);
    assert!(
        found
            .iter()
            .zip([107.0, 135.0, 114.0, 163.0])
            .all(|(found, expected)| (found - expected).abs() < 2.0),
        "{found:?}"
    );
}
