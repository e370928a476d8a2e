//! The edge: typed results as sentences, as views for a page, as tables, and as the public JSON.
//! Nothing else in this crate words a result, and nothing else imports from here.

pub mod compare;
mod correlation_words;
pub mod explore;
pub mod forecast;
pub mod history;
pub mod intraday;
mod key_columns;
mod model;
mod notes;
pub mod overview;
mod read;
mod reasons;
mod remedies;
mod report;

pub use correlation_words::CorrelationWords;
pub use lookback_models::{Component, Effect, Features, Member, Parameter, Part, Reasons};
pub use model::{DatedOutlier, FittedModel};
pub use read::ReadReport;
pub use reasons::{Explained, Past};
pub use remedies::Remedy;
pub use report::{Report, SeriesReport, Skipped};

use lookback_series::Interval;

use crate::{fitter::Fitting, options::Study};

impl Study {
    pub fn question(self) -> &'static str {
        match self {
            Self::Read => "Was my file read correctly?",
            Self::History => "How much history should I use?",
            Self::Forecast => "What will happen, and how sure is it?",
            Self::Explore => "What is this series like?",
            Self::Compare => "Which model, and is it adequate?",
            Self::Intraday => "How many in each slot of the day?",
        }
    }
}

impl Fitting {
    /// What the seasonal naive is called, as "same as last year".
    pub fn naive_name(&self) -> &'static str {
        let is_yearly = self.season == self.calendar.season()
            && matches!(self.calendar.interval, Interval::Months { .. } | Interval::Weeks { .. });
        if is_yearly {
            "same as last year"
        } else if self.season > 1 {
            "same as last season"
        } else {
            "same as last period"
        }
    }
}
