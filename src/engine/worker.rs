//! A worker's side of the link.

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use super::{calls::Request, coordinator::Coordinator, link::decode};

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

pub fn serve() {
    // Otherwise a panic reaches the page only as "unreachable".
    std::panic::set_hook(Box::new(|panic| report_end(&panic.to_string())));
    let mut coordinator = Coordinator::default();
    let answer = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let message: Array = event.data().unchecked_into();
        coordinator.attachment = message.get(1);
        let reply = decode::<Request>(&message.get(0)).answer(&mut coordinator);
        scope()
            .post_message(&Array::of2(&reply, &std::mem::take(&mut coordinator.attachment)))
            .expect("a reply can be cloned");
    });
    scope().set_onmessage(Some(answer.into_js_value().unchecked_ref()));
    // A lost call would put every later reply out of step.
    let give_up = Closure::<dyn Fn()>::new(|| report_end("a call could not be read"));
    scope().set_onmessageerror(Some(give_up.into_js_value().unchecked_ref()));
    scope().post_message(&JsValue::NULL).expect("null can be cloned");
}

fn report_end(reason: &str) {
    let _ = scope().post_message(&reason.into());
}
