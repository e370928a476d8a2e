//! One module a page.

mod data;
mod forecast;
mod history;
mod incoming;
mod model_fields;
mod opener;
mod pasted_call;
mod welcome;

pub use data::DataPage;
pub use forecast::ForecastPage;
pub use history::HistoryPage;
pub use incoming::IncomingFile;
pub use welcome::Welcome;
