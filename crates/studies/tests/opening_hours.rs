//! Interval files as call centres really keep them.

mod common;

use common::{numbers, run};
use lookback_series::Stamp;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};

/// A Monday.
const FIRST_DAY: i64 = 20_227;
const DAYS: i64 = 140;

/// Half-hourly counts at a `rate`, by day and hour. `None` gives no row.
fn calls(rate: impl Fn(i64, i64) -> Option<f64>) -> String {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let row = |slot: i64| {
        let chance = rate(slot / 48, slot % 48 / 2)? / 400.0;
        let time = Stamp(Stamp::from_day(FIRST_DAY).0 + 1800 * slot).format("%Y-%m-%d %H:%M");
        Some(format!("{time},{}\n", (0..400).filter(|_| random.random_bool(chance)).count()))
    };
    ["time,calls\n".into()].into_iter().chain((0..48 * DAYS).filter_map(row)).collect()
}

fn week_ahead(file: &str) -> Value {
    let job = json!({ "study": "intraday", "lead": 7, "holidays": "none" });
    run(file, job).expect("a forecast")["series"][0].take()
}

#[test]
fn a_days_range_is_about_that_of_its_count() {
    for rate in [0.3_f64, 2.0, 60.0] {
        let found = week_ahead(&calls(|_, _| Some(rate)));
        let (total, spread) = (48.0 * rate, 2.0 * (48.0 * rate).sqrt());
        for (side, expected) in [("lower", total - spread), ("upper", total + spread)] {
            let limit = numbers(&found["daily"][side])[0];
            assert!((limit - expected).abs() < spread, "{rate}: {side} {limit}, not {expected}");
        }
    }
}

#[test]
fn hours_and_days_that_are_closed_get_nothing() {
    // Saturdays end at noon. Evenings and Sundays were given up half way.
    let closes = |day: i64| match (day % 7, day < 70) {
        (5, _) => 12,
        (_, true) => 22,
        (6, false) => 0,
        _ => 18,
    };
    let found = week_ahead(&calls(|day, hour| (8..closes(day)).contains(&hour).then_some(50.0)));
    assert_eq!(found["daily"]["dates"][0], "2025-10-05");
    for (name, most) in [("forecast", 65.0), ("upper", 90.0)] {
        for (value, slot) in numbers(&found[name]).into_iter().zip(0..) {
            let is_open = 8 + slot % 28 / 2 < closes(DAYS - 1 + slot / 28);
            assert!(
                if is_open { (35.0..most).contains(&value) } else { value == 0.0 },
                "{name} {slot}: {value}"
            );
        }
    }
}

#[test]
fn stray_calls_at_night_change_neither_the_interval_nor_the_days() {
    let found = week_ahead(&calls(|day, hour| match (day, hour) {
        (9, 3) | (30, 23) => Some(1.0),
        _ => (day % 7 < 5 && (8..18).contains(&hour)).then_some(if day % 7 == 0 {
            80.0
        } else {
            40.0
        }),
    }));
    let monday = found["daily"]["dates"]
        .as_array()
        .unwrap()
        .iter()
        .position(|date| date == "2025-10-06")
        .unwrap();
    assert!(
        (numbers(&found["daily"]["forecast"])[monday] - 1600.0).abs() < 100.0,
        "{}",
        found["daily"]
    );
}
