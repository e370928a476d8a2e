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

#[test]
fn no_output_replaces_the_data_or_another_output() {
    let folder = tempfile::tempdir().unwrap();
    let place = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let [data, link, old] = ["in.csv", "link.csv", "old.csv"].map(place);
    std::fs::copy(AIR, &data).unwrap();
    std::fs::hard_link(&data, &link).unwrap();
    std::fs::write(&old, "last month").unwrap();
    for (flags, said) in [
        (vec!["--out", &data], "being read"),
        (vec!["--wide", &place("./in.csv")], "being read"),
        (vec!["--outsum", &link], "being read"),
        (vec!["--save", &data], "being read"),
        (vec!["--eventfile", &old, "--out", &old], "being read"),
        (vec!["--out", &old, "--wide", &old], "two outputs"),
        (vec!["--out", &place("")], "folder"),
        // The run itself would be refused for its `back`, so the folder was looked for first.
        (vec!["--out", &old, "--wide", &place("absent/wide.csv"), "--back", "500"], "absent"),
    ] {
        let output = lookback(&[&["forecast", &data], flags.as_slice()].concat());
        assert_eq!(output.status.code(), Some(1), "{flags:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(said), "{output:?}");
    }
    assert_eq!(std::fs::read(&data).unwrap(), std::fs::read(AIR).unwrap());
    assert_eq!(std::fs::read_to_string(&old).unwrap(), "last month");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn a_project_can_be_saved_over_itself() {
    let folder = tempfile::tempdir().unwrap();
    let project = folder.path().join("air.lookback");
    let project = project.to_str().unwrap();
    assert!(lookback(&["forecast", AIR, "--save", project]).status.success());
    assert!(lookback(&["forecast", project, "--lead", "3", "--save", project]).status.success());
    let output = lookback(&["forecast", project, "--json"]);
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(result["series"][0]["dates"].as_array().unwrap().len(), 3);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_older_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let old = folder.path().join("old.csv");
    std::fs::write(&old, "last month").unwrap();
    // The limit on a file's size stands in for a full disk.
    let script = r#"trap "" XFSZ; ulimit -f 1; exec "$0" forecast "$1" --lead 200 --out "$2""#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_lookback"), AIR]).arg(&old);
    assert_eq!(shell.output().unwrap().status.code(), Some(1));
    assert_eq!(std::fs::read_to_string(&old).unwrap(), "last month");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_dash_reads_standard_input() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lookback"));
    command.args(["read", "-"]).stdin(std::fs::File::open(AIR).unwrap());
    assert_eq!(command.output().unwrap().stdout, lookback(&["read", AIR]).stdout);
}

#[test]
fn a_file_is_what_it_holds_and_an_output_what_its_name_says() {
    let folder = tempfile::tempdir().unwrap();
    let place = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let [project, json] = ["project.zip", "out.json"].map(place);
    assert!(lookback(&["read", AIR, "--save", &project]).status.success());
    assert!(lookback(&["read", &project]).status.success());
    let output = lookback(&["forecast", AIR, "--out", &json]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("--json"), "{output:?}");
    assert!(!std::path::Path::new(&json).exists());
}
