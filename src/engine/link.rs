//! Calls to one worker. It answers them in order, so replies need no ids.

use std::{cell::RefCell, collections::VecDeque, rc::Rc};

use futures::channel::oneshot;
use gloo::events::{EventListener, EventListenerOptions};
use js_sys::{Array, Uint8Array};
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{ErrorEvent, MessageEvent, Worker};

use super::calls::{Call, Request};

/// A worker ended before it answered.
#[derive(Clone, Debug)]
pub struct Crash {
    pub message: String,
    /// False for a call that was only waiting behind the one that crashed.
    pub was_running: bool,
}

#[derive(Default)]
struct Line {
    waiting: VecDeque<oneshot::Sender<Result<Array, Crash>>>,
    crash: Option<String>,
    was_abandoned: bool,
}

impl Line {
    fn crashed(&mut self, message: String) {
        let message = self.crash.get_or_insert(message);
        for (position, caller) in self.waiting.drain(..).enumerate() {
            let _ =
                caller.send(Err(Crash { message: message.clone(), was_running: position == 0 }));
        }
    }
}

pub struct Link {
    worker: Worker,
    line: Rc<RefCell<Line>>,
    _listeners: [EventListener; 2],
}

impl Link {
    pub fn new(worker: Worker) -> Self {
        let line = Rc::new(RefCell::new(Line::default()));
        let (replies, errors) = (line.clone(), line.clone());
        let on_reply = EventListener::new(&worker, "message", move |event| {
            let (data, mut line) =
                (event.unchecked_ref::<MessageEvent>().data(), replies.borrow_mut());
            // A panic sends its message as plain text.
            if let Some(message) = data.as_string() {
                line.crashed(message);
            } else if let Some(caller) = line.waiting.pop_front() {
                line.was_abandoned = false;
                let _ = caller.send(Ok(data.unchecked_into()));
            }
        });
        let on_error = EventListener::new_with_options(
            &worker,
            "error",
            EventListenerOptions::enable_prevent_default(),
            move |event| {
                event.prevent_default();
                errors.borrow_mut().crashed(
                    event
                        .dyn_ref::<ErrorEvent>()
                        .map_or("the worker did not start".into(), ErrorEvent::message),
                );
            },
        );
        Self { worker, line, _listeners: [on_reply, on_error] }
    }

    pub fn has_crashed(&self) -> bool {
        self.line.borrow().crash.is_some()
    }

    /// Ends a worker that is still on the same call as when this was last done, if nobody waits
    /// for its answer any more. The calls behind that one fail, and may be made again.
    pub fn end_if_abandoned(&self) {
        let mut line = self.line.borrow_mut();
        let is_abandoned = line.waiting.front().is_some_and(oneshot::Sender::is_canceled);
        if std::mem::replace(&mut line.was_abandoned, is_abandoned) && is_abandoned {
            line.crashed("the worker was closed".into());
            self.worker.terminate();
        }
    }

    /// Sends a call at once. An `attachment` travels beside it, and another comes back, without
    /// passing through the page's wasm memory.
    pub fn call<C: Call>(
        &self,
        call: C,
        attachment: &JsValue,
    ) -> impl Future<Output = Result<(C::Reply, JsValue), Crash>> + use<C> {
        let (sender, receiver) = oneshot::channel();
        let request: Request = call.into();
        let mut line = self.line.borrow_mut();
        if line.crash.is_none()
            && self.worker.post_message(&Array::of2(&encode(&request), attachment)).is_ok()
        {
            line.waiting.push_back(sender);
        }
        let ended = Crash {
            message: line.crash.clone().unwrap_or("the worker was closed".into()),
            was_running: false,
        };
        async move {
            let reply = receiver.await.map_err(|_| ended)??;
            Ok((decode(&reply.get(0)), reply.get(1)))
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

pub fn encode(message: &impl Serialize) -> JsValue {
    Uint8Array::from(
        postcard::to_allocvec(message).expect("every message has a known length").as_slice(),
    )
    .into()
}

pub fn decode<T: DeserializeOwned>(bytes: &JsValue) -> T {
    postcard::from_bytes(&bytes.unchecked_ref::<Uint8Array>().to_vec())
        .expect("both ends run the same module")
}
