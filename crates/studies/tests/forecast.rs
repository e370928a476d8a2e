mod common;

use common::run;
use serde_json::json;

fn with_price(future_rows: usize) -> String {
    let price = |month: usize| 2 + month * month % 5;
    let sales = |month: usize| {
        if month < 36 { (100 - 10 * price(month) + month % 2).to_string() } else { String::new() }
    };
    let rows = (0..36 + future_rows).map(|month| {
        format!("{}-{:02},{},{}\n", 2020 + month / 12, month % 12 + 1, sales(month), price(month))
    });
    format!("month,sales,price\n{}", rows.collect::<String>())
}

#[test]
fn an_input_is_named_in_the_parameters_and_its_missing_future_in_the_refusal() {
    for model in ["auto", "arima", "arima(0,0,0)", "ucm(level,irregular)"] {
        let result =
            run(with_price(3), json!({ "study": "forecast", "model": model, "lead": 3 })).unwrap();
        assert!(result["series"][0]["parameters"].to_string().contains("\"price\""), "{model}");
        assert!(
            (result["series"][0]["forecast"][1].as_f64().unwrap() - 40.5).abs() < 4.0,
            "{model}: {}",
            result["series"][0]["forecast"]
        );
        let refusal = run(with_price(3), json!({ "study": "forecast", "model": model, "lead": 5 }))
            .unwrap_err()
            .message;
        assert!(
            refusal.contains("\"price\" has no value for 2023-04-01 and 2023-05-01"),
            "{refusal}"
        );
    }
    let ignoring = run(with_price(3), json!({ "study": "forecast", "model": "simple" })).unwrap();
    assert!(ignoring["notes"].to_string().contains("does not use inputs"));
}

#[test]
fn a_bare_year_is_that_year() {
    let forecast = |job: serde_json::Value| {
        let mut job = job;
        (job["study"], job["model"]) = ("forecast".into(), "snaive".into());
        run(common::AIR, job).unwrap()
    };
    assert_eq!(forecast(json!({ "exclude": "1959 to 1960" }))["series"][0]["forecast"][11], 337.0);
    assert_eq!(forecast(json!({ "history": 1955 }))["series"][0]["history"], 72);
    assert!(forecast(json!({ "exclude": "1970-01" }))["notes"].to_string().contains("outside"));
}

#[test]
fn naming_the_value_column_keeps_the_series_apart() {
    let file = common::monthly(&[("1", common::air()), ("2", common::air())]).replacen(
        "id,date,value",
        "k,date,sales",
        1,
    );
    assert_eq!(run(file, json!({ "study": "read", "y": "sales" })).unwrap()["series"], 2);
}
