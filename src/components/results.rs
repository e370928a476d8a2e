//! The frame around a page's result: its progress, its refusal, and whether it is stale.

use leptos::prelude::*;

use super::{FieldProblems, RunStatus};
use crate::state::{Status, Viewed};

#[component]
pub fn Results<T: Send + Sync + 'static>(
    viewed: Viewed<T>,
    /// The heading until there is a result.
    waiting: &'static str,
    /// What shows with or without a result, such as a choice of series.
    #[prop(optional, into)]
    toolbar: ViewFn,
    #[prop(into)] settings: ViewFn,
    children: ChildrenFn,
) -> impl IntoView {
    provide_context(FieldProblems(Signal::derive(move || viewed.runner.problem())));
    let has_result = Memo::new(move |_| viewed.get().is_some());
    let is_stale = Memo::new(move |_| viewed.is_stale());
    let is_waiting = move || {
        !has_result.get()
            && matches!(viewed.runner.status.get(), Status::Starting | Status::Running { .. })
    };
    let refusal = move || {
        let problem = viewed.refusal().filter(|_| !is_stale.get())?;
        Some(view! {
            <p class="banner warning" role="alert">
                {problem.message}
            </p>
        })
    };
    view! {
        <div class="page">
            <div class="results">
                <div class="toolbar">{toolbar.run()}</div>
                <RunStatus runner=viewed.runner />
                {refusal}
                <Show when=is_waiting>
                    <h1 class="delayed">{waiting}</h1>
                </Show>
                <Show when=move || has_result.get()>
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
