//! Labels that speak of a total, an average or a comparison. None decides anything on its own.

const TOTAL_WORDS: [&str; 28] = [
    "total",
    "totals",
    "subtotal",
    "sum",
    "summe",
    "gesamt",
    "gesamtergebnis",
    "gesamtsumme",
    "insgesamt",
    "zwischensumme",
    "totale",
    "totales",
    "totaal",
    "eindtotaal",
    "totalt",
    "summa",
    "suma",
    "razem",
    "celkem",
    "yhteensä",
    "összesen",
    "toplam",
    "итого",
    "всего",
    "合計",
    "総計",
    "合计",
    "总计",
];

/// Words that only go with a total's.
const TOTAL_QUALIFIERS: [&str; 6] = ["grand", "sub", "général", "general", "geral", "complessivo"];

const ALL_WORDS: [&str; 3] = ["all", "alle", "overall"];

const AVERAGE_WORDS: [&str; 6] =
    ["average", "avg", "mean", "durchschnitt", "mittelwert", "moyenne"];

const COMPARISON_WORDS: [&str; 11] = [
    "growth",
    "change",
    "variance",
    "difference",
    "yoy",
    "mom",
    "vs",
    "cumulative",
    "ytd",
    "veränderung",
    "abweichung",
];

fn is_among(word: &str, known: &[&str]) -> bool {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric());
    if word.is_ascii() {
        let word = word
            .split_at_checked(4)
            .filter(|(start, _)| start.eq_ignore_ascii_case("sub-"))
            .map_or(word, |(_, rest)| rest);
        known.iter().any(|known| known.eq_ignore_ascii_case(word))
    } else {
        known.contains(&word.to_lowercase().as_str())
    }
}

/// Whether a label speaks of a total, as "Grand Total" and also "Total Care Kit" do.
pub(crate) fn mentions_total(label: &str) -> bool {
    label.split_whitespace().any(|word| is_among(word, &TOTAL_WORDS))
}

/// What a label says besides "total", if it says that: "North" of "North Total".
pub(crate) fn without_total(label: &str) -> Option<String> {
    let says_more = |word: &&str| {
        word.contains(char::is_alphanumeric)
            && !is_among(word, &TOTAL_WORDS)
            && !is_among(word, &TOTAL_QUALIFIERS)
    };
    let rest = label.split_whitespace().filter(says_more);
    mentions_total(label).then(|| rest.collect::<Vec<_>>().join(" "))
}

/// As [`mentions_total`], or blank, or like "All products".
pub(crate) fn may_name_total(label: &str) -> bool {
    mentions_total(label)
        || names_average(label)
        || label.split_whitespace().next().is_none_or(names_all)
}

pub(crate) fn names_all(label: &str) -> bool {
    is_among(label, &ALL_WORDS)
}

pub(crate) fn names_average(label: &str) -> bool {
    is_among(label, &AVERAGE_WORDS)
}

pub(crate) fn names_comparison(label: &str) -> bool {
    label.split_whitespace().any(|word| is_among(word, &COMPARISON_WORDS))
}
