//! One module a page.

mod correlations;
mod data;
mod explore;
mod forecast;
mod history;
mod incoming;
mod model_fields;
mod models;
mod opener;
mod pasted_call;
mod welcome;

pub use data::DataPage;
pub use explore::ExplorePage;
pub use forecast::ForecastPage;
pub use history::HistoryPage;
pub use incoming::IncomingFile;
pub use models::ModelsPage;
pub use welcome::Welcome;
