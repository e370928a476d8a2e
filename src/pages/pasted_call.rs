//! What became of a pasted SAS macro call.

use leptos::prelude::*;

use crate::{components::Notes, state::Form};

#[component]
pub fn PastedCall() -> impl IntoView {
    let pasted = expect_context::<Form>().pasted;
    move || {
        let (title, body) = match pasted.get()? {
            Err(problem) => (
                "The SAS call could not be read",
                view! { <p>{problem.explain("")}</p> }.into_any(),
            ),
            Ok(call) => {
                let differences: Vec<String> =
                    call.differences.iter().map(|&difference| difference.into()).collect();
                let body = view! {
                    <Notes notes=call.notes />
                    <details>
                        <summary>"Where Lookback differs from the macro on purpose"</summary>
                        <Notes notes=differences />
                    </details>
                };
                ("The settings now follow your SAS call", body.into_any())
            }
        };
        Some(view! {
            <section class="card" role="status" id="pasted-call">
                <header>
                    <h2>{title}</h2>
                    <button class="quiet" on:click=move |_| pasted.set(None)>
                        "Close"
                    </button>
                </header>
                {body}
            </section>
        })
    }
}
