//! The four diagnostic plots, of a series or of a model's residuals.

use leptos::prelude::*;
use lookback_models::numeric::correlation::Correlations;
use lookback_studies::present::CorrelationWords;

use crate::{
    charts::correlations::{self as charts, Kind},
    components::ChartCard,
};

#[component]
pub fn CorrelationCards(
    found: Memo<(Correlations, CorrelationWords)>,
    /// Follows each title.
    subject: &'static str,
) -> impl IntoView {
    let words = move |pick: fn(&CorrelationWords) -> &String| {
        Signal::derive(move || pick(&found.read().1).clone())
    };
    let is_empty = Signal::derive(move || found.read().0.acf.is_empty());
    let card = move |name, title: &'static str, kind, caption: Signal<String>| {
        view! {
            <ChartCard
                name
                title=format!("{title}{subject}")
                caption
                is_empty
                size="low"
                figure=move |palette| Some(charts::by_lag(&found.read().0, kind, palette))
                numbers=move || Some(charts::by_lag_numbers(&found.read().0, kind))
            />
        }
    };
    view! {
        <div class="pair">
            {card("acf", "Autocorrelations (ACF)", Kind::Acf, words(|words| &words.acf))}
            {card(
                "pacf",
                "Partial autocorrelations (PACF)",
                Kind::Pacf,
                words(|words| &words.pacf),
            )}
        </div>
        <div class="pair">
            {card(
                "iacf",
                "Inverse autocorrelations (IACF)",
                Kind::Iacf,
                words(|words| &words.iacf),
            )}
            <ChartCard
                name="white-noise"
                title=format!("White-noise test (Ljung-Box){subject}")
                caption=words(|words| &words.white_noise)
                is_empty
                size="low"
                figure=move |palette| Some(charts::white_noise(&found.read().0, palette))
                numbers=move || Some(charts::white_noise_numbers(&found.read().0))
            />
        </div>
    }
}
