//! Labels that speak of a total or an average.

const TOTAL_WORDS: [&str; 10] = [
    "total",
    "totals",
    "subtotal",
    "sum",
    "summe",
    "gesamt",
    "gesamtergebnis",
    "zwischensumme",
    "totale",
    "totaal",
];

/// Words that only go with a total's.
const TOTAL_QUALIFIERS: [&str; 4] = ["grand", "sub", "général", "general"];

fn plain(word: &str) -> String {
    word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase()
}

/// What a label says besides "total", if it says that: "North" of "North Total".
pub(crate) fn without_total(label: &str) -> Option<String> {
    let is_total = |word: &str| TOTAL_WORDS.contains(&plain(word).trim_start_matches("sub-"));
    let rest = || {
        label.split_whitespace().filter(|word| {
            !is_total(word)
                && !plain(word).is_empty()
                && !TOTAL_QUALIFIERS.contains(&plain(word).as_str())
        })
    };
    label.split_whitespace().any(is_total).then(|| rest().collect::<Vec<_>>().join(" "))
}

/// Whether a label speaks of a total, as "Grand Total" and also "Total Care Kit" do.
pub(crate) fn mentions_total(label: &str) -> bool {
    without_total(label).is_some()
}

/// As [`mentions_total`], or blank, or like "All products".
pub(crate) fn may_name_total(label: &str) -> bool {
    mentions_total(label)
        || names_average(label)
        || label
            .split_whitespace()
            .next()
            .is_none_or(|first| ["all", "alle", "overall"].contains(&plain(first).as_str()))
}

pub(crate) fn names_average(label: &str) -> bool {
    ["average", "avg", "mean", "durchschnitt", "mittelwert", "moyenne"]
        .contains(&plain(label).as_str())
}
