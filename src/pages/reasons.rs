//! The cards that explain a calendar model: its effects, each day's parts, and its findings.

use leptos::prelude::*;
use lookback_models::OutlierKind;
use lookback_series::{
    OptionName,
    words::{count, list},
};
use lookback_studies::present::{DatedOutlier, Effect, Explained, Reasons};

use crate::{
    charts::{Numbers, reasons as charts},
    components::{ChartCard, Notes},
    state::Form,
};

/// A longer group of effects would bury the others.
const MOST_UNFOLDED: usize = 20;

#[component]
pub fn ReasonCards(explained: Memo<Explained>) -> impl IntoView {
    let has = move |test: fn(&Reasons) -> bool| move || test(&explained.read().reasons);
    view! {
        <Show when=has(|reasons| !reasons.effects.is_empty() || !reasons.remarks.is_empty())>
            <Effects explained />
        </Show>
        <Show when=has(|reasons| reasons.parts.len() > 1)>
            <Contributions explained />
        </Show>
        <Show when=has(|reasons| !reasons.parts.is_empty())>
            <Findings explained />
        </Show>
    }
}

#[component]
fn Effects(explained: Memo<Explained>) -> impl IntoView {
    let groups = move || {
        let reasons = &explained.read().reasons;
        let largest = reasons.effects.iter().map(|effect| effect.size.abs()).fold(0.0, f64::max);
        let item = |effect: &Effect| {
            let share = format!("{:.0}%", 100.0 * effect.size.abs() / largest);
            let title = format!("Measured on {}", count(effect.seen, "period"));
            view! {
                <li class:below=effect.size < 0.0 style=("--share", share) title=title>
                    {effect.text.clone()}
                </li>
            }
        };
        let group = |effects: &[Effect]| {
            let name = effects[0].group.clone();
            let items = effects.iter().map(item).collect_view();
            if effects.len() > MOST_UNFOLDED {
                view! {
                    <details>
                        <summary>{format!("{name} ({})", effects.len())}</summary>
                        <ul>{items}</ul>
                    </details>
                }
                .into_any()
            } else {
                view! {
                    <div>
                        <h3>{name}</h3>
                        <ul>{items}</ul>
                    </div>
                }
                .into_any()
            }
        };
        charts::grouped(reasons).map(group).collect_view()
    };
    view! {
        <section class="card screen-only" id="effects">
            <h2>"What moves it"</h2>
            <p class="caption">
                "Against an ordinary period. Those that the history does not show are left out, and the smallest may be chance."
            </p>
            <div class="effects">{groups}</div>
            <Notes notes=Signal::derive(move || explained.read().reasons.remarks.clone()) />
        </section>
    }
}

#[component]
fn Contributions(explained: Memo<Explained>) -> impl IntoView {
    let picked = RwSignal::new(String::new());
    let day = Memo::new(move |_| {
        explained.read().dates.iter().position(|date| *date == *picked.read()).unwrap_or(0)
    });
    let caption = Signal::derive(move || {
        let Explained { reasons, dates, .. } = &*explained.read();
        format!(
            "{}. {}",
            dates.get(day.get()).map_or("", String::as_str),
            charts::contributions_words(&reasons.parts, day.get())
        )
    });
    let options = move || {
        let option = |(index, date): (usize, &String)| view! { <option prop:selected=index == day.get_untracked()>{date.clone()}</option> };
        explained.read().dates.iter().enumerate().map(option).collect_view()
    };
    view! {
        <div class="screen-only">
            <ChartCard
                name="makeup"
                title="What makes up each forecast"
                caption
                figure=move |palette| {
                    explained
                        .with(|one| Some(charts::contributions(&one.dates, &one.reasons.parts, palette)))
                }
                numbers=move || {
                    explained
                        .with(|one| Some(
                            charts::parts_numbers("Date", &one.dates, &one.reasons.parts),
                        ))
                }
            >
                <label class="inline">
                    "Explain"
                    <select
                        id="explained-day"
                        on:change=move |event| picked.set(event_target_value(&event))
                    >
                        {options}
                    </select>
                </label>
            </ChartCard>
        </div>
    }
}

