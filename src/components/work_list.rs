//! A list of series to search and sort. Its rows are fetched as they scroll into sight.

use leptos::prelude::*;
use lookback_series::Problem;
use lookback_studies::present::overview::{Listed, Listing};

use super::{ProblemBanner, table::Viewport};
use crate::state::Fetched;

/// A list shorter than this needs no search box.
const FEW: usize = 8;

pub struct Heading<Order> {
    pub label: &'static str,
    /// What a click on it sorts by.
    pub order: Option<Order>,
    pub is_numeric: bool,
}

#[component]
pub fn WorkList<Order, Row, Reply>(
    label: &'static str,
    headings: Vec<Heading<Order>>,
    /// Runs again when a signal that it reads changes.
    fetch: impl Fn(Listing<Order>) -> Option<Reply> + 'static,
    row: impl Fn(Row) -> AnyView + Send + Sync + 'static,
) -> impl IntoView
where
    Order: Copy + Default + PartialEq + Send + Sync + 'static,
    Row: Clone + Send + Sync + 'static,
    Reply: Future<Output = Result<Listed<Row>, Problem>> + 'static,
{
    let search = RwSignal::new(String::new());
    let order = RwSignal::new(Order::default());
    let viewport = Viewport::new(40);
    let listed = Fetched::new(move || {
        fetch(Listing {
            search: search.get(),
            order: order.get(),
            rows: viewport.drawn(usize::MAX),
        })
    });
    let matches = move || listed.get().map(|listed| listed.matches);
    let heading = move |heading: Heading<Order>| {
        let sorts = heading.order.map(|own| {
            view! {
                <button class="quiet" on:click=move |_| order.set(own)>
                    {heading.label}
                </button>
            }
        });
        view! {
            <th
                scope="col"
                class:numeric=heading.is_numeric
                aria-sort=move || (heading.order == Some(order.get())).then_some("other")
            >
                {heading.order.is_none().then_some(heading.label)}
                {sorts}
            </th>
        }
    };
    let body = move || {
        let listed = listed.get()?;
        let rows = listed.rows.iter().cloned().map(&row).collect_view();
        let after = listed.matches - listed.first - listed.rows.len();
        Some((viewport.filler(listed.first), rows, viewport.filler(after)))
    };
    let is_searching = move || !search.read().is_empty();
    view! {
        <div class="work-list">
            <Show when=move || { matches() > Some(FEW) || is_searching() }>
                <input
                    type="search"
                    placeholder="Search the series"
                    aria-label="Search the series"
                    bind:value=search
                />
            </Show>
            <ProblemBanner problem=move || listed.problem() />
            <div
                class="scroller"
                class:stale=move || listed.is_stale()
                tabindex="0"
                role="group"
                aria-label=label
                on:scroll=move |event| viewport.follow(&event)
            >
                <table>
                    <thead>
                        <tr>{headings.into_iter().map(heading).collect_view()}</tr>
                    </thead>
                    <tbody>{body}</tbody>
                </table>
            </div>
            <Show when=move || matches() == Some(0) && is_searching()>
                <p class="caption">"No series has that in its name. Try fewer letters."</p>
            </Show>
        </div>
    }
}
