//! The Intraday page: how many in each slot of the coming days?

use leptos::prelude::*;
use lookback_series::{
    OptionName,
    words::{count, number},
};
use lookback_studies::present::intraday::{DayTable, IntradayForecast};

use super::{event_fields::EventFields, reasons::ReasonCards};
use crate::{
    charts::intraday as charts,
    components::{Card, DownloadButton, OptionField, ReadingNotes, Results, SeriesPicker},
    state::Inquiries,
};

const SLOTS: Card<IntradayForecast> = Card {
    name: "slots",
    title: |_| "Each slot".into(),
    caption: |found| {
        format!("{} a day, from {} on.", count(found.slots.len(), "slot"), found.slots[0])
    },
    is_empty: |_| false,
    figure: charts::slots,
    numbers: charts::slots_numbers,
};
const DAYS: Card<IntradayForecast> = Card {
    name: "days",
    title: |_| "Each day".into(),
    caption: |found| {
        format!(
            "Together they lie between {} and {}, with a chance of {}%.",
            number(found.total.lower),
            number(found.total.upper),
            found.level
        )
    },
    is_empty: |_| false,
    figure: charts::days,
    numbers: charts::days_numbers,
};
const HEAT_MAP: Card<IntradayForecast> = Card {
    name: "week",
    title: |_| "The usual week".into(),
    caption: busiest,
    is_empty: |_| false,
    figure: charts::heat_map,
    numbers: charts::profiles_numbers,
};
const PROFILES: Card<IntradayForecast> = Card {
    name: "profiles",
    title: |_| "The shape of each weekday".into(),
    caption: |_| "Each slot's mean over the last eight weeks.".into(),
    figure: charts::profiles,
    ..HEAT_MAP
};
const GAIN: Card<IntradayForecast> = Card {
    name: "gain",
    title: |_| "Modelling against allocation".into(),
    caption: |found| {
        match found.gain {
        Some(_) => "Both forecast days that they had not seen. Allocation spreads the usual level by each month's, weekday's and slot's past share.".into(),
        None => "There is too little history to test them.".into(),
    }
    },
    is_empty: |found| found.gain.is_none(),
    figure: |found, palette| {
        found.gain.as_ref().map(|gain| charts::gain(gain, palette)).unwrap_or_default()
    },
    numbers: |found| found.gain.as_ref().map(charts::gain_numbers).unwrap_or_default(),
};

fn busiest(found: &IntradayForecast) -> String {
    let cells = found.profiles.iter().flat_map(|day| {
        day.values.iter().zip(&found.slots).map(move |(&value, slot)| (value, &day.name, slot))
    });
    let peak = cells.filter(|(value, ..)| !value.is_nan()).max_by(|a, b| a.0.total_cmp(&b.0));
    peak.map(|(value, day, slot)| {
        format!("It is busiest on {day} at {slot}, with {}.", number(value))
    })
    .unwrap_or_default()
}

#[component]
pub fn IntradayPage() -> impl IntoView {
    let inquiries @ Inquiries { intraday, .. } = expect_context();
    let explained =
        Memo::new(move |_| intraday.get().map(|found| found.explained()).unwrap_or_default());
    let export = move |label, file_name: &'static str, table, class| view! { <DownloadButton label file_name class bytes=move || inquiries.export_days(table) /> };
    let toolbar = move || view! { <SeriesPicker /> };
    view! {
        <Results
            viewed=intraday
            waiting="Forecasting each slot…"
            toolbar
            settings=IntradaySettings
        >
            <section class="answer">
                <h1 id="intraday-headline" aria-live="polite">
                    {intraday.read(|found| found.text.clone())}
                </h1>
                <p class="lead" id="gain-text">
                    {intraday.read(|found| found.gain.as_ref().map(|gain| gain.text.clone()))}
                </p>
                <div class="actions">
                    {export("Export to Excel", "intraday.xlsx", DayTable::Workbook, "primary")}
                    {export("CSV, day by slot", "day-by-slot.csv", DayTable::Grid, "quiet")}
                    {export("CSV, with ranges", "slots.csv", DayTable::Slots, "quiet")}
                </div>
            </section>
            <ReadingNotes />
            {SLOTS.of(intraday)}
            {DAYS.of(intraday)}
            <div class="pair">{HEAT_MAP.of(intraday)} {PROFILES.of(intraday)}</div>
            <ReasonCards explained />
            {GAIN.of(intraday)}
        </Results>
    }
}

#[component]
fn IntradaySettings() -> impl IntoView {
    let intraday = expect_context::<Inquiries>().intraday;
    let days = intraday.read(|found| Some(found.daily.dates.len().to_string()));
    view! {
        <aside class="card settings" aria-label="Settings">
            <h2>"Settings"</h2>
            <div class="numbers-grid">
                <OptionField name=OptionName::Lead found=days />
                <OptionField name=OptionName::Back />
                <OptionField name=OptionName::Level />
            </div>
            <OptionField name=OptionName::Reconcile />
            <OptionField name=OptionName::Exclude />
            <EventFields open=true />
        </aside>
    }
}
