//! Calls to one worker. It answers them in order, so replies need no ids.

use std::{cell::RefCell, collections::VecDeque, rc::Rc};

use futures::channel::oneshot;
use gloo::{
    events::{EventListener, EventListenerOptions},
    timers::callback::Timeout,
};
use js_sys::{Array, Uint8Array};
use lookback_series::Problem;
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{ErrorEvent, MessageEvent, Worker};

use super::calls::{Call, Request};

/// A guard against a worker that neither starts nor fails. Starting takes well under a second.
const START_TIMEOUT_MILLISECONDS: u32 = 20_000;

const CLOSED: &str = "the worker was closed";

/// Why a call has no reply.
#[derive(Clone, Debug)]
pub struct Failure {
    pub kind: FailureKind,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FailureKind {
    /// The worker ended while it ran this call.
    Crashed,
    /// The worker ended on an earlier call, so this one may be made again.
    Interrupted,
    /// The worker did not start, or the browser refused to pass the call on.
    Unreachable,
}

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Self {
        let advice = match failure.kind {
            FailureKind::Crashed | FailureKind::Interrupted => {
                "Lookback could not go on with this file, perhaps for lack of memory. Open it again, or open a smaller one."
            }
            FailureKind::Unreachable => {
                "The browser would not run Lookback's calculations. Close other tabs and try again, or use another browser."
            }
        };
        Self::new(format!("{advice} ({})", failure.message))
    }
}

#[derive(Default)]
struct State {
    waiting: VecDeque<oneshot::Sender<Result<Array, Failure>>>,
    has_started: bool,
    /// What every call gets once the worker has ended.
    ended: Option<Failure>,
    was_abandoned: bool,
}

impl State {
    fn end(&mut self, message: String) {
        let kind =
            if self.has_started { FailureKind::Interrupted } else { FailureKind::Unreachable };
        let ended = self.ended.get_or_insert(Failure { kind, message });
        for (position, caller) in self.waiting.drain(..).enumerate() {
            let mut failure = ended.clone();
            if position == 0 && self.has_started {
                failure.kind = FailureKind::Crashed;
            }
            let _ = caller.send(Err(failure));
        }
    }

    /// A worker sends null once it has started, text if it panics, and otherwise replies.
    fn receive(&mut self, data: JsValue) {
        if data.is_null() {
            self.has_started = true;
        } else if let Some(message) = data.as_string() {
            self.end(message);
        } else if let Some(caller) = self.waiting.pop_front() {
            self.was_abandoned = false;
            let _ = caller.send(Ok(data.unchecked_into()));
        }
    }
}

pub struct Link {
    /// `None` if the browser refused to make one.
    worker: Option<Worker>,
    state: Rc<RefCell<State>>,
    _listeners: Vec<EventListener>,
    _start_timeout: Option<Timeout>,
}

impl Link {
    pub fn new(worker: Result<Worker, JsValue>) -> Self {
        let state = Rc::new(RefCell::new(State::default()));
        let worker = match worker {
            Ok(worker) => worker,
            Err(thrown) => {
                state.borrow_mut().end(describe(&thrown));
                return Self { worker: None, state, _listeners: Vec::new(), _start_timeout: None };
            }
        };
        let listen = |name: &'static str, handle: fn(&mut State, &web_sys::Event)| {
            let state = state.clone();
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&worker, name, options, move |event| {
                handle(&mut state.borrow_mut(), event)
            })
        };
        let listeners = vec![
            listen("message", |state, event| {
                state.receive(event.unchecked_ref::<MessageEvent>().data())
            }),
            listen("messageerror", |state, _| state.end("a reply could not be read".into())),
            listen("error", |state, event| {
                event.prevent_default();
                let message = event.dyn_ref::<ErrorEvent>().map(ErrorEvent::message);
                state.end(message.unwrap_or("the worker did not start".into()));
            }),
        ];
        let timed = state.clone();
        let start_timeout = Timeout::new(START_TIMEOUT_MILLISECONDS, move || {
            let mut state = timed.borrow_mut();
            if !state.has_started {
                state.end("the worker did not start in time".into());
            }
        });
        Self {
            worker: Some(worker),
            state,
            _listeners: listeners,
            _start_timeout: Some(start_timeout),
        }
    }

    pub fn has_ended(&self) -> bool {
        self.state.borrow().ended.is_some()
    }

    /// Ends a worker that is still on the same call as when this was last done, if nobody waits
    /// for its answer any more. The calls behind that one fail, and may be made again.
    pub fn end_if_abandoned(&self) {
        let mut state = self.state.borrow_mut();
        let is_abandoned =
            state.has_started && state.waiting.front().is_some_and(oneshot::Sender::is_canceled);
        if std::mem::replace(&mut state.was_abandoned, is_abandoned) && is_abandoned {
            state.end(CLOSED.into());
            self.terminate();
        }
    }

    /// Sends a call at once. An `attachment` travels beside it, and another comes back, without
    /// passing through the page's wasm memory.
    pub fn call<C: Call>(
        &self,
        call: C,
        attachment: &JsValue,
    ) -> impl Future<Output = Result<(C::Reply, JsValue), Failure>> + use<C> {
        let sent = self.send(&call.into(), attachment);
        async move {
            let closed = |_| Failure { kind: FailureKind::Interrupted, message: CLOSED.into() };
            let reply = sent?.await.map_err(closed)??;
            Ok((decode(&reply.get(0)), reply.get(1)))
        }
    }

    /// Sends a call whose reply is of no interest.
    pub fn notify(&self, call: impl Call, attachment: &JsValue) -> Result<(), Failure> {
        self.send(&call.into(), attachment).map(drop)
    }

    fn send(
        &self,
        request: &Request,
        attachment: &JsValue,
    ) -> Result<oneshot::Receiver<Result<Array, Failure>>, Failure> {
        let mut state = self.state.borrow_mut();
        if let Some(failure) = &state.ended {
            return Err(failure.clone());
        }
        let worker = self.worker.as_ref().expect("a link without a worker has ended");
        worker.post_message(&Array::of2(&encode(request), attachment)).map_err(|thrown| {
            Failure { kind: FailureKind::Unreachable, message: describe(&thrown) }
        })?;
        let (sender, receiver) = oneshot::channel();
        state.waiting.push_back(sender);
        Ok(receiver)
    }

    fn terminate(&self) {
        if let Some(worker) = &self.worker {
            worker.terminate();
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.terminate();
    }
}

fn describe(thrown: &JsValue) -> String {
    match thrown.dyn_ref::<js_sys::Error>() {
        Some(error) => error.message().into(),
        None => thrown.as_string().unwrap_or("no reason was given".into()),
    }
}

pub fn encode(message: &impl Serialize) -> JsValue {
    let bytes = postcard::to_allocvec(message).expect("every message has a known length");
    Uint8Array::from(bytes.as_slice()).into()
}

pub fn decode<T: DeserializeOwned>(bytes: &JsValue) -> T {
    postcard::from_bytes(&bytes.unchecked_ref::<Uint8Array>().to_vec())
        .expect("both ends run the same module")
}
