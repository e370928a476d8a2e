//! The command line, made from the studies' own list of options.

use std::path::PathBuf;

use clap::{Arg, ArgAction, Command, error::ErrorKind, value_parser};
use lookback_studies::{Job, Study};

pub struct Request {
    pub job: Job,
    pub file: PathBuf,
    pub json: bool,
    pub cells: Option<PathBuf>,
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
        let options = study.options().filter_map(|option| {
            Some((option.name, matches.get_one::<String>(option.name)?.as_str()))
        });
        let path = |name: &str| matches.try_get_one::<PathBuf>(name).ok().flatten().cloned();
        Self {
            job: Job::new(study, options).unwrap_or_else(|problem| {
                command.error(ErrorKind::InvalidValue, problem.explain("--")).exit()
            }),
            file: path("file").expect("the file is required"),
            json: matches.get_flag("json"),
            cells: path("cells"),
        }
    }
}

fn subcommand(study: Study) -> Command {
    let path = |name: &'static str, help: &'static str| {
        Arg::new(name).value_name("FILE").value_parser(value_parser!(PathBuf)).help(help)
    };
    let options = study.options().map(|option| {
        Arg::new(option.name)
            .long(option.name)
            .value_name("VALUE")
            .allow_negative_numbers(true)
            .help(option.help)
    });
    Command::new(study.keyword())
        .about(study.question())
        .args_override_self(true)
        .arg(path("file", "The table to read").required(true))
        .arg(
            Arg::new("json")
                .long("json")
                .action(ArgAction::SetTrue)
                .help("Print the whole result as JSON"),
        )
        .args(
            (study == Study::History).then(|| {
                path("cells", "Write every window's error to this CSV file").long("cells")
            }),
        )
        .args(options)
}
