//! The few calls into plotly.js. The plotly crate's own bindings panic on errors.

use gloo::timers::callback::Timeout;
use js_sys::{Array, Function, JSON, Reflect};
use plotly::Plot;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = Plotly)]
    fn react(element: &HtmlElement, figure: &JsValue) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_namespace = Plotly)]
    fn purge(element: &HtmlElement);

    #[wasm_bindgen(catch, js_namespace = Plotly, js_name = downloadImage)]
    fn download_image(element: &HtmlElement, options: &JsValue) -> Result<JsValue, JsValue>;

    /// An element that has been drawn in.
    type Graph;

    #[wasm_bindgen(method)]
    fn on(this: &Graph, event: &str, handler: &Function);
}

pub fn draw(element: &HtmlElement, plot: &Plot) -> Result<(), JsValue> {
    react(element, &JSON::parse(&plot.to_json())?).map(drop)
}

/// Calls `handle` with the x and y of each clicked point.
pub fn on_click(element: &HtmlElement, handle: impl Fn(f64, f64) + 'static) {
    let handler = Closure::<dyn Fn(JsValue)>::new(move |event: JsValue| {
        let point = Reflect::get(&event, &"points".into())
            .map(|points| Array::from(&points).get(0))
            .unwrap_or_default();
        let coordinate = |name: &str| {
            Reflect::get(&point, &name.into()).map_or(f64::NAN, |value| value.unchecked_into_f64())
        };
        handle(coordinate("x"), coordinate("y"));
    });
    element.unchecked_ref::<Graph>().on("plotly_click", handler.into_js_value().unchecked_ref());
}

/// Saves a chart as `png` or `svg`.
pub fn save(element: &HtmlElement, name: &str, format: &str) -> Result<(), JsValue> {
    let scale = if format == "png" { 2 } else { 1 };
    let options = serde_json::json!({ "filename": name, "format": format, "scale": scale, "width": element.client_width(), "height": element.client_height() });
    download_image(element, &JSON::parse(&options.to_string())?).map(drop)
}

/// Frees a chart that has left the page. Plotly goes on drawing after `react` returns, and throws
/// if it is purged meanwhile.
pub fn release(element: HtmlElement) {
    Timeout::new(1000, move || purge(&element)).forget();
}
