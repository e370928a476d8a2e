//! A history check for people and scripts.

mod advice;
mod export;
mod report;
mod view;

pub use advice::{Advice, OwnStart};
pub use export::Export;
pub use report::{Best, HistoryReport};
pub use view::{Heat, HistoryView, StartView, WindowChoice, WindowView};
