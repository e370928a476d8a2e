//! Options: what they are ([`OPTIONS`]), what the user typed ([`Settings`]), and how that is read.

mod choices;
mod dates;
mod events;
mod history_choice;
mod reader;
mod settings;
mod spec;
mod table;

pub(crate) use dates::{DateContext, Moment, Rejections, Stretches, YEARS};
pub use events::EventList;
pub(crate) use events::TypedEvents;
pub(crate) use history_choice::HistoryChoice;
use lookback_series::keywords;
pub(crate) use reader::{BySeries, Faults, Reader};
pub use settings::Settings;
pub use spec::{Kind, OptionSpec, Preset};
pub use table::OPTIONS;

keywords! {
    #[derive(Default, PartialOrd, Ord)]
    pub enum Study {
        Read = "read",
        #[default]
        History = "history",
        Forecast = "forecast",
        Explore = "explore",
        Compare = "compare",
        Intraday = "intraday",
    }
}

impl Study {
    pub const ALL: [Self; 6] =
        [Self::Read, Self::History, Self::Forecast, Self::Explore, Self::Compare, Self::Intraday];
}

keywords! {
    pub enum Switch {
        On = "on" | "true" | "yes",
        Off = "off" | "false" | "no",
    }
}
