//! Every guess about the file, open to correction.

use leptos::prelude::*;
use lookback_series::{OptionName, words::list};
use lookback_tables::{Layout, Role};

use crate::{
    components::{Choices, FieldProblems, OptionField, TickField},
    engine::DataView,
    state::{Data, Form},
};

/// The option that gives columns each role.
const ROLES: [(OptionName, Role); 4] = [
    (OptionName::TsId, Role::Id),
    (OptionName::TimeId, Role::Time),
    (OptionName::Y, Role::Value),
    (OptionName::Inputs, Role::Input),
];

/// More columns than this are not offered one by one.
const MOST_OFFERED: usize = 60;

#[component]
pub fn Corrections() -> impl IntoView {
    let data = expect_context::<Data>();
    provide_context(FieldProblems(data.problem));
    let found = move |read: fn(&DataView) -> Option<String>| {
        Signal::derive(move || data.view.get().and_then(|view| read(&view)))
    };
    let sheets = Memo::new(move |_| {
        let names =
            data.view.get().and_then(|view| view.account.sheets.clone()).map(|sheets| sheets.names);
        names.into_iter().flatten().map(|name| (name.clone(), name)).collect::<Choices>()
    });
    let runs_down =
        Memo::new(move |_| data.view.get().is_some_and(|view| view.account.layout == Layout::Down));
    let sheet = found(|view| Some(view.account.sheets.as_ref()?.read.clone()));
    let interval = found(|view| Some(view.report.interval.clone()));
    let accumulation = found(|view| Some(view.account.accumulate.to_string()));
    let layout = found(|view| Some(view.account.layout.to_string()));
    let header =
        found(|view| Some(view.account.header.map_or("none".into(), |row| (row + 1).to_string())));
    let date_style = found(|view| Some(view.account.dates?.to_string()));
    let decimal = found(|view| Some(view.account.decimal?.to_string()));
    view! {
        <aside class="card settings" aria-label="Corrections">
            <h2>"Correct a guess"</h2>
            <Show when=move || { sheets.read().len() > 1 }>
                <OptionField name=OptionName::Sheet found=sheet choices=sheets />
            </Show>
            <ColumnsField option=OptionName::TsId role=Role::Id />
            <Show when=move || runs_down.get()>
                <ColumnsField option=OptionName::TimeId role=Role::Time />
                <ColumnsField option=OptionName::Y role=Role::Value />
                <ColumnsField option=OptionName::Inputs role=Role::Input />
            </Show>
            <OptionField name=OptionName::Interval found=interval />
            <OptionField name=OptionName::Accumulate found=accumulation />
            <OptionField name=OptionName::SetMissing />
            <details>
                <summary>"How the file is written"</summary>
                <OptionField name=OptionName::Layout found=layout />
                <div class="numbers-grid">
                    <OptionField name=OptionName::Header found=header />
                </div>
                <OptionField name=OptionName::Dates found=date_style />
                <OptionField name=OptionName::Decimal found=decimal />
                <OptionField name=OptionName::Totals />
                <OptionField name=OptionName::Partial />
            </details>
        </aside>
    }
}

/// The columns that have a role, as a list to tick. Ticking one takes it from its old role.
#[component]
fn ColumnsField(option: OptionName, role: Role) -> impl IntoView {
    let data = expect_context::<Data>();
    let form = expect_context::<Form>();
    let columns = Memo::new(move |_| {
        data.view.get().map(|view| view.account.columns.clone()).unwrap_or_default()
    });
    let toggle = move |toggled: usize| {
        let columns = columns.get_untracked();
        // Letters name a column whatever its own name holds, commas included.
        let name = |index: usize| {
            if columns[index].name.contains(',') {
                lookback_tables::column_letters(index)
            } else {
                columns[index].name.clone()
            }
        };
        for (other, other_role) in ROLES
            .into_iter()
            .filter(|&(_, other_role)| other_role == role || other_role == columns[toggled].role)
        {
            let has_role = |&index: &usize| {
                if index == toggled {
                    other_role != columns[index].role
                } else {
                    columns[index].role == other_role
                }
            };
            let names: Vec<String> = (0..columns.len()).filter(has_role).map(name).collect();
            let when_empty = if other_role == role && role != Role::Value { "none" } else { "" };
            form.set(other, if names.is_empty() { when_empty.into() } else { names.join(",") });
        }
    };
    let summary = move || {
        let names = list(
            columns.read().iter().filter(|column| column.role == role).map(|column| &column.name),
            2,
        );
        if names.is_empty() { "None".into() } else { names }
    };
    let tick = move |index: usize| {
        let column = move || columns.read().get(index).cloned();
        view! {
            <label class="tick">
                <input
                    type="checkbox"
                    prop:checked=move || column().is_some_and(|column| column.role == role)
                    on:change=move |_| toggle(index)
                />
                {move || column().map(|column| column.name)}
            </label>
        }
    };
    let offered = Memo::new(move |_| columns.read().len().min(MOST_OFFERED));
    view! {
        <TickField name=option summary=Signal::derive(summary)>
            {move || (0..offered.get()).map(tick).collect_view()}
            <button
                class="quiet"
                disabled=move || !form.is_set(option)
                on:click=move |_| form.clear(option)
            >
                "Back to automatic"
            </button>
        </TickField>
    }
}
