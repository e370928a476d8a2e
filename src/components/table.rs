//! A table of text that stays quick at any length.

use std::ops::Range;

use leptos::{ev::Event, prelude::*};

use crate::charts::Numbers;

/// Rows that are drawn at once, around those in sight.
const DRAWN_ROWS: usize = 50;

/// Draws only the rows near the part of a list that is scrolled into sight.
#[derive(Clone, Copy)]
pub struct Viewport {
    first: RwSignal<usize>,
    /// In pixels, which the style sheet must keep to.
    row_height: usize,
}

impl Viewport {
    pub fn new(row_height: usize) -> Self {
        Self { first: RwSignal::new(0), row_height }
    }

    pub fn follow(self, event: &Event) {
        let top = event_target::<web_sys::Element>(event).scroll_top().max(0) as usize;
        let first = (top / self.row_height / 10 * 10).saturating_sub(10);
        self.first.maybe_update(|known| std::mem::replace(known, first) != first);
    }

    pub fn drawn(self, rows: usize) -> Range<usize> {
        let first = self.first.get().min(rows.saturating_sub(DRAWN_ROWS));
        first..rows.min(first + DRAWN_ROWS)
    }

    /// An empty row as high as this many.
    pub fn filler(self, rows: usize) -> impl IntoView {
        (rows > 0).then(|| view! { <tr aria-hidden="true" style:height=format!("{}px", rows * self.row_height)></tr> })
    }
}

#[component]
pub fn NumbersTable(
    #[prop(into)] label: Signal<String>,
    #[prop(into)] numbers: Signal<Numbers>,
) -> impl IntoView {
    let viewport = Viewport::new(30);
    let body = move || {
        let rows = &numbers.read().rows;
        let drawn = viewport.drawn(rows.len());
        let row = |cells: &Vec<String>| view! { <tr>{cells.iter().map(|cell| view! { <td>{cell.clone()}</td> }).collect_view()}</tr> };
        (
            viewport.filler(drawn.start),
            rows[drawn.clone()].iter().map(row).collect_view(),
            viewport.filler(rows.len() - drawn.end),
        )
    };
    let header = move || {
        numbers
            .read()
            .header
            .iter()
            .map(|name| view! { <th scope="col">{name.clone()}</th> })
            .collect_view()
    };
    view! {
        <div
            class="scroller"
            hidden=move || numbers.read().rows.is_empty()
            tabindex="0"
            role="group"
            aria-label=label
            on:scroll=move |event| viewport.follow(&event)
        >
            <table class="numbers">
                <thead>
                    <tr>{header}</tr>
                </thead>
                <tbody>{body}</tbody>
            </table>
        </div>
    }
}
