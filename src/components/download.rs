//! Hands a file to the user.

use gloo::{file::ObjectUrl, timers::callback::Timeout};
use js_sys::Array;
use leptos::prelude::*;
use lookback_series::Problem;
use wasm_bindgen::JsValue;
use web_sys::Blob;

/// The browser may still be reading the file when the click returns.
const KEEP_MILLISECONDS: u32 = 60_000;

fn save(file_name: &str, bytes: &JsValue) -> Option<()> {
    let address = ObjectUrl::from(Blob::new_with_u8_array_sequence(&Array::of1(bytes)).ok()?);
    let link: web_sys::HtmlAnchorElement =
        wasm_bindgen::JsCast::unchecked_into(document().create_element("a").ok()?);
    link.set_href(&address);
    link.set_download(file_name);
    link.click();
    Timeout::new(KEEP_MILLISECONDS, move || drop(address)).forget();
    Some(())
}

#[component]
pub fn DownloadButton<F: Future<Output = Result<JsValue, Problem>> + 'static>(
    label: &'static str,
    #[prop(into)] file_name: Signal<String>,
    #[prop(default = "quiet")] class: &'static str,
    /// Makes the file's contents.
    bytes: impl Fn() -> F + 'static,
) -> impl IntoView {
    let is_busy = RwSignal::new(false);
    let failure = RwSignal::new(None);
    let download = move |_| {
        let bytes = bytes();
        let file_name = file_name.get();
        is_busy.set(true);
        leptos::task::spawn_local(async move {
            let saved = bytes.await.and_then(|bytes| {
                save(&file_name, &bytes)
                    .ok_or_else(|| Problem::new("The browser did not accept the file."))
            });
            failure.try_set(saved.err());
            is_busy.try_set(false);
        });
    };
    view! {
        <button class=class disabled=is_busy on:click=download>
            {label}
        </button>
        {move || {
            failure
                .get()
                .map(|problem| {
                    view! {
                        <span class="problem" role="alert">
                            {problem.message}
                        </span>
                    }
                })
        }}
    }
}
