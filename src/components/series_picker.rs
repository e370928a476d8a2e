//! Chooses one series, or all of them.

use leptos::prelude::*;
use lookback_series::words::count;

use crate::state::{ChosenSeries, Data};

/// A longer list gets a search box, and shows this many matches.
const MOST_LISTED: usize = 200;

#[component]
pub fn SeriesPicker(
    /// Otherwise no choice means the first that has not ended.
    #[prop(optional)]
    offers_all: bool,
) -> impl IntoView {
    let data = expect_context::<Data>();
    let search = RwSignal::new(String::new());
    let chosen = expect_context::<ChosenSeries>();
    let total = Memo::new(move |_| data.view.get().map_or(0, |view| view.report.series));
    let options = move || {
        let view = data.view.get()?;
        let search = search.get().to_lowercase();
        let chosen = chosen.get().or((!offers_all).then_some(view.first_live));
        let ids = view.report.ids.iter().enumerate();
        let matches = ids
            .clone()
            .filter(|&(index, id)| Some(index) != chosen && id.to_lowercase().contains(&search));
        let mut listed: Vec<_> = matches
            .take(MOST_LISTED)
            .chain(ids.filter(|&(index, _)| Some(index) == chosen))
            .collect();
        listed.sort_unstable();
        let option = |(index, id): (usize, &String)| {
            view! {
                <option value=index prop:selected=Some(index) == chosen>
                    {id.clone()}
                </option>
            }
        };
        Some(listed.into_iter().map(option).collect_view())
    };
    view! {
        <Show when=move || { total.get() > 1 }>
            <div class="series-picker">
                <Show when=move || { total.get() > MOST_LISTED }>
                    <input
                        type="search"
                        aria-label="Search the series"
                        placeholder="Search"
                        bind:value=search
                    />
                </Show>
                <select
                    id="series"
                    aria-label="Series to show"
                    on:change=move |event| chosen.set(event_target_value(&event).parse().ok())
                >
                    {offers_all
                        .then(|| {
                            view! {
                                <option value="" prop:selected=move || chosen.get().is_none()>
                                    {move || format!("All {}", count(total.get(), "series"))}
                                </option>
                            }
                        })}
                    {options}
                </select>
            </div>
        </Show>
    }
}