fn findings_words(outliers: &[DatedOutlier]) -> String {
    let kinds = [OutlierKind::Shift, OutlierKind::Trend, OutlierKind::Seasonal, OutlierKind::Pulse];
    let counts = kinds.map(|kind| {
        (outliers.iter().filter(|outlier| outlier.kind == kind).count(), kind.name().to_lowercase())
    });
    let present = counts.iter().filter(|(found, _)| *found > 0);
    let found = list(present.map(|(found, name)| count(*found, name)), kinds.len());
    if found.is_empty() {
        return "Nothing in the history stands out from what the calendar explains.".into();
    }
    format!(
        "Found {found}. A pulse is set aside; the other kinds last, and carry on into the forecast."
    )
}

#[component]
fn Findings(explained: Memo<Explained>) -> impl IntoView {
    let form = expect_context::<Form>();
    let rejected = move || form.of_series(&explained.read().id, OptionName::Reject);
    let set = move |text: String| {
        form.set_for_series(&explained.get_untracked().id, OptionName::Reject, text)
    };
    let reject = move |entry: &str| {
        let earlier = rejected();
        set(if earlier.is_empty() { entry.into() } else { format!("{earlier}, {entry}") });
    };
    let rows = move || {
        let Explained { outliers, reasons, .. } = &*explained.read();
        let row = |outlier: &DatedOutlier| {
            let entry = format!("{} {}", outlier.kind, outlier.date);
            let label =
                format!("Reject the {} of {}", outlier.kind.name().to_lowercase(), outlier.date);
            view! {
                <tr>
                    <td>{outlier.date.clone()}</td>
                    <td>{outlier.kind.name()}</td>
                    <td class="numeric">
                        {charts::signed(outlier.effect, reasons.in_percent)}
                        {(outlier.kind == OutlierKind::Trend).then_some(" a period")}
                    </td>
                    <td class="numeric">
                        <button class="quiet" aria-label=label on:click=move |_| reject(&entry)>
                            "Reject"
                        </button>
                    </td>
                </tr>
            }
        };
        let (pulses, lasting): (Vec<_>, Vec<_>) =
            outliers.iter().rev().partition(|outlier| outlier.kind == OutlierKind::Pulse);
        lasting.into_iter().chain(pulses).map(row).collect_view()
    };
    let list = move || {
        view! {
            <div
                class="scroller"
                tabindex="0"
                role="group"
                aria-label="Findings"
                hidden=move || explained.read().outliers.is_empty()
            >
                <table>
                    <thead>
                        <tr>
                            <th scope="col">"Date"</th>
                            <th scope="col">"Kind"</th>
                            <th scope="col" class="numeric">
                                "Size"
                            </th>
                            <th scope="col">
                                <span class="unseen">"Reject"</span>
                            </th>
                        </tr>
                    </thead>
                    <tbody>{rows}</tbody>
                </table>
            </div>
            <div class="banner" hidden=move || rejected().is_empty()>
                <span>"Rejected: "{rejected}</span>
                <button on:click=move |_| set(String::new())>"Take them back"</button>
            </div>
        }
    };
    view! {
        <div class="screen-only">
            <ChartCard
                name="findings"
                title="Surprises in the history"
                size="low"
                below=list
                caption=Signal::derive(move || findings_words(&explained.read().outliers))
                figure=move |palette| {
                    explained.with(|one| Some(charts::findings(&one.past, &one.outliers, palette)))
                }
                numbers=move || {
                    explained
                        .with(|one| Some(
                            Numbers::of_columns(
                                "Date",
                                &one.past.dates,
                                &[("Value", &one.past.values)],
                            ),
                        ))
                }
            />
        </div>
    }
}
