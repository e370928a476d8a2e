//! Mangled input gets a result or a reason, and never a panic.
//!
//! To fuzz for longer, set `PROPTEST_CASES` and `PROPTEST_RNG_SEED`.

mod common;

use std::{fs, io::Write, sync::LazyLock};

use common::{air, monthly, plan};
use lookback_models::ModelSpec;
use lookback_studies::{Job, OPTIONS, SasCall, Settings, Study, project::Project};
use lookback_tables::{ReadOptions, Table};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};
use serde_json::{Value, json};

#[rustfmt::skip]
const TOKENS: &[&str] = &[
    ",", ";", "\t", "\n", "\r", "\"", "'", " ", "(", ")", "=", "+", "-", ".", ":", "/", "%", "*", "&", "{", "}", "[",
    "0", "1", "2", "5", "12", "53", "99", "255", "9999", "4294967296", "99999999999999999999", "1e308", "-1e308", "1e-320",
    "NaN", "inf", "é", "İ", "１", "\u{feff}", "\u{2212}", "\0", "Total", "Q4", "W53", "Feb", "T24:00", " to ", "/*", "*/",
    "0000-01-01", "9999-12-31", "2004-02-29", "log ", "boxcox(", "+drift", "+dummies", "trig", "slope=",
];

const MODELS: &[&str] = &[
    "log arima(2,1,1)(0,1,1)+drift",
    "boxcox(0.3) ucm(level,slope=0,trig6,irregular)",
    "ucm(level=0,season=0)",
    "sqrt trend+dummies",
    "logistic winters",
    "croston(0.3)",
];

const CALLS: &[&str] = &[
    "%ts_history_check_esm(data=air, tsid=id, y=value, timeid=date, interval=MONTH, minhist=2, maxhist=48, shiftto=4, model=winters);",
    "/* all */ %TS_HISTORY_CHECK(data=w.x(where=(a='b,c')), mrep=work.m, sellist=tsfsselect, stat=mape, aggrstat=median)",
];

const OPTION_TEXTS: &[&str] = &[
    "3",
    "1,12",
    "p90",
    "US,-columbus",
    "WEEK.2",
    "2001-03-01",
    "2000-03 to 2000-06, 2001-01",
    "Sale: 2000-03-01, 2001-06-01 to 2001-06-07; Closed: 2002-12-27",
    "shift 2001-05-01, pulse 2002-03-02",
    r#"{"a": {"model": "theta", "history": 24, "exclude": "2000-04"}}"#,
];

static FILES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let folders = ["tests/cases", "../tables/tests/files"];
    let entries = folders.into_iter().flat_map(|folder| fs::read_dir(folder).expect("a folder"));
    let mut paths: Vec<_> = entries.map(|entry| entry.expect("an entry").path()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read(path).expect("a file")).collect()
});

static SHORT: LazyLock<String> = LazyLock::new(|| monthly(&[("a", air()[..40].to_vec())]));

/// Where, which kind of edit, over how many bytes, and with what.
type Edit = (Index, u8, usize, &'static str);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    vec(
        (any::<Index>(), 0..12_u8, prop_oneof![4 => 0..4_usize, 1 => 0..400_usize], select(TOKENS)),
        0..5,
    )
}

fn mangled(bytes: &[u8], edits: &[Edit]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for &(at, kind, length, token) in edits {
        let from = at.index(bytes.len() + 1);
        let span = from..bytes.len().min(from + length);
        match kind {
            0 => bytes.truncate(from),
            1 => drop(bytes.splice(from..from, bytes[span].to_vec())),
            2 | 3 => bytes[span].fill(if kind == 2 { 0xFF } else { length as u8 }),
            4 => {
                let pieces: Vec<&[u8]> =
                    bytes.split(|byte| Some(byte) == bytes.get(from)).collect();
                bytes = pieces.join(token.as_bytes());
            }
            _ => drop(bytes.splice(span, token.bytes())),
        }
    }
    bytes
}

fn mangled_text(texts: &'static [&'static str]) -> impl Strategy<Value = String> {
    (select(texts), edits())
        .prop_map(|(text, edits)| String::from_utf8_lossy(&mangled(text.as_bytes(), &edits)).into())
}

/// A job that is not refused must forecast numbers. JSON would hide a NaN as null.
fn assert_sound(file: impl AsRef<[u8]>, job: &Value) {
    let Ok(report) = plan(file, job).and_then(|run| common::json_of(&run.complete())) else {
        return;
    };
    for series in report["series"].as_array().into_iter().flatten() {
        let columns = ["forecast", "lower", "upper"].map(|name| series[name].as_array());
        assert!(columns.into_iter().flatten().flatten().all(Value::is_number), "{job}: {series}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn tables(file in any::<Index>(), edits in edits()) {
        let bytes = mangled(file.get::<Vec<u8>>(&FILES), &edits);
        if let Ok(table) = Table::parse(bytes.clone(), None) {
            drop(table.events(None));
            if let Ok(reading) = table.read(&ReadOptions::default()) {
                prop_assert!(!table.preview(&reading.account).is_empty());
                if reading.dataset.longest() < 1000 {
                    assert_sound(&bytes, &json!({"study": "forecast", "ranges": "model"}));
                }
            }
        }
    }

    #[test]
    fn small_tables_under_any_reading(
        text in mangled_text(&["", "a", "date,x\n2020-01,1", "id,Jan 2020,Feb 2020\na,1,2"]),
        header in select(&["", "0", "1", "2", "9"][..]),
        layout in select(&["", "down", "across"][..]),
        timeid in select(&["", "none", "date"][..]),
    ) {
        assert_sound(text, &json!({"study": "forecast", "header": header, "layout": layout, "timeid": timeid}));
    }

    #[test]
    fn damaged_projects_open_whole_or_not_at_all(edits in edits()) {
        let project = Project { name: "a.csv".into(), settings: Settings::from_options(Study::Forecast, [("lead", "3")]).unwrap() };
        if let Ok(opened) = Project::unpack(&mangled(&project.pack(SHORT.as_bytes()), &edits)) {
            prop_assert_eq!(opened, (project, SHORT.as_bytes().to_vec()));
        }
    }

    #[test]
    fn edited_projects_survive_saving_again(manifest in mangled_text(&[r#"{"version": 1, "name": "a.csv", "settings": {"lead": "3"}}"#])) {
        let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for name in ["project.json", "data"] {
            archive.start_file(name, zip::write::SimpleFileOptions::DEFAULT)?;
            archive.write_all(manifest.as_bytes())?;
        }
        if let Ok((project, data)) = Project::unpack(&archive.finish()?.into_inner()) {
            prop_assert_eq!(Project::unpack(&project.pack(&data)), Ok((project, data)));
        }
    }

    #[test]
    fn model_names(name in mangled_text(MODELS)) {
        if let Ok(model) = name.parse::<ModelSpec>() {
            prop_assert_eq!(model.to_string().parse::<ModelSpec>().ok(), Some(model));
            assert_sound(&*SHORT, &json!({"study": "forecast", "model": name}));
        }
    }

    #[test]
    fn macro_calls(text in mangled_text(CALLS)) {
        let problem = SasCall::parse(&text, None).and_then(|call| Job::new(Study::History, &call.settings)).err();
        prop_assert!(problem.is_none_or(|problem| problem.message.len() > 10));
    }

    #[test]
    fn options(option in any::<Index>(), study in any::<Index>(), text in mangled_text(OPTION_TEXTS)) {
        let option = option.get(OPTIONS);
        assert_sound(&*SHORT, &json!({"study": study.get(option.studies), option.name.keyword(): text}));
    }
}
