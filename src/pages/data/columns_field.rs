//! The columns of each role, as lists to tick.

use std::collections::BTreeSet;

use leptos::prelude::*;
use lookback_series::{
    OptionName,
    words::{count, list},
};
use lookback_tables::{Layout, Role};

use crate::{
    components::TickField,
    state::{ColumnNames, Data, Form, NO_COLUMNS},
};

/// The option that gives columns each role.
const ROLES: [(OptionName, Role); 5] = [
    (OptionName::TsId, Role::Id),
    (OptionName::Groups, Role::Label),
    (OptionName::TimeId, Role::Time),
    (OptionName::Y, Role::Value),
    (OptionName::Inputs, Role::Input),
];

/// A longer list gets a search box.
const MOST_WITHOUT_SEARCH: usize = 12;
/// A list draws this many columns until the user asks for all.
const MOST_AT_FIRST: usize = 200;

/// The options of [`ROLES`], as typed.
type Typed = [String; ROLES.len()];

#[derive(Clone)]
struct Toggle {
    option: OptionName,
    column: usize,
    before: Typed,
    after: Typed,
}

/// What all the lists share.
#[derive(Clone, Copy)]
pub struct Ticks {
    data: Data,
    form: Form,
    names: Memo<ColumnNames>,
    last: RwSignal<Option<Toggle>>,
}

impl Ticks {
    pub fn new() -> Self {
        let data = expect_context::<Data>();
        let names = Memo::new(move |_| {
            ColumnNames::new(data.view.read().as_ref().map_or(&[], |view| &view.account.columns))
        });
        Self { data, form: expect_context(), names, last: RwSignal::new(None) }
    }

    pub fn last_option(self) -> Option<OptionName> {
        self.last_toggle().map(|toggle| toggle.option)
    }

    /// Unless the roles have been changed in another way since.
    fn last_toggle(self) -> Option<Toggle> {
        self.last.get().filter(|toggle| toggle.after == self.typed())
    }

    fn typed(self) -> Typed {
        ROLES.map(|(option, _)| self.form.get(option))
    }

    /// By the option if it is set, so that a tick which the reader refuses shows, and can be undone.
    fn ticked(self, option: OptionName) -> BTreeSet<usize> {
        if self.form.is_set(option) {
            return self.names.read().parse(&self.form.get(option)).into_iter().collect();
        }
        let Some(view) = self.data.view.get() else { return BTreeSet::new() };
        let columns = &view.account.columns;
        (0..columns.len()).filter(|&index| ROLES.contains(&(option, columns[index].role))).collect()
    }

    fn toggle(self, option: OptionName, column: usize) {
        let is_same = |last: &Toggle| last.option == option && last.column == column;
        // A second click also gives back the role that the first took, and what was automatic.
        if let Some(last) = self.last_toggle().filter(is_same) {
            for ((option, _), text) in ROLES.into_iter().zip(last.before) {
                self.form.set(option, text);
            }
            return self.last.set(None);
        }
        let before = self.typed();
        let mut ticked = self.ticked(option);
        if !ticked.remove(&column) {
            self.release(column);
            ticked.insert(column);
        }
        let names = self.names.read().write(ticked);
        self.form.set(option, if names.is_empty() { NO_COLUMNS.into() } else { names });
        self.last.set(Some(Toggle { option, column, before, after: self.typed() }));
    }

    /// Takes a column from the role that it has. A role left with no column is guessed anew.
    fn release(self, column: usize) {
        let is_wide = self.data.view.get().is_some_and(|view| view.account.layout != Layout::Down);
        for (option, role) in ROLES {
            // Automatic labels, and a wide table's periods, are whatever has no other role.
            let is_the_rest = role == Role::Label || (is_wide && role != Role::Id);
            let gives_way = is_the_rest && !self.form.is_set(option);
            let mut ticked = self.ticked(option);
            if !gives_way && ticked.remove(&column) {
                self.form.set(option, self.names.read().write(ticked));
            }
        }
    }
}

#[component]
pub fn ColumnsField(option: OptionName, ticks: Ticks) -> impl IntoView {
    let Ticks { form, names, .. } = ticks;
    let ticked = Memo::new(move |_| ticks.ticked(option));
    let summary = Signal::derive(move || {
        let names = names.read();
        let listed = list(ticked.read().iter().filter_map(|&index| names.all().get(index)), 2);
        match option {
            _ if !listed.is_empty() => listed,
            OptionName::Y => "None: the rows are counted".into(),
            _ => "None".into(),
        }
    });
    let search = RwSignal::new(String::new());
    let matching = Memo::new(move |_| {
        let search = search.read().trim().to_lowercase();
        let names = names.read();
        let all = names.all().iter().cloned().enumerate();
        all.filter(|(_, name)| name.to_lowercase().contains(&search)).collect::<Vec<_>>()
    });
    let limit = RwSignal::new(MOST_AT_FIRST);
    let tick = move |(index, name): (usize, String)| {
        view! {
            <label class="tick">
                <input
                    type="checkbox"
                    prop:checked=move || ticked.read().contains(&index)
                    on:change=move |_| ticks.toggle(option, index)
                />
                {name}
            </label>
        }
    };
    let is_long = Memo::new(move |_| names.read().all().len() > MOST_WITHOUT_SEARCH);
    view! {
        <TickField name=option summary>
            <Show when=move || is_long.get()>
                <input
                    type="search"
                    aria-label="Search the columns"
                    placeholder="Search"
                    bind:value=search
                />
            </Show>
            <div class="tick-list">
                {move || matching.get().into_iter().take(limit.get()).map(tick).collect_view()}
                <Show when=move || { matching.read().len() > limit.get() }>
                    <button class="quiet" on:click=move |_| limit.set(usize::MAX)>
                        {move || format!("Show all {}", count(matching.read().len(), "column"))}
                    </button>
                </Show>
            </div>
            <div class="actions">
                <button
                    class="quiet"
                    disabled=move || !form.is_set(option)
                    on:click=move |_| form.clear(option)
                >
                    "Back to automatic"
                </button>
                <button
                    class="quiet"
                    hidden=move || !is_long.get()
                    on:click=move |_| form.set(option, NO_COLUMNS.into())
                >
                    "Untick all"
                </button>
            </div>
        </TickField>
    }
}
