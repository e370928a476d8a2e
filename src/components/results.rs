//! The frame around a page's result: its progress, its problem, and whether it is stale.

use leptos::prelude::*;
use lookback_series::Problem;

use super::{FieldProblems, decisions::MainDecisions, run_status::RunStatus};
use crate::state::{Status, Viewed};

#[component]
pub fn Results<T: Send + Sync + 'static>(
    viewed: Viewed<T>,
    /// The heading until there is a result.
    waiting: &'static str,
    /// Whether the children have something to show ahead of the result. A child of the class
    /// `provisional` does not fade with a stale result.
    #[prop(optional, into)]
    is_provisional: Signal<bool>,
    /// What comes before all else.
    #[prop(optional, into)]
    preface: ViewFn,
    /// What shows with or without a result, such as a choice of series.
    #[prop(optional, into)]
    toolbar: ViewFn,
    #[prop(into)] settings: ViewFn,
    children: ChildrenFn,
) -> impl IntoView {
    provide_context(FieldProblems(Signal::derive(move || viewed.runner.problem())));
    let has_result = Memo::new(move |_| viewed.get().is_some());
    let has_content = Memo::new(move |_| has_result.get() || is_provisional.get());
    let is_stale = Memo::new(move |_| viewed.is_stale());
    let is_waiting = move || {
        !has_content.get()
            && matches!(viewed.runner.status.get(), Status::Starting | Status::Running { .. })
    };
    let problem = move || viewed.problem().filter(|_| !is_stale.get());
    view! {
        <div class="page">
            <div class="results">
                {preface.run()}
                <MainDecisions />
                <div class="toolbar">{toolbar.run()}</div>
                <RunStatus runner=viewed.runner />
                <ProblemBanner problem />
                <Show when=is_waiting>
                    <h1 class="delayed">{waiting}</h1>
                </Show>
                <Show when=move || has_content.get()>
                    <div class="stack" class:stale=is_stale>
                        {children()}
                    </div>
                </Show>
                <Show when=move || has_result.get() && is_stale.get()>
                    <span class="badge delayed" id="stale">
                        "Shows earlier settings"
                    </span>
                </Show>
            </div>
            {settings.run()}
        </div>
    }
}

/// Stands in the place of a view that could not be fetched.
#[component]
pub fn ProblemBanner(problem: impl Fn() -> Option<Problem> + Send + 'static) -> impl IntoView {
    move || {
        let message = problem()?.message;
        Some(view! {
            <p class="banner warning" role="alert">
                {message}
            </p>
        })
    }
}
