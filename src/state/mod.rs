//! The app's state: the data, the settings and the runs, each a context of its own.

mod carry;
mod data;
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

pub use carry::Dropped;
pub use data::Data;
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
    let (form, navigation) = (Form::new(), Navigation::track());
    let (data, page) = (Data::new(form, navigation.page), navigation.shown);
    provide_context(form);
    provide_context(navigation);
    provide_context(data);
    provide_context(History::new(data, form, page));
    let (forecast, inquiries) = (Forecast::new(data, form, page), Inquiries::new(data, form, page));
    // The series that the user picks on one page is still the one on the next.
    for (from, to) in [(forecast.chosen, inquiries.series), (inquiries.series, forecast.chosen)] {
        Effect::new(move || {
            if from.get() != to.get_untracked() {
                to.set(from.get());
            }
        });
    }
    provide_context(forecast);
    provide_context(inquiries);
    provide_context(Theme::track());
}
