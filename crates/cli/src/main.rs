//! Lookback on the command line: arguments, files, threads and printing.

mod arguments;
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
use lookback_studies::{Problem, Run, history::Export};
use lookback_tables::{Table, check_size};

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
    let job = &request.job;
    let table = Table::parse_owned(read_file(&request.file)?, job.read.sheet.as_deref())?;
    let reading = Arc::new(table.read(&job.read)?);
    drop(table);
    let run = threads::complete(Run::plan(job, reading)?, job.workers);
    let report = run.report()?;
    if let (Some(path), Some(check)) = (&request.cells, run.check()) {
        fs::write(path, check.export(Export::Cells, None)).map_err(about(path))?;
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

fn read_file(path: &Path) -> Result<Vec<u8>, Problem> {
    check_size(fs::metadata(path).map_err(about(path))?.len())?;
    fs::read(path).map_err(about(path))
}

fn about(path: &Path) -> impl Fn(io::Error) -> Problem {
    move |error| Problem::new(format!("{}: {error}", path.display()))
}
