//! Everything that runs off the main thread, and the page's one front for it.
//!
//! Each open file has a worker of its own, its coordinator, which parses it, plans its studies
//! and merges their outcomes. A shared pool of workers runs the tasks. The page only passes
//! messages.

pub mod calls;
mod coordinator;
mod link;
mod pool;
mod source;
mod worker;

pub use calls::{DataView, Preview};
pub use pool::start;
pub use source::{Progress, RunHandle, Source};
pub use worker::serve;
