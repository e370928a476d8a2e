//! Makes the workers, and keeps those that run tasks.

use std::{cell::RefCell, rc::Rc};

use gloo::timers::callback::Interval;
use js_sys::Function;
use wasm_bindgen::{JsCast, JsValue};

use super::{
    calls::Compute,
    link::{Failure, FailureKind, Link},
};

/// Each worker has its own memory, and one page cannot feed many more than this.
const MOST_DEFAULT_WORKERS: usize = 16;

/// A cancelled task may hold up the next run for up to twice this long.
const SWEEP_MILLISECONDS: u32 = 400;

/// A guard: a worker that fails to start is replaced, but not for ever.
const MOST_ATTEMPTS: usize = 3;

#[derive(Default)]
struct Pool {
    spawn: Option<Function>,
    workers: Vec<Rc<Link>>,
    /// Started ahead, so that the next file does not wait for its coordinator.
    spare_coordinator: Option<Link>,
}

thread_local! {
    static POOL: RefCell<Pool> = RefCell::default();
}

impl Pool {
    fn spawn(&self) -> Link {
        let spawn = self.spawn.as_ref().expect("the pool has been started");
        Link::new(spawn.call0(&JsValue::NULL).map(JsCast::unchecked_into))
    }

    fn worker(&mut self, slot: usize) -> Rc<Link> {
        while self.workers.len() <= slot {
            self.workers.push(Rc::new(self.spawn()));
        }
        if self.workers[slot].has_ended() {
            self.workers[slot] = Rc::new(self.spawn());
        }
        self.workers[slot].clone()
    }
}

pub fn start(spawn: Function) {
    POOL.with_borrow_mut(|pool| {
        pool.spawn = Some(spawn);
        pool.spare_coordinator = Some(pool.spawn());
        pool.worker(0);
    });
    let sweep = || {
        POOL.with_borrow(|pool| {
            for worker in &pool.workers {
                worker.end_if_abandoned();
            }
        })
    };
    Interval::new(SWEEP_MILLISECONDS, sweep).forget();
}

pub fn default_size() -> usize {
    (gloo::utils::window().navigator().hardware_concurrency() as usize)
        .clamp(1, MOST_DEFAULT_WORKERS)
}

pub fn take_coordinator() -> Link {
    POOL.with_borrow_mut(|pool| {
        pool.spare_coordinator
            .take()
            .filter(|coordinator| !coordinator.has_ended())
            .unwrap_or_else(|| pool.spawn())
    })
}

/// Keeps a cleared coordinator for the next file.
pub fn return_coordinator(coordinator: Link) {
    POOL.with_borrow_mut(|pool| pool.spare_coordinator = Some(coordinator));
}

/// Runs a task on the worker in a slot, which is replaced if it has ended.
pub async fn compute(slot: usize, task: &JsValue) -> Result<JsValue, Failure> {
    let mut attempts = 0;
    loop {
        let reply = POOL.with_borrow_mut(|pool| pool.worker(slot)).call(Compute {}, task);
        let failure = match reply.await {
            Ok((_, outcome)) => return Ok(outcome),
            Err(failure) => failure,
        };
        match failure.kind {
            FailureKind::Crashed => return Err(failure),
            // Each interruption uses up another call, so these come to an end.
            FailureKind::Interrupted => {}
            FailureKind::Unreachable => attempts += 1,
        }
        if attempts == MOST_ATTEMPTS {
            return Err(failure);
        }
    }
}
