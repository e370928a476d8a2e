//! What a column's name suggests about it.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::levels::Levels;
use crate::total_labels::mentions_total;

/// The parts of a date that get columns of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TimePart {
    Year,
    Quarter,
    Month,
    Week,
    Day,
    Hour,
    Whole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    /// A driver of demand, such as price.
    Input,
    /// What is to be forecast. A quantity comes before an amount of money.
    Quantity,
    Amount,
    Time(TimePart),
    /// Names one transaction or its party, which makes no series.
    Record,
    /// What is forecast, then where or by whom.
    Item,
    Group,
}

/// The first line with a word of the name decides: "Sales price" is an input.
const HINTS: [(Hint, &str); 15] = [
    (
        Hint::Input,
        "price preis prix precio prezzo promo promotion discount deal feature holiday temp temperature weather event flag",
    ),
    (
        Hint::Quantity,
        "y qty quantity units demand volume count menge anzahl absatz cantidad quantité quantità quantidade aantal calls actual actuals sold",
    ),
    (
        Hint::Amount,
        "value values wert sales revenue amount total turnover umsatz betrag ventas ventes",
    ),
    (
        Hint::Time(TimePart::Whole),
        "date dates datum fecha datetime timestamp ds monyear yearmonth yearweek",
    ),
    (Hint::Time(TimePart::Hour), "hour hr stunde"),
    (Hint::Time(TimePart::Week), "week wk woche kw semaine semana"),
    (Hint::Time(TimePart::Month), "month mon mnth monat mois mes"),
    (Hint::Time(TimePart::Quarter), "quarter qtr quartal trimestre"),
    (Hint::Time(TimePart::Year), "year yr fy jahr année annee año"),
    (Hint::Time(TimePart::Day), "day tag jour día dia"),
    (Hint::Time(TimePart::Whole), "time period periode période t obs index timeid"),
    (
        Hint::Record,
        "order invoice document transaction receipt ticket line row customer client comment comments note notes weekday dow currency unit status auftrag beleg rechnung kunde commande facture pedido factura cliente",
    ),
    (
        Hint::Item,
        "tsid series sku item product article artikel material part produkt produit producto artículo queue",
    ),
    (Hint::Group, "id key code name store shop region location site branch plant market country"),
    (Hint::Group, "brand category channel department dept filiale account konto org office rep"),
];

/// The line of each word.
static LINES: LazyLock<HashMap<&str, usize>> = LazyLock::new(|| {
    let lines = HINTS.iter().enumerate().rev();
    lines.flat_map(|(line, (_, known))| known.split(' ').map(move |word| (word, line))).collect()
});

/// German joins these to other words, as in "Bestellmenge".
const STEMS: [&str; 12] = [
    "preis", "menge", "absatz", "umsatz", "betrag", "datum", "auftrag", "beleg", "rechnung",
    "kunde", "artikel", "material",
];

impl Hint {
    pub(crate) fn of(name: &str) -> Option<Self> {
        // On its own "value" is whatever is measured, but a "Sales value" is money.
        if ["value", "values", "wert"].iter().any(|word| word.eq_ignore_ascii_case(name)) {
            return Some(Self::Quantity);
        }
        let mut words = words(name);
        let stems = STEMS.into_iter().filter(|stem| words.iter().any(|word| word.contains(stem)));
        words.extend(stems.map(String::from).collect::<Vec<_>>());
        let mut lines: Vec<usize> =
            words.iter().filter_map(|word| LINES.get(word.as_str())).copied().collect();
        lines.sort_unstable();
        let mut hints = lines.into_iter().map(|line| HINTS[line].0);
        match hints.next()? {
            Self::Amount if names_a_thing(name) => {
                hints.find(|hint| !hint.is_value()).or(Some(Self::Record))
            }
            hint => Some(hint),
        }
    }

    pub(crate) fn is_value(self) -> bool {
        matches!(self, Self::Quantity | Self::Amount)
    }

    pub(crate) fn is_id(self) -> bool {
        matches!(self, Self::Item | Self::Group)
    }
}

/// Whether a name's last word makes it a key or a label: a "Sales order" is no amount of sales.
pub(super) fn names_a_thing(name: &str) -> bool {
    const THINGS: &str =
        "id no nr number code key name date order invoice document org office rep region channel";
    let words = words(name);
    let mut words = words.iter().map(String::as_str).filter(|word| !word.is_empty());
    words.next_back().is_some_and(|last| THINGS.split(' ').any(|thing| thing == last))
        && words.all(|word| word != "per" && word != "by")
}

/// Whether a name only starts as an id's does, and goes on to a measure: "Product weight".
pub(crate) fn ends_in_measure(name: &str) -> bool {
    let words = words(name);
    words.len() > 1
        && !names_a_thing(name)
        && words.last().is_some_and(|last| !last.is_empty() && Hint::of(last).is_none())
}

