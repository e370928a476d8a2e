//! The guesses made in reading the file, and the user's answers to them, a line each.

use leptos::{html, prelude::*};
use lookback_series::OptionName;
use lookback_studies::present::Decided;

use super::answer_in_words;
use crate::state::{Answer, Data, corrections};

/// The style sheet folds away the lines after so many.
const MOST_ON_WIDE: usize = 4;
const MOST_ON_NARROW: usize = 2;

/// A forecast starts at the file's end, so the guesses that move it come first.
const MOVE_THE_END: [OptionName; 3] = [OptionName::Zeros, OptionName::Partial, OptionName::Strays];

/// Those that matter, to stand above an answer.
#[component]
pub fn MainDecisions() -> impl IntoView {
    let options = listed_options(matters);
    let is_unfolded = RwSignal::new(false);
    let count = move || options.read().len();
    let fold = move || {
        if is_unfolded.get() { "Show fewer".into() } else { format!("Show all {}", count()) }
    };
    view! {
        <Show when=move || { count() > 0 }>
            <section
                class="decisions above"
                class:folded=move || !is_unfolded.get()
                id="decisions"
                aria-label="How the file was read"
            >
                <Lines options is_shown=matters />
                <button
                    class="quiet fold"
                    class:narrow-only=move || { count() <= MOST_ON_WIDE }
                    hidden=move || { count() <= MOST_ON_NARROW }
                    aria-expanded=move || is_unfolded.get().to_string()
                    on:click=move |_| is_unfolded.set(!is_unfolded.get())
                >
                    {fold}
                </button>
            </section>
        </Show>
    }
}

/// It does not fade with a stale reading, since it holds the way back from a refused answer.
#[component]
pub fn AllDecisions() -> impl IntoView {
    let options = listed_options(|_| true);
    view! {
        <Show when=move || !options.read().is_empty()>
            <section class="card decisions provisional" id="decisions">
                <h2>"How the file was read"</h2>
                <Lines options is_shown=|_| true />
            </section>
        </Show>
    }
}

fn matters(decided: &Decided) -> bool {
    decided.matters
}

fn decisions(data: Data, option: OptionName, is_shown: fn(&Decided) -> bool) -> Vec<Decided> {
    let Some(view) = data.view.get() else { return Vec::new() };
    let is_wanted = |decided: &&Decided| decided.option == option && is_shown(decided);
    view.report.decisions.iter().filter(is_wanted).cloned().collect()
}

/// The options with a guess or an answer. Guesses come first, but while the file stays open a line
/// keeps its place, so that none moves from under the pointer or loses the focus.
fn listed_options(is_shown: fn(&Decided) -> bool) -> Memo<Vec<OptionName>> {
    let data = expect_context::<Data>();
    let order = Memo::new(move |_| {
        data.file.track();
        let mut options: Vec<OptionName> = corrections().collect();
        options.sort_by_key(|option| !MOVE_THE_END.contains(option));
        untrack(|| options.sort_by_key(|&option| decisions(data, option, is_shown).is_empty()));
        options
    });
    Memo::new(move |earlier: Option<&Vec<OptionName>>| {
        let awaited = earlier.filter(|_| is_rereading(data));
        let is_listed = |&option: &OptionName| {
            data.answer_to(option).is_some()
                || !decisions(data, option, is_shown).is_empty()
                || awaited.is_some_and(|awaited| awaited.contains(&option))
        };
        order.get().into_iter().filter(is_listed).collect()
    })
}

fn is_rereading(data: Data) -> bool {
    data.is_stale() && data.problem.read().is_none()
}

#[component]
fn Lines(options: Memo<Vec<OptionName>>, is_shown: fn(&Decided) -> bool) -> impl IntoView {
    view! {
        <ul>
            <For each=move || options.get() key=|option| option.keyword() let:option>
                <OptionLines option is_shown />
            </For>
        </ul>
    }
}

/// An option can have several guesses, such as one for each end of the file.
#[component]
fn OptionLines(option: OptionName, is_shown: fn(&Decided) -> bool) -> impl IntoView {
    let data = expect_context::<Data>();
    let item = NodeRef::<html::Li>::new();
    let settle = move |value: String| {
        // The button goes with its line, and would take the focus with it.
        if let Some(item) = item.get_untracked() {
            _ = item.focus();
        }
        data.settle(option, value);
    };
    let answer = Memo::new(move |_| data.answer_to(option));
    let guesses = Memo::new(move |_| {
        let is_overruled = answer.read().is_some() && data.is_stale();
        if is_overruled { Vec::new() } else { decisions(data, option, is_shown) }
    });
    let guess_lines = move || {
        let lines = guesses.get().into_iter().enumerate();
        lines.map(|(index, decided)| guess_line(index, decided, settle)).collect_view()
    };
    view! {
        <li tabindex="-1" aria-live="polite" data-option=option.keyword() node_ref=item>
            {move || answer.get().map(|answer| answer_line(option, answer, settle))}
            {guess_lines}
        </li>
    }
}

fn guess_line(index: usize, decided: Decided, settle: impl Fn(String) + Copy + 'static) -> AnyView {
    let id = format!("{}-guess-{index}", decided.option);
    let button = |(value, meaning): (String, String)| {
        view! {
            <button aria-describedby=id.clone() on:click=move |_| settle(value.clone())>
                {meaning}
            </button>
        }
    };
    let buttons = decided.alternatives.into_iter().zip(decided.meanings).map(button).collect_view();
    view! {
        <div class="decision">
            <p id=id>{decided.text}</p>
            <div class="actions">{buttons}</div>
        </div>
    }
    .into_any()
}

fn answer_line(option: OptionName, answer: Answer, settle: impl Fn(String) + 'static) -> AnyView {
    let id = format!("{option}-answer");
    let origin = match answer.carried_from {
        Some(file) => format!("As you chose for {file}: "),
        None => "You chose: ".into(),
    };
    let described = id.clone();
    view! {
        <div class="decision answered">
            <p id=id>
                <strong>{origin}</strong>
                {answer_in_words(option, &answer.value)}
                "."
            </p>
            <div class="actions">
                <button aria-describedby=described on:click=move |_| settle(String::new())>
                    "Back to automatic"
                </button>
            </div>
        </div>
    }
    .into_any()
}
