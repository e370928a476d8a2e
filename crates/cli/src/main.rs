//! Lookback on the command line: arguments, files, threads and printing.
//!
//! A [`Request`] is made from the arguments, whose flags come from the studies' table of options.
//! Its outputs are checked, its job is run on threads, and the result is written and printed.
//! `tests/cli.rs` runs this example:
//!
//! ```sh
//! lookback history assets/air.csv --minhist 2 --shiftto 4 --json --cells cells.csv
//! ```

mod arguments;
mod outputs;
mod print;
mod threads;

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
    process::ExitCode,
    sync::Arc,
};

use arguments::{Request, is_standard_input};
use lookback_series::Problem;
use lookback_studies::{
    Job, Run, Settings, Study,
    present::history::Export,
    project::{Project, is_project},
};
use lookback_tables::{LARGEST_FILE, Table, check_size, is_project_file};
use outputs::{about, write};

fn main() -> ExitCode {
    match answer(&Request::from_arguments()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(problem) => {
            eprintln!("lookback: {}", print::harmless(&problem.explain("--")));
            ExitCode::FAILURE
        }
    }
}

fn answer(request: &Request) -> Result<(), Problem> {
    request.check_outputs()?;
    let (mut project, data) = open(&request.file)?;
    project.settings.extend(request.settings.clone());
    let read = Job::new(request.study, &project.settings)?.read;
    let data_to_save = request.save.as_ref().map(|path| (path, data.clone()));
    let reading = Table::parse(data, read.sheet.as_deref())?.read(&read)?;
    if let Some(path) = &request.event_file {
        // A colleague's file most likely writes its dates as the data does.
        let style = reading.account.dates;
        project.settings.add_events(Table::parse(open(path)?.1, None)?.events(style)?);
    }
    let job = Job::new(request.study, &project.settings)?;
    let run = threads::complete(Run::plan(&job, Arc::new(reading))?, job.workers);
    let report = run.report()?;

    if let Some(path) = &request.cells {
        write(path, &run.check()?.export(Export::Cells, None))?;
    }
    for table in &request.tables {
        let bytes = if request.study == Study::Intraday {
            run.export_days(table.of_intraday())?
        } else {
            run.forecasts()?.export(table.of_forecast(), &project.settings)?
        };
        write(&table.path, &bytes)?;
    }
    if let Some((path, data)) = data_to_save {
        write(path, &project.pack(&data))?;
    }
    let text =
        if request.json { report.to_json() } else { print::harmless(&print::summary(&report)) };
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Problem::new(error.to_string()))
        }
        _ => Ok(()),
    }
}

/// A plain file is a project with no settings.
fn open(path: &Path) -> Result<(Project, Vec<u8>), Problem> {
    let mut bytes = Vec::new();
    let (name, source): (_, Box<dyn Read>) = if is_standard_input(path) {
        ("standard input".into(), Box::new(io::stdin()))
    } else {
        let file = File::open(path).map_err(about(path))?;
        let size = file.metadata().map_err(about(path))?.len();
        check_size(size)?;
        bytes.reserve_exact(size as usize);
        (path.file_name().unwrap_or_default().to_string_lossy(), Box::new(file))
    };
    // A pipe has no size until it ends.
    source.take(LARGEST_FILE + 1).read_to_end(&mut bytes).map_err(about(path))?;
    check_size(bytes.len() as u64)?;
    if is_project(&name) || is_project_file(&bytes) {
        Project::unpack(&bytes)
    } else {
        Ok((Project { name: name.into(), settings: Settings::default() }, bytes))
    }
}
