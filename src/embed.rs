//! `window.lookback`: runs a job for a script, without touching what the page shows.

use js_sys::{Array, JSON, Object, Promise, Reflect};
use lookback_studies::{Job, Problem};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use web_sys::Blob;

use crate::engine::Source;

pub fn install() {
    let run = Closure::<dyn Fn(JsValue) -> Promise>::new(|job| {
        future_to_promise(async {
            run(job).await.map_err(|problem| js_sys::Error::new(&problem.explain("")).into())
        })
    });
    let api = Object::new();
    let _ = Reflect::set(&api, &"run".into(), &run.into_js_value());
    let _ = Reflect::set(&js_sys::global(), &"lookback".into(), &api);
}

async fn run(request: JsValue) -> Result<JsValue, Problem> {
    let (job, data) = parse(&request)?;
    let report = Source::open(&data)?.run(job, |_| {}).await?.report().await?;
    JSON::parse(&report.as_string().unwrap_or_default())
        .map_err(|_| Problem::new("The result is too large for the browser."))
}

/// Splits a request into its job and its file.
fn parse(request: &JsValue) -> Result<(Job, Blob), Problem> {
    let malformed = |_| Problem::new("A job must be an object of options.");
    let options = Object::assign(&Object::new(), request.unchecked_ref());
    let data = Reflect::get(&options, &"data".into()).map_err(malformed)?;
    for key in ["data", "name"] {
        Reflect::delete_property(&options, &key.into()).map_err(malformed)?;
    }
    let job = Job::from_json(&String::from(JSON::stringify(&options).map_err(malformed)?))?;
    let is_file = data.is_string()
        || js_sys::ArrayBuffer::is_view(&data)
        || data.is_instance_of::<js_sys::ArrayBuffer>()
        || data.is_instance_of::<Blob>();
    let blob = is_file.then(|| Blob::new_with_u8_array_sequence(&Array::of1(&data)).ok()).flatten();
    Ok((
        job,
        blob.ok_or_else(|| {
            Problem::at("data", "Give the file's contents as a string or a Uint8Array.")
        })?,
    ))
}
