//! Hands a file to the user.

use gloo::{file::ObjectUrl, timers::callback::Timeout};
use js_sys::Array;
use leptos::prelude::*;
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
pub fn DownloadButton<F: Future<Output = Option<JsValue>> + 'static>(
    label: &'static str,
    file_name: &'static str,
    /// Makes the file's contents.
    bytes: impl Fn() -> F + 'static,
) -> impl IntoView {
    let (is_busy, has_failed) = (RwSignal::new(false), RwSignal::new(false));
    let download = move |_| {
        let bytes = bytes();
        is_busy.set(true);
        leptos::task::spawn_local(async move {
            let saved = bytes.await.and_then(|bytes| save(file_name, &bytes));
            has_failed.try_set(saved.is_none());
            is_busy.try_set(false);
        });
    };
    view! {
        <button class="quiet" disabled=is_busy on:click=download>{label}</button>
        <Show when=move || has_failed.get()>
            <span class="problem" role="alert">"The file could not be made."</span>
        </Show>
    }
}
