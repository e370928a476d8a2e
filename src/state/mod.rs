//! The app's state: the data, the settings and the runs, each a context of its own.

mod answers;
mod carry;
mod chosen;
mod columns;
mod data;
mod fetched;
mod forecast;
mod history;
mod incoming;
mod inquiries;
mod latest;
mod page;
mod runner;
mod settings;
mod theme;
mod undo;
mod viewed;

pub use answers::{Answer, corrections};
pub use carry::Dropped;
pub use chosen::ChosenSeries;
pub use columns::{ColumnNames, NO_COLUMNS};
pub use data::Data;
pub use fetched::Fetched;
pub use forecast::Forecast;
pub use history::{History, HistoryShown};
pub use incoming::Incoming;
pub use inquiries::Inquiries;
pub use latest::Latest;
use leptos::prelude::*;
pub use page::{Navigation, Page};
pub use runner::{Runner, Status};
pub use settings::Form;
pub use theme::Theme;
pub use undo::Change;
pub use viewed::Viewed;

pub fn provide() {
    let form = Form::new();
    let navigation = Navigation::track();
    let data = Data::new(form, navigation.page);
    let chosen = ChosenSeries::new(data);
    let page = navigation.shown;
    provide_context(form);
    provide_context(navigation);
    provide_context(data);
    provide_context(chosen);
    provide_context(History::new(data, form, chosen, page));
    provide_context(Forecast::new(data, form, chosen, page));
    provide_context(Inquiries::new(data, form, chosen, page));
    provide_context(Theme::track());
}
