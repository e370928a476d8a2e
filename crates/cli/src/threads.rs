//! Runs a study's tasks on threads.

use std::{
    num::NonZero,
    panic::catch_unwind,
    sync::{Mutex, PoisonError},
    thread,
};

use indicatif::{ProgressBar, ProgressStyle};
use lookback_studies::Run;

const PROGRESS_STEPS: u64 = 1000;

pub fn complete(run: Run, workers: Option<usize>) -> Run {
    let workers =
        workers.unwrap_or_else(|| thread::available_parallelism().map_or(1, NonZero::get));
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")
        .expect("the template is valid");
    let bar = ProgressBar::new(PROGRESS_STEPS).with_style(style);
    let shared = Mutex::new(run);
    let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let work = || {
        let mut next = lock().next_task();
        while let Some(task) = next {
            let ticket = task.ticket.clone();
            let outcome = catch_unwind(|| task.run());
            let mut run = lock();
            match outcome {
                Ok(outcome) => run.merge(outcome),
                Err(_) => run.crashed(ticket, "see the message above"),
            }
            bar.set_position((run.progress() * PROGRESS_STEPS as f64) as u64);
            next = run.next_task();
        }
    };
    loop {
        thread::scope(|scope| (0..workers).for_each(|_| drop(scope.spawn(work))));
        if !lock().advance() {
            break;
        }
    }
    bar.finish_and_clear();
    shared.into_inner().unwrap_or_else(PoisonError::into_inner)
}
