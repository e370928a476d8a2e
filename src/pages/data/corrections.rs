//! Every guess about the file, open to correction.

use leptos::prelude::*;
use lookback_series::words::list;
use lookback_tables::{Accumulate, Layout, Role};

use crate::{
    components::{Choices, FieldProblems, SelectField, TextField, TickField, keyword_choices},
    engine::DataView,
    state::{Data, Form},
};

const INTERVALS: &[(&str, &str)] = &[
    ("YEAR", "Year"),
    ("SEMIYEAR", "Half-year"),
    ("QTR", "Quarter"),
    ("MONTH", "Month"),
    ("WEEK", "Week from Sunday"),
    ("WEEK.2", "Week from Monday"),
    ("WEEK.3", "Week from Tuesday"),
    ("WEEK.4", "Week from Wednesday"),
    ("WEEK.5", "Week from Thursday"),
    ("WEEK.6", "Week from Friday"),
    ("WEEK.7", "Week from Saturday"),
    ("WEEKDAY", "Working day"),
    ("DAY", "Day"),
    ("HOUR", "Hour"),
    ("MINUTE30", "30 minutes"),
    ("MINUTE15", "15 minutes"),
    ("MINUTE10", "10 minutes"),
    ("MINUTE5", "5 minutes"),
];
const FILLS: &[(&str, &str)] = &[
    ("missing", "Leave missing"),
    ("0", "Zero"),
    ("previous", "The value before"),
    ("next", "The value after"),
    ("average", "Average"),
    ("median", "Median"),
    ("minimum", "Minimum"),
    ("maximum", "Maximum"),
    ("first", "First value"),
    ("last", "Last value"),
];
const DATE_STYLES: &[(&str, &str)] = &[
    ("dmy", "Day, month, year"),
    ("mdy", "Month, day, year"),
    ("ymd", "Year, month, day"),
    ("yearweek", "Year and week"),
    ("excel", "Excel day numbers"),
    ("sas", "SAS day numbers"),
    ("numbered", "Period numbers"),
];

/// More columns than this are not offered one by one.
const MOST_OFFERED: usize = 60;

#[component]
pub fn Corrections() -> impl IntoView {
    let data = expect_context::<Data>();
    let form = expect_context::<Form>();
    provide_context(FieldProblems(data.problem));
    // What was found says what "automatic" means, but only while nothing overrules it.
    let found = move |option: &'static str, read: fn(&DataView) -> Option<String>| {
        Signal::derive(move || {
            match data
                .view
                .get()
                .filter(|_| form.get(option).is_empty())
                .and_then(|view| read(&view))
            {
                Some(found) => format!("Automatic: {found}"),
                None => "Automatic".into(),
            }
        })
    };
    let sheets = Memo::new(move |_| {
        let names =
            data.view.get().and_then(|view| view.account.sheets.clone()).map(|sheets| sheets.names);
        names.into_iter().flatten().map(|name| (name.clone(), name)).collect::<Choices>()
    });
    let runs_down =
        Memo::new(move |_| data.view.get().is_some_and(|view| view.account.layout == Layout::Down));
    let accumulations: Choices =
        Accumulate::KEYWORDS.iter().map(|&word| (word.into(), word.to_uppercase())).collect();
    view! {
        <aside class="card settings" aria-label="Corrections">
            <h2>"Correct a guess"</h2>
            <Show when=move || { sheets.read().len() > 1 }>
                <SelectField
                    option="sheet"
                    default=found("sheet", |view| Some(view.account.sheets.clone()?.read))
                    choices=sheets
                />
            </Show>
            <ColumnsField option="tsid" role=Role::Id />
            <Show when=move || runs_down.get()>
                <ColumnsField option="timeid" role=Role::Time />
                <ColumnsField option="y" role=Role::Value />
                <ColumnsField option="inputs" role=Role::Input />
            </Show>
            <SelectField
                option="interval"
                default=found("interval", |view| Some(view.report.interval.clone()))
                choices=keyword_choices(INTERVALS)
            />
            <SelectField
                option="accumulate"
                default=found(
                    "accumulate",
                    |view| Some(view.account.accumulate.keyword().to_uppercase()),
                )
                choices=accumulations
            />
            <SelectField option="setmissing" default="Automatic" choices=keyword_choices(FILLS) />
            <details>
                <summary>"How the file is written"</summary>
                <SelectField
                    option="layout"
                    default=found("layout", |view| Some(view.account.layout.to_string()))
                    choices=keyword_choices(
                        &[("down", "Down the rows"), ("across", "Across the columns")],
                    )
                />
                <TextField
                    option="header"
                    default=found(
                        "header",
                        |view| Some(
                            view.account.header.map_or("none".into(), |row| (row + 1).to_string()),
                        ),
                    )
                />
                <SelectField
                    option="dates"
                    default=found("dates", |view| Some(view.account.dates?.to_string()))
                    choices=keyword_choices(DATE_STYLES)
                />
                <SelectField
                    option="decimal"
                    default=found("decimal", |view| Some(view.account.decimal?.to_string()))
                    choices=keyword_choices(
                        &[("point", "Point: 1,234.5"), ("comma", "Comma: 1.234,5")],
                    )
                />
                <SelectField
                    option="totals"
                    default="Leave them out"
                    choices=keyword_choices(&[("keep", "Keep them")])
                />
                <SelectField
                    option="partial"
                    default="Leave it out"
                    choices=keyword_choices(&[("keep", "Keep it")])
                />
            </details>
        </aside>
    }
}

/// The columns that have a role, as a list to tick. Ticking one takes it from its old role.
#[component]
fn ColumnsField(option: &'static str, role: Role) -> impl IntoView {
    const ROLES: [(&str, Role); 4] =
        [("tsid", Role::Id), ("timeid", Role::Time), ("y", Role::Value), ("inputs", Role::Input)];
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
        <TickField option summary=Signal::derive(summary)>
            {move || (0..offered.get()).map(tick).collect_view()}
            <button
                class="quiet"
                disabled=move || form.get(option).is_empty()
                on:click=move |_| form.set(option, String::new())
            >
                "Back to automatic"
            </button>
        </TickField>
    }
}
