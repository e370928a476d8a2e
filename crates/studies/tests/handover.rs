mod common;

use common::{json_of, numbers, plan, run};
use lookback_studies::{Settings, present::forecast::Export, project::Project};
use serde_json::json;

#[test]
fn exports_are_written_as_the_users_file_was() {
    for (case, expected) in [
        (
            "semicolon_decimal_comma_cp1252",
            "\u{feff}Region;Datum;Umsatz;lower 95%;upper 95%\nSüd;01.01.2025;",
        ),
        ("accounting_amounts", "Month,Net cash flow,lower 95%,upper 95%\n1/1/2025,852.12,"),
        ("month_end_descending_gaps", "date,revenue,lower 95%,upper 95%\n2025-01-31,720,"),
        ("iso_week_53", "week,units,lower 95%,upper 95%\n2022-W01,261,"),
        ("sas_dates_monday_weeks", "TSID,DATE,SALES,lower 95%,upper 95%\n1,08APR2024,"),
        (
            "year_month_store_item",
            "Store,Item,Year,Month,Units,lower 95%,upper 95%\n01,0042,2025,1,",
        ),
        ("excel_serial_dates_huge_values", "Date,Revenue,lower 95%,upper 95%\n45658,"),
        ("hourly_clock_change", "time,calls,lower 95%,upper 95%\n2024-11-11 00:00,32,"),
        (
            "wide_with_title_and_totals",
            "Product,date,forecast,lower 95%,upper 95%\nChairs,Jan 2025,",
        ),
    ] {
        let file = std::fs::read(format!("{}/tests/cases/{case}.csv", env!("CARGO_MANIFEST_DIR")))
            .unwrap();
        let run = plan(file, &json!({ "study": "forecast", "model": "naive" })).unwrap().complete();
        let [long, wide] = [Export::Long, Export::Wide]
            .map(|table| run.forecasts().unwrap().export(table, &Settings::default()).unwrap());
        let text = String::from_utf8(long).unwrap();
        assert!(text.starts_with(expected), "{case}: {text:.120}");
        assert!(case != "accounting_amounts" || text.contains("\n2/1/2025,"));
        assert!(
            !case.starts_with("semicolon")
                || (text.contains(',')
                    && String::from_utf8(wide).unwrap().contains("Region;01.01.2025;01.02.2025;"))
        );
    }
}

#[test]
fn the_service_quantity_is_one_sided() {
    let total = &run(common::AIR, json!({ "study": "forecast", "model": "simple" })).unwrap()["series"]
        [0]["total"];
    let [centre, upper, quantity] =
        ["forecast", "upper", "quantity"].map(|name| total[name].as_f64().unwrap());
    assert!(((quantity - centre) / (upper - centre) - 1.644_853_627 / 1.959_963_985).abs() < 1e-8);
}

/// Saved in format 1, with the airline data, the model `snaive`, a lead of 3, and January 1960 left out.
const SAVED: &[u8] = include_bytes!("projects/format1.lookback");

#[test]
fn a_saved_project_reopens_to_the_same_results() {
    let (project, data) = Project::unpack(SAVED).unwrap();
    assert_eq!((project.name.as_str(), data.as_slice()), ("air.csv", common::AIR.as_bytes()));
    let mut job = json!(project.settings.to_texts());
    job["study"] = "forecast".into();
    let result = json_of(&plan(&data, &job).unwrap().complete()).unwrap();
    assert_eq!(numbers(&result["series"][0]["forecast"]), [360.0, 391.0, 419.0]);
    assert_eq!(Project::unpack(&project.pack(&data)), Ok((project, data)));
}

#[test]
fn a_damaged_or_newer_project_is_refused_in_words() {
    let mut flipped = SAVED.to_vec();
    flipped[SAVED.len() / 2] ^= 1;
    for damaged in [&flipped[..], &SAVED[..SAVED.len() / 2], b""] {
        assert!(Project::unpack(damaged).unwrap_err().message.contains("damaged"));
    }
    let mut newer = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    newer.start_file("project.json", zip::write::SimpleFileOptions::DEFAULT).unwrap();
    std::io::Write::write_all(&mut newer, br#"{"version": 2, "sheets": []}"#).unwrap();
    assert!(
        Project::unpack(newer.finish().unwrap().get_ref()).unwrap_err().message.contains("newer")
    );
}
