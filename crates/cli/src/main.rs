//! Lookback on the command line: arguments, files, threads and printing.

mod arguments;
mod outputs;
mod print;
mod threads;

use std::{
    fs,
    io::{self, Write},
    path::Path,
    process::ExitCode,
    sync::Arc,
};

use arguments::Request;
use lookback_studies::{
    Job, Problem, Run, Settings,
    history::Export,
    project::{Project, is_project},
};
use lookback_tables::{Table, check_size};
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
    if let Some(path) = &request.event_file {
        let style = Job::from_settings(request.study, &project.settings)?.read.dates;
        let events = Table::parse(open(path)?.1, None)?.events(style)?;
        *project.settings.entry("events".into()).or_default() += &format!("\n{events}");
    }
    let job = &Job::from_settings(request.study, &project.settings)?;
    let packed = request.save.as_ref().map(|path| (path, project.pack(&data)));
    let table = Table::parse(data, job.read.sheet.as_deref())?;
    let reading = Arc::new(table.read(&job.read)?);
    drop(table);
    let run = threads::complete(Run::plan(job, reading)?, job.workers);
    let report = run.report()?;
    if let Some((path, check)) = request.cells.as_ref().zip(run.check()) {
        write(path, &check.export(Export::Cells, None))?;
    }
    for table in &request.tables {
        let bytes = match (run.forecasts(), run.inquiry()) {
            (Some(forecasts), _) => forecasts.export(table.of_forecast(), &project.settings)?,
            (_, Some(inquiry)) => inquiry.export(table.of_intraday())?,
            _ => continue,
        };
        write(&table.path, &bytes)?;
    }
    packed.into_iter().try_for_each(|(path, bytes)| write(path, &bytes))?;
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
    check_size(fs::metadata(path).map_err(about(path))?.len())?;
    let (bytes, name) = (
        fs::read(path).map_err(about(path))?,
        path.file_name().unwrap_or_default().to_string_lossy(),
    );
    if is_project(&name) {
        Project::unpack(&bytes)
    } else {
        Ok((Project { name: name.into(), settings: Settings::new() }, bytes))
    }
}
