//! The domain's nouns, and the only home of date arithmetic.
//!
//! A [`Calendar`] numbers the [`Period`]s of an [`Interval`]. A [`Dataset`] holds [`Series`] on one
//! calendar, each with a [`Key`] of levels in the dataset's [`Dimension`]s, a [`Status`] for each
//! period, and [`Input`]s that have roles. A model sees a series only through a [`Window`], which
//! cannot reach the values after its origin. A [`Problem`] is any refusal, with the [`OptionName`]
//! that would settle it.
//!
//! ```
//! use lookback_series::{Calendar, Interval, Periods, Series, Stamp, Status};
//!
//! let calendar = Calendar::from(Interval::MONTH);
//! let january = calendar.period(Stamp::from_date(2024, 1, 15).unwrap());
//! let mut series = Series::new(january, vec![120.0, 0.0, 130.0, 125.0]);
//! series.exclude(Periods::new(january + 1, 1));
//!
//! // Three months to learn from, and one to forecast.
//! let window = series.window(0..3, calendar, 12, 1);
//! assert_eq!(window.present(), 2);
//! assert_eq!(window.statuses()[1], Status::Excluded);
//! assert_eq!(calendar.label(window.stretch().periods.last()), "2024-04-01");
//! ```

mod calendar;
mod dataset;
mod events;
mod fill;
mod future;
mod holidays;
mod input;
mod interval;
mod key;
mod keywords;
mod month;
mod option_name;
mod period;
mod problem;
mod series;
mod span;
mod stamp;
mod status;
mod stretch;
pub mod summary;
mod weekdays;
mod window;
pub mod words;

pub use calendar::{Calendar, OpeningHours};
pub use dataset::{Dataset, Unlike};
pub use events::{Event, EventKind, Events};
pub use fill::{Fill, FillRule};
pub use future::Future;
pub use holidays::{Holiday, Holidays, Standing};
pub use input::{Input, InputRole};
pub use interval::{Interval, UnknownInterval};
pub use key::{Dimension, Key, joined_levels};
pub use keywords::UnknownKeyword;
pub use month::Month;
pub use option_name::OptionName;
pub use period::{Period, Periods};
pub use problem::{Choice, Problem};
pub use series::{Ending, LARGEST_VALUE, Series};
pub use span::Span;
pub use stamp::{DAY, DAYS_IN_A_YEAR, Stamp};
pub use status::{Declared, Status};
pub use stretch::Stretch;
pub use weekdays::Weekdays;
pub use window::{Window, WindowInput};