/// Whether a cell under a column's name gives its unit or format.
pub(crate) fn is_unit(cell: &str) -> bool {
    const UNITS: &str = "% $ € £ eur usd gbp chf kg g t l m km pcs pc ea stk stück units kwh mwh mw kw °c yyyy-mm-dd";
    cell.starts_with(['[', '(']) && cell.ends_with([']', ')'])
        || UNITS.split(' ').any(|unit| unit == cell.to_lowercase())
}

/// Whether a name has one of the `known` words, which have spaces between them.
pub(super) fn has_word(name: &str, known: &str) -> bool {
    let is_known = |word: &String| {
        known.contains(word.as_str()) && known.split(' ').any(|known| known == word)
    };
    words(name).iter().filter(|word| !word.is_empty()).any(is_known)
}

/// Whether a series' label has a percent sign of its own: "Growth %" has, and "Milk 2%" has not.
pub(crate) fn labels_rate(label: &str) -> bool {
    let is_its_own =
        |(at, _): (usize, &str)| !label[..at].trim_end().ends_with(|c: char| c.is_ascii_digit());
    label.match_indices('%').any(is_its_own)
}

/// Whether a column's name says that it holds rates or averages.
pub(super) fn names_rate(name: &str) -> bool {
    let words = words(name);
    let mut words = words.iter().map(String::as_str).filter(|word| !word.is_empty());
    labels_rate(name)
        || has_word(name, "percent percentage pct prozent avg average")
        || words.next_back().is_some_and(|last| ["rate", "ratio"].contains(&last))
}

const BUDGET_WORDS: &str = "budget target plan planned forecast fcst goal quota ziel soll prognose objectif presupuesto objetivo";

/// A forecast of the weather is an input, as is a planned price.
pub(crate) fn names_budget(name: &str) -> bool {
    has_word(name, BUDGET_WORDS) && Hint::of(name) != Some(Hint::Input)
}

/// Whether a name says no more than "the budget" of another column. A "Basic Plan" is a product,
/// and "Target" beside "Walmart" a customer.
pub(super) fn names_budget_of(name: &str, other: &str) -> bool {
    let others = words(other);
    let is_plain = |word: &String| {
        word.is_empty() || is_unit(word) || Hint::of(word).is_some_and(Hint::is_value)
    };
    let says_no_more =
        |word: &String| is_plain(word) || has_word(word, BUDGET_WORDS) || others.contains(word);
    names_budget(name)
        && words(name).iter().all(says_no_more)
        && (!has_word(name, "target")
            || words(name).len() > 1 && !name.to_lowercase().starts_with("target")
            || others.iter().all(is_plain))
}

/// Whether a name is that of a state, which has no sum over time, and no zero for "nothing happened".
pub(super) fn names_level(name: &str) -> bool {
    const LEVELS: &str = "stock inventory hand balance backlog headcount staff fte employees subscribers members rating score index level price temperature temp bestand preis";
    const FLOWS: &str =
        "sold sales revenue total new added issued shipped received used change in out";
    has_word(name, LEVELS) && !has_word(name, FLOWS)
}

/// Whether a name has an input's word, but goes on to another: "Holiday Inn".
pub(super) fn only_starts_as_input(name: &str) -> bool {
    Hint::of(name) == Some(Hint::Input)
        && ends_in_measure(name)
        && !name.split_whitespace().any(is_unit)
}

/// Whether the levels of a dimension name different things, as "Units" and "Revenue" do.
pub(crate) fn differ_in_measure<'a>(levels: impl Iterator<Item = &'a str>) -> bool {
    // More levels than this are products or places, whatever they are called.
    const MOST_MEASURES: usize = 12;
    let levels = Levels::new(levels).values;
    let kind = |level: &&str| match Hint::of(level) {
        _ if names_budget(level) => Some("plan"),
        _ if has_word(level, "cost costs profit margin kosten") => Some("result"),
        Some(Hint::Quantity) => Some("quantity"),
        Some(Hint::Amount) if !mentions_total(level) => Some("amount"),
        _ => None,
    };
    levels.len() <= MOST_MEASURES && Levels::new(levels.iter().filter_map(kind)).values.len() > 1
}

/// In lower case, split at punctuation and before the capitals of `orderDate`.
fn words(name: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut after_lower = false;
    for letter in name.chars() {
        if !letter.is_alphabetic() || (after_lower && letter.is_uppercase()) {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| letter.is_alphabetic()) {
            word.extend(letter.to_lowercase());
        }
        after_lower = letter.is_lowercase();
    }
    words
}
