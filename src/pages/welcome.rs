//! What shows before there is any data.

use leptos::prelude::*;

use super::{opener::Opener, pasted_call::PastedCall};

#[component]
pub fn Welcome() -> impl IntoView {
    view! {
        <div class="welcome">
            <h1>"How much history gives the best forecast?"</h1>
            <p class="lead">
                "Old data can help a forecast or mislead it. Lookback tries every length of history on your own series, shows which works, and gives you that forecast."
            </p>
            <PastedCall />
            <Opener />
            <p class="caption">
                "Everything is worked out in this browser. Your data is not sent anywhere."
            </p>
        </div>
    }
}
