//! Makes the workers, and keeps those that run tasks.

use std::{cell::RefCell, rc::Rc};

use gloo::timers::callback::Interval;
use js_sys::Function;
use wasm_bindgen::{JsCast, JsValue};

use super::{
    calls::Compute,
    link::{Crash, Link},
};

/// Each worker has its own memory, and one page cannot feed many more than this.
const MOST_DEFAULT_WORKERS: usize = 16;

/// A cancelled task may hold up the next run for up to twice this long.
const SWEEP_MILLISECONDS: u32 = 400;

#[derive(Default)]
struct Pool {
    spawn: Option<Function>,
    workers: Vec<Rc<Link>>,
    /// Started ahead, so that the next file does not wait for its desk.
    spare_desk: Option<Link>,
}

thread_local! {
    static POOL: RefCell<Pool> = RefCell::default();
}

impl Pool {
    fn spawn(&self) -> Link {
        let worker = self.spawn.as_ref().and_then(|spawn| spawn.call0(&JsValue::NULL).ok());
        Link::new(worker.expect("the page can start workers").unchecked_into())
    }

    fn worker(&mut self, slot: usize) -> Rc<Link> {
        while self.workers.len() <= slot {
            self.workers.push(Rc::new(self.spawn()));
        }
        if self.workers[slot].has_crashed() {
            self.workers[slot] = Rc::new(self.spawn());
        }
        self.workers[slot].clone()
    }
}

pub fn start(spawn: Function) {
    POOL.with_borrow_mut(|pool| {
        pool.spawn = Some(spawn);
        pool.spare_desk = Some(pool.spawn());
        pool.worker(0);
    });
    let sweep = || {
        POOL.with_borrow(|pool| pool.workers.iter().for_each(|worker| worker.end_if_abandoned()))
    };
    Interval::new(SWEEP_MILLISECONDS, sweep).forget();
}

pub fn default_size() -> usize {
    (gloo::utils::window().navigator().hardware_concurrency() as usize)
        .clamp(1, MOST_DEFAULT_WORKERS)
}

pub fn take_desk() -> Link {
    POOL.with_borrow_mut(|pool| {
        pool.spare_desk.take().filter(|desk| !desk.has_crashed()).unwrap_or_else(|| pool.spawn())
    })
}

/// Keeps a cleared desk for the next file.
pub fn return_desk(desk: Link) {
    POOL.with_borrow_mut(|pool| pool.spare_desk = Some(desk));
}

/// Runs a task on the worker in a slot, which is replaced if it has crashed.
pub async fn compute(slot: usize, task: &JsValue) -> Result<JsValue, Crash> {
    let worker = || POOL.with_borrow_mut(|pool| pool.worker(slot));
    let mut reply = worker().call(Compute {}, task).await;
    while reply.as_ref().is_err_and(|crash| !crash.was_running) {
        reply = worker().call(Compute {}, task).await;
    }
    reply.map(|(_, outcome)| outcome)
}
