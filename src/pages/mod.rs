//! One module a page.

mod data;
mod history;
mod incoming;
mod model_fields;
mod opener;
mod pasted_call;
mod welcome;

pub use data::DataPage;
pub use history::HistoryPage;
pub use incoming::IncomingFile;
pub use welcome::Welcome;
