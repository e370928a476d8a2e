//! A pasted call of the SAS macro, as settings.

use lookback_series::{OptionName, Problem, words::quoted};

use crate::{
    job::Job,
    options::{Settings, Study},
};

const MACRO: &str = "ts_history_check";

const DEFAULTS: [(OptionName, &str); 9] = [
    (OptionName::Interval, "month"),
    (OptionName::MinHist, "1"),
    (OptionName::MaxHist, "48"),
    (OptionName::ShiftFrom, "0"),
    (OptionName::ShiftTo, "12"),
    (OptionName::ShiftBy, "1"),
    (OptionName::PeriodValid, "12"),
    (OptionName::Stat, "mape"),
    (OptionName::AggrStat, "median"),
];
const DEFAULT_COLUMNS: [(OptionName, &str); 3] =
    [(OptionName::TsId, "tsid"), (OptionName::Y, "qty"), (OptionName::TimeId, "monyear")];

const DIFFERENCES: [&str; 6] = [
    "Each test is scored on the periods right after its history. The macro always scores the last ones; set SCORING to fixed for that.",
    "With too little history a model steps down to a simpler one, where the macro leaves the fit missing.",
    "A series that the model cannot apply to is skipped and named.",
    "Percentage errors are in percent, not fractions, and divide by the absolute actual.",
    "The best history is chosen by STAT. The macro always uses MAPE.",
    "The season length follows the interval unless SEASONALITY is given. The macro always uses 12.",
];

#[derive(Clone, Debug, PartialEq)]
pub struct SasCall {
    pub program: String,
    pub settings: Settings,
    /// What became of the parameters that do not carry over.
    pub notes: Vec<String>,
    /// Where Lookback differs from the macro on purpose.
    pub differences: &'static [&'static str],
}

impl SasCall {
    /// Whether pasted text is meant as a call rather than as data.
    pub fn is_in(text: &str) -> bool {
        text.as_bytes()
            .windows(17)
            .take(10_000)
            .any(|word| word.eq_ignore_ascii_case(b"%ts_history_check"))
    }

    /// Reads the first call in a SAS program. `columns` are those of the open file, if there is one.
    pub fn parse(program: &str, columns: Option<&[String]>) -> Result<Self, Problem> {
        let program = without_comments(program);
        let (is_esm, arguments) = arguments(&program)?;
        let mut settings = Settings::default();
        let model = (OptionName::Model, if is_esm { "seasonal" } else { "select" });
        for (name, value) in DEFAULTS.into_iter().chain([model]) {
            settings.set(Study::History, name, value.into());
        }
        let mut notes = Vec::new();
        for (name, value) in arguments {
            match name.as_str() {
                "data" => notes.push(format!(
                    "DATA={value} is not needed: the check runs on the file that is open."
                )),
                "mrep" => {
                    notes.push(format!("MREP={value} is not needed: the models are built in."))
                }
                name => settings.extend(Settings::from_options(Study::History, [(name, value)])?),
            }
        }
        let has = |wanted: &str| {
            columns.map(|columns| columns.iter().any(|column| column.eq_ignore_ascii_case(wanted)))
        };
        for (option, default) in DEFAULT_COLUMNS {
            let name = settings.get(Study::History, option);
            if name.is_empty() && has(default) == Some(true) {
                settings.set(Study::History, option, default.into());
            } else if !name.is_empty() && has(name) == Some(false) {
                notes.push(format!(
                    "The file has no column {}, so {} is worked out from the file.",
                    quoted(name),
                    option.keyword().to_uppercase()
                ));
                settings.set(Study::History, option, String::new());
            }
        }
        Job::new(Study::History, &settings)?;
        Ok(Self { program, settings, notes, differences: &DIFFERENCES })
    }
}

fn without_comments(program: &str) -> String {
    let mut parts = program.split("/*");
    let first = parts.next().unwrap_or_default();
    [first]
        .into_iter()
        .chain(parts.map(|part| part.split_once("*/").map_or("", |(_, code)| code)))
        .collect()
}

/// Names in lower case, and their values.
type Arguments<'a> = Vec<(String, &'a str)>;

/// Whether the call is of the ESM form, and its arguments. An empty value keeps the default.
fn arguments(program: &str) -> Result<(bool, Arguments<'_>), Problem> {
    let example = format!("A call looks like %{MACRO}(y=sales, minhist=2, maxhist=48);");
    let lower = program.to_ascii_lowercase();
    let name_end = lower
        .find(MACRO)
        .ok_or_else(|| Problem::new(format!("No macro call was found. {example}")))?
        + MACRO.len();
    let is_esm = lower[name_end..].starts_with("_esm");
    let after_name = program[name_end + if is_esm { "_esm".len() } else { 0 }..].trim_start();
    let Some(inside) = after_name.strip_prefix('(') else { return Ok((is_esm, Vec::new())) };

    let mut pieces = Vec::new();
    let mut from = 0;
    let mut depth = 0;
    for (at, character) in inside.char_indices() {
        match (character, depth) {
            (',' | ')', 0) => {
                pieces.push(inside[from..at].trim());
                from = at + 1;
                if character == ')' {
                    let given = pieces
                        .into_iter()
                        .filter(|piece| !piece.is_empty() && !piece.ends_with('='));
                    return Ok((is_esm, given.map(named).collect::<Result<_, _>>()?));
                }
            }
            ('(', _) => depth += 1,
            (')', _) => depth -= 1,
            _ => {}
        }
    }
    Err(Problem::new(format!("The call has no closing bracket. {example}")))
}

fn named(piece: &str) -> Result<(String, &str), Problem> {
    let (name, value) = piece
        .split_once('=')
        .ok_or_else(|| Problem::new(format!("{} is not of the form name=value.", quoted(piece))))?;
    Ok((name.trim().to_lowercase(), value.trim()))
}
