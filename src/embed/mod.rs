//! The front ends for other programs: `window.lookback` for scripts, and messages for a host page.
//!
//! Every answer is worked out from the data in its own request, so none can tell of a user's file.

mod frame;
mod request;

use js_sys::{Object, Promise, Reflect};
use lookback_series::Problem;
use request::Request;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

pub fn install() {
    let run = Closure::<dyn Fn(JsValue) -> Promise>::new(|job| {
        future_to_promise(async move {
            let result = async { Request::parse(&job)?.run().await }.await;
            result.map_err(|problem| js_sys::Error::new(&problem.explain("")).into())
        })
    });
    let api = object(&[("run", &run.into_js_value())]);
    let _ = Reflect::set(&js_sys::global(), &"lookback".into(), &api);
    frame::serve_parent();
}

fn object(fields: &[(&str, &JsValue)]) -> Object {
    let object = Object::new();
    for &(name, value) in fields {
        let _ = Reflect::set(&object, &name.into(), value);
    }
    object
}

/// `None` for one that is absent, undefined or null.
fn field(object: &JsValue, name: &str) -> Option<JsValue> {
    Reflect::get(object, &name.into()).ok().filter(|value| !value.is_null_or_undefined())
}

/// A fault in a field of a message that is not an option. It reads as an option's does.
fn field_problem(name: &str, message: impl std::fmt::Display) -> Problem {
    Problem::new(format!("{name}: {message}"))
}
