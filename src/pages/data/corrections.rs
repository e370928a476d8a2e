//! Every guess about the file, open to correction.

use leptos::prelude::*;
use lookback_series::{OptionName, Problem};
use lookback_tables::Layout;

use super::columns_field::{ColumnsField, Ticks};
use crate::{
    components::{Choices, FieldProblems, OptionField, value_label},
    engine::DataView,
    state::Data,
};

#[component]
pub fn Corrections() -> impl IntoView {
    let data = expect_context::<Data>();
    let ticks = Ticks::new();
    // A refusal that names no option stands at the list that was ticked.
    let problem = Signal::derive(move || {
        let problem = data.problem.get()?;
        Some(Problem { option: problem.option.or(ticks.last_option()), ..problem })
    });
    provide_context(FieldProblems(problem));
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
            <ColumnsField option=OptionName::TsId ticks />
            <ColumnsField option=OptionName::Groups ticks />
            <Show when=move || runs_down.get()>
                <ColumnsField option=OptionName::TimeId ticks />
                <ColumnsField option=OptionName::Y ticks />
                <ColumnsField option=OptionName::Inputs ticks />
            </Show>
            <OptionField name=OptionName::Interval found=interval />
            <OptionField name=OptionName::Accumulate found=accumulation />
            <details>
                <summary>"Gaps, and where the data ends"</summary>
                <GuessField name=OptionName::Absent />
                <OptionField name=OptionName::SetMissing />
                <OptionField name=OptionName::Partial />
                <GuessField name=OptionName::Zeros />
                <GuessField name=OptionName::Strays />
                <GuessField name=OptionName::Ended />
            </details>
            <details>
                <summary>"Names and totals"</summary>
                <OptionField name=OptionName::Totals />
                <GuessField name=OptionName::Spellings />
                <GuessField name=OptionName::Blanks />
            </details>
            <details>
                <summary>"Weeks and fiscal years"</summary>
                <GuessField name=OptionName::Weeks />
                <GuessField name=OptionName::Fiscal />
                <GuessField name=OptionName::YearNames />
            </details>
            <details>
                <summary>"How the file is written"</summary>
                <OptionField name=OptionName::Layout found=layout />
                <div class="numbers-grid">
                    <OptionField name=OptionName::Header found=header />
                </div>
                <OptionField name=OptionName::Dates found=date_style />
                <OptionField name=OptionName::Decimal found=decimal />
            </details>
        </aside>
    }
}

/// The field of an option whose automatic value only a decision tells.
#[component]
fn GuessField(name: OptionName) -> impl IntoView {
    let data = expect_context::<Data>();
    let found = Signal::derive(move || {
        let view = data.view.get()?;
        let decided = view.report.decisions.iter().find(|decided| decided.option == name)?;
        Some(value_label(name, &decided.value).to_lowercase())
    });
    view! { <OptionField name found /> }
}
