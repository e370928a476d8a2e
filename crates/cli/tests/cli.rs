use std::process::{Command, Output};

const AIR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/air.csv");

fn lookback(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_lookback"))
        .args(arguments)
        .output()
        .expect("the program starts")
}

#[test]
fn the_exit_status_tells_a_result_from_a_refusal_and_from_wrong_usage() {
    for (arguments, status, said) in [
        (["history", AIR, "--model", "WINTERS"], 0, ""),
        (
            ["history", AIR, "--periodvalid", "200"],
            1,
            "--periodvalid: The longest series has 144 months",
        ),
        (["read", "absent.csv", "--y", "air"], 1, "absent.csv"),
        (["history", AIR, "--minhist", "many"], 2, "whole number"),
        (["history", AIR, "--lead", "3"], 2, "--lead"),
    ] {
        let output = lookback(&arguments);
        assert_eq!(
            (output.status.code(), output.stdout.is_empty()),
            (Some(status), status != 0),
            "{arguments:?}"
        );
        assert!(String::from_utf8_lossy(&output.stderr).contains(said), "{output:?}");
    }
}

#[test]
fn cells_go_to_their_file_and_json_to_standard_output() {
    let folder = tempfile::tempdir().unwrap();
    let cells = folder.path().join("cells.csv");
    let output = lookback(&[
        "history",
        AIR,
        "--minhist",
        "2",
        "--shiftto",
        "4",
        "--json",
        "--cells",
        cells.to_str().unwrap(),
    ]);
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(result["windows"], 235);
    assert_eq!(std::fs::read_to_string(cells).unwrap().lines().count(), 236);
}

#[test]
fn every_table_of_a_forecast_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let tables = [
        ("--out", "date,air,", 13),
        ("--wide", "series,1961-01-01,", 2),
        ("--outsum", "series,total of 12 months,", 2),
    ];
    for (flag, start, lines) in tables {
        let path = folder.path().join("table.csv");
        assert!(
            lookback(&["forecast", AIR, "--totals", "keep", flag, path.to_str().unwrap()])
                .status
                .success()
        );
        let text = std::fs::read_to_string(path).unwrap();
        assert!(text.starts_with(start) && text.lines().count() == lines, "{text}");
    }
}
