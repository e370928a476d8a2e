//! A chart card that is a function of one result.

use leptos::prelude::*;
use plotly::Plot;

use super::ChartCard;
use crate::{
    charts::{Numbers, Palette},
    state::Viewed,
};

pub struct Card<T> {
    pub name: &'static str,
    pub title: fn(&T) -> String,
    pub caption: fn(&T) -> String,
    pub is_empty: fn(&T) -> bool,
    pub figure: fn(&T, &Palette) -> Plot,
    pub numbers: fn(&T) -> Numbers,
}

impl<T: Send + Sync + 'static> Card<T> {
    pub fn of(self, viewed: Viewed<T>) -> impl IntoView {
        let Self { name, title, caption, is_empty, figure, numbers } = self;
        view! {
            <ChartCard
                name
                title=viewed.read(title)
                caption=viewed.read(caption)
                is_empty=viewed.read(is_empty)
                figure=move |palette| viewed.get().map(|found| figure(&found, palette))
                numbers=move || viewed.get().map(|found| numbers(&found))
            />
        }
    }
}
