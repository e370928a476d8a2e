//! Lookback in the browser. One wasm module is both the page and its workers.

mod charts;
mod components;
mod embed;
mod engine;
mod pages;
mod samples;
mod shell;
mod state;

use wasm_bindgen::prelude::wasm_bindgen;

/// `boot.js` calls [`mount`] in the page, and [`serve`] in each worker.
fn main() {}

/// Shows the app. `spawn_worker` returns a new worker, which calls [`serve`].
#[wasm_bindgen]
pub fn mount(spawn_worker: js_sys::Function) {
    std::panic::set_hook(Box::new(|panic| leptos::logging::error!("{panic}")));
    engine::start(spawn_worker);
    leptos::mount::mount_to_body(shell::Shell);
}

/// Answers the page's calls, in a worker.
#[wasm_bindgen]
pub fn serve() {
    engine::serve();
}
