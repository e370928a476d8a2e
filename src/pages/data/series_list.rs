//! Every series, with a small chart and a map of its gaps.

use leptos::prelude::*;
use lookback_series::words::{grouped, number};
use lookback_studies::present::overview::{SeriesOrder, SeriesRow};

use crate::{
    components::{GapStrip, Heading, Sparkline, WorkList},
    engine::calls::ListSeries,
    state::Data,
};

#[component]
pub fn SeriesList() -> impl IntoView {
    let data = expect_context::<Data>();
    let fetch = move |listing| {
        let source = data.file.get()?.source;
        let options = data.view.get()?.options.clone();
        Some(async move { source.ask(ListSeries { options, listing }).await })
    };
    let headings = vec![
        Heading { label: "Series", order: Some(SeriesOrder::Id), is_numeric: false },
        Heading { label: "Values", order: None, is_numeric: false },
        Heading { label: "Total", order: Some(SeriesOrder::Sum), is_numeric: true },
        Heading { label: "Periods", order: Some(SeriesOrder::Length), is_numeric: true },
        Heading { label: "Missing", order: Some(SeriesOrder::Missing), is_numeric: true },
        Heading { label: "Span and gaps", order: None, is_numeric: false },
    ];
    view! {
        <section class="card" id="series-list">
            <h2>"The series"</h2>
            <p class="caption">
                "Each grey bar is the part of the file's dates that a series covers. Orange marks a gap."
            </p>
            <WorkList label="Series" headings fetch row />
        </section>
    }
}

fn row(series: SeriesRow) -> AnyView {
    view! {
        <tr>
            <td title=series.id.clone()>{series.id.clone()}</td>
            <td>
                <Sparkline values=series.sketch />
            </td>
            <td class="numeric">{number(series.sum)}</td>
            <td class="numeric">{grouped(series.periods as u64)}</td>
            <td class="numeric">{grouped(series.missing as u64)}</td>
            <td>
                <GapStrip span=series.span gaps=series.gaps />
            </td>
        </tr>
    }
    .into_any()
}
