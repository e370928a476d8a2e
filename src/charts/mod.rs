//! Figures, as pure functions from results. Nothing here touches the page.

pub mod advice;
pub mod forecast;
pub mod history;
mod style;
pub mod window;

pub use style::Palette;

/// A chart's numbers, for the table under it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Numbers {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}
