//! The series that the user is looking at, on every page.

use leptos::prelude::*;

use super::Data;

/// A position among the series that were read. With none chosen, History shows all, Forecast the
/// largest, and the other pages the first that has not ended.
#[derive(Clone, Copy)]
pub struct ChosenSeries(RwSignal<Option<usize>>);

impl ChosenSeries {
    pub(super) fn new(data: Data) -> Self {
        let chosen = Self(RwSignal::new(None));
        // A position holds for one reading only.
        Effect::new(move || {
            data.view.track();
            chosen.set(None);
        });
        chosen
    }

    pub fn get(self) -> Option<usize> {
        self.0.get()
    }

    pub fn set(self, series: Option<usize>) {
        self.0.set(series);
    }
}
