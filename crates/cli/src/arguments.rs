//! The command line, made from the studies' own list of options.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, Command, error::ErrorKind, value_parser};
use lookback_series::{OptionName, Problem};
use lookback_studies::{
    Job, OptionSpec, Preset, Settings, Study,
    present::{forecast::Export, intraday::DayTable},
    project::is_project,
};

use crate::outputs;

/// Each flag that writes a table, and its help.
const TABLES: [(Shape, &str, &str); 3] = [
    (Shape::Long, "out", "Write the forecasts to this CSV file, or all tables to this .xlsx"),
    (Shape::Wide, "wide", "The same, with a column for each period or slot"),
    (Shape::Totals, "outsum", "Write the lead-time totals to this CSV file"),
];

/// Endings that promise something other than CSV.
const OTHER_FORMATS: [&str; 13] = [
    "xlsx", "xls", "xlsm", "xlsb", "ods", "parquet", "sas7bdat", "xml", "html", "pdf", "gz", "zip",
    "lookback",
];

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Long,
    Wide,
    Totals,
}

/// A table to write.
pub struct Output {
    shape: Shape,
    pub path: PathBuf,
}

impl Output {
    fn is_workbook(&self) -> bool {
        self.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xlsx"))
    }

    pub fn of_forecast(&self) -> Export {
        match (self.shape, self.is_workbook()) {
            (Shape::Wide, true) => Export::WideWorkbook,
            (_, true) => Export::Workbook,
            (Shape::Long, _) => Export::Long,
            (Shape::Wide, _) => Export::Wide,
            (Shape::Totals, _) => Export::Totals,
        }
    }

    pub fn of_intraday(&self) -> DayTable {
        match self.shape {
            _ if self.is_workbook() => DayTable::Workbook,
            Shape::Wide => DayTable::Grid,
            _ => DayTable::Slots,
        }
    }
}

pub struct Request {
    pub study: Study,
    pub settings: Settings,
    pub file: PathBuf,
    pub json: bool,
    pub cells: Option<PathBuf>,
    pub save: Option<PathBuf>,
    pub event_file: Option<PathBuf>,
    pub tables: Vec<Output>,
}

impl Request {
    /// Exits with status 2 on wrong usage.
    pub fn from_arguments() -> Self {
        let mut command = Command::new("lookback")
            .version(env!("CARGO_PKG_VERSION"))
            .about("Finds how much history gives the best forecast, and gives that forecast")
            .subcommand_required(true)
            .arg_required_else_help(true)
            .subcommands(Study::ALL.map(subcommand));
        let matches = command.get_matches_mut();
        let (name, matches) = matches.subcommand().expect("a study is required");
        let study: Study = name.parse().expect("each subcommand is a study");
        let names = study.options().map(|option| option.name.keyword());
        let given =
            names.filter_map(|name| Some((name, matches.get_one::<String>(name)?.as_str())));
        let checked = |settings| Job::new(study, &settings).map(|_| settings);
        let settings =
            Settings::from_options(study, given).and_then(checked).unwrap_or_else(|problem| {
                command.error(ErrorKind::InvalidValue, problem.explain("--")).exit()
            });
        let path = |name: &str| matches.try_get_one::<PathBuf>(name).ok().flatten().cloned();
        let table = |(shape, name, _)| Some(Output { shape, path: path(name)? });
        Self {
            study,
            settings,
            tables: TABLES.into_iter().filter_map(table).collect(),
            save: path("save"),
            event_file: path("eventfile"),
            file: path("file").expect("the file is required"),
            json: matches.get_flag("json"),
            cells: path("cells"),
        }
    }

    /// Before the run, so that a mistyped name costs neither a file nor the wait.
    pub fn check_outputs(&self) -> Result<(), Problem> {
        let tables = self.tables.iter().filter(|table| !table.is_workbook());
        tables.map(|table| &*table.path).chain(self.cells.as_deref()).try_for_each(check_is_csv)?;
        let inputs: Vec<&Path> =
            [Some(&*self.file), self.event_file.as_deref()].into_iter().flatten().collect();
        // A project that is saved over itself keeps its data.
        let apart_from_project = &inputs[usize::from(is_project(&self.file.to_string_lossy()))..];
        let tables = self.tables.iter().map(|table| &*table.path).chain(self.cells.as_deref());
        let project = self.save.as_deref().map(|path| (path, apart_from_project));
        outputs::check(tables.map(|path| (path, &inputs[..])).chain(project))
    }
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

fn check_is_csv(path: &Path) -> Result<(), Problem> {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let remedy = match ending.as_str() {
        "json" | "jsonl" => {
            "Give it the ending .csv. For JSON, use --json and redirect the output."
        }
        ending if OTHER_FORMATS.contains(&ending) => "Give it the ending .csv.",
        _ => return Ok(()),
    };
    Err(Problem::new(format!("{}: this table would be written as CSV. {remedy}", path.display())))
}

fn flag(option: &OptionSpec) -> Arg {
    let help = match option.default {
        Preset::Value(value) => format!("{} [default: {value}]", option.help),
        Preset::Automatic | Preset::Unset(_) => option.help.into(),
    };
    let name = option.name.keyword();
    Arg::new(name).long(name).value_name("VALUE").allow_negative_numbers(true).help(help)
}

fn subcommand(study: Study) -> Command {
    let path = |name: &'static str, help: &'static str| {
        Arg::new(name).value_name("FILE").value_parser(value_parser!(PathBuf)).help(help)
    };
    let json = Arg::new("json").long("json").action(ArgAction::SetTrue);
    let mut arguments = vec![
        path("file", "The table to read, a .lookback project, or - for standard input")
            .required(true),
        json.help("Print the whole result as JSON"),
    ];
    if study == Study::History {
        arguments.push(path("cells", "Write every window's error to this CSV file").long("cells"));
    }
    for (shape, name, help) in TABLES {
        if study == Study::Forecast || (study == Study::Intraday && shape != Shape::Totals) {
            arguments.push(path(name, help).long(name));
        }
    }
    if study.option(OptionName::Events).is_some() {
        let help = "Add the events of this table of names and dates";
        arguments.push(path("eventfile", help).long("eventfile"));
    }
    arguments
        .push(path("save", "Save the data and these options as a .lookback project").long("save"));
    arguments.extend(study.options().map(flag));
    Command::new(study.keyword()).about(study.question()).args_override_self(true).args(arguments)
}
