//! Calendars, series and training windows: the only home of date arithmetic.

mod calendar;
mod dataset;
mod events;
mod fill;
mod holidays;
mod interval;
mod keywords;
mod stamp;
pub mod summary;
mod weekdays;
mod window;
pub mod words;

pub use calendar::{Calendar, OpeningHours};
pub use dataset::{Dataset, LARGEST_VALUE, Series};
pub use events::{Event, Events, Stretch};
pub use fill::{Fill, FillRule};
pub use holidays::{Holiday, Holidays, Standing};
pub use interval::{Interval, UnknownInterval};
pub use keywords::UnknownKeyword;
pub use stamp::{DAY, DAYS_IN_A_YEAR, Stamp};
pub use weekdays::Weekdays;
pub use window::Window;
