//! A run's progress, or why its result is not current.

use leptos::prelude::*;
use lookback_series::words::count;

use crate::state::{Form, Runner, Status};

fn time_left(seconds: Option<f64>) -> String {
    match seconds {
        None => String::new(),
        Some(seconds @ ..90.0) => {
            format!(", about {} left", count(seconds.ceil() as usize, "second"))
        }
        Some(seconds) => {
            format!(", about {} left", count((seconds / 60.0).round() as usize, "minute"))
        }
    }
}

#[component]
pub fn RunStatus(runner: Runner) -> impl IntoView {
    let form = expect_context::<Form>();
    let progress = Memo::new(move |_| match runner.status.get() {
        Status::Running { share: 0.0, .. } => Some((None, "Working".into())),
        Status::Running { share, seconds_left } => {
            Some((Some(share), format!("{:.0}% done{}", 100.0 * share, time_left(seconds_left))))
        }
        _ => None,
    });
    let failure = move || {
        let problem = runner.problem()?;
        let spec = problem.option.and_then(|name| form.spec(name));
        let label = spec.map(|spec| format!("{}: ", spec.label));
        Some(view! {
            <p class="banner warning" role="alert">
                <span>
                    <strong>{label}</strong>
                    {problem.message}
                </span>
            </p>
        })
    };
    view! {
        <Show when=move || progress.read().is_some()>
            <div class="banner" id="progress">
                <progress
                    aria-label="Progress"
                    value=move || progress.get().and_then(|(share, _)| share)
                ></progress>
                <span>{move || progress.get().map(|(_, words)| words)}</span>
                <button on:click=move |_| runner.cancel()>"Cancel"</button>
            </div>
        </Show>
        <Show when=move || runner.status.get() == Status::Cancelled>
            <div class="banner" role="status">
                <span>"Cancelled. Change a setting, or run it again."</span>
                <button on:click=move |_| runner.start()>"Run again"</button>
            </div>
        </Show>
        {failure}
    }
}
