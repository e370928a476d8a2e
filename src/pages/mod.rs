//! One module a page.

mod correlations;
mod data;
mod event_fields;
mod explore;
mod forecast;
mod history;
mod incoming;
mod intraday;
mod model_fields;
mod models;
mod opener;
mod pasted_call;
mod reasons;
mod undo;
mod welcome;

pub use data::DataPage;
pub use explore::ExplorePage;
pub use forecast::ForecastPage;
pub use history::HistoryPage;
pub use incoming::{IncomingFile, PassedOver};
pub use intraday::IntradayPage;
pub use models::ModelsPage;
pub use undo::UndoBanner;
pub use welcome::Welcome;
