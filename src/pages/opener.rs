//! The ways to bring in data: a file, a paste, or a sample.

use leptos::prelude::*;
use web_sys::HtmlInputElement;

use crate::{
    samples::{SAMPLES, Sample},
    state::Data,
};

#[component]
pub fn Opener() -> impl IntoView {
    let data = expect_context::<Data>();
    let choose = move |event| {
        let input = event_target::<HtmlInputElement>(&event);
        if let Some(files) = input.files() {
            data.open_files(&files);
        }
        // So that choosing the same file again counts as a change.
        input.set_value("");
    };
    let sample = move |sample: &'static Sample| {
        view! {
            <button class="sample" on:click=move |_| data.open_text(sample.file_name, sample.text)>
                <strong>{sample.title}</strong>
                <span>{sample.about}</span>
            </button>
        }
    };
    view! {
        <div class="opener">
            <label class="drop-zone">
                <input id="file" type="file" class="unseen" on:change=choose />
                <strong>"Drop a CSV, Excel or SAS file here"</strong>
                <span>
                    "As it is: long or wide, with titles and totals. Or paste cells from a spreadsheet."
                </span>
                <span class="button primary">"Choose a file"</span>
            </label>
            <div class="samples" role="group" aria-label="Samples">
                <span class="caption">"Or try a sample"</span>
                {SAMPLES.iter().map(sample).collect_view()}
            </div>
        </div>
    }
}
