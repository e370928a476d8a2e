//! The words that dates are written with.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::date::Grain;

/// English, German, French, Spanish, Italian, Dutch, Portuguese and Nordic names.
const MONTHS: [&str; 12] = [
    "january januar jänner janvier enero gennaio januari janeiro",
    "february februar février fevrier febrero febbraio februari fevereiro",
    "march märz maerz mrz mars marzo maart mrt março marts",
    "april avril abril aprile",
    "may mai mayo maggio mei maio maj",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août aout agosto augustus augusti",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre decembre diciembre dicembre dezembro desember",
];
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday \
    montag dienstag mittwoch donnerstag freitag samstag sonntag";

/// Each name, cut after any letter from its third on. The earlier of two that start alike wins.
static NAMES: LazyLock<HashMap<&str, Word>> = LazyLock::new(|| {
    let months = MONTHS.into_iter().zip((1..).map(Word::Month));
    let mut words = HashMap::default();
    for (names, word) in [(WEEKDAYS, Word::Filler)].into_iter().chain(months) {
        for name in names.split(' ') {
            for (at, letter) in name.char_indices().skip(2) {
                words.entry(&name[..at + letter.len_utf8()]).or_insert(word);
            }
        }
    }
    words
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    /// From 1 for January.
    Month(u32),
    /// Says what the number beside it counts, as the Q of `2021Q3`.
    Counts(Grain),
    Morning,
    Afternoon,
    Utc,
    /// Marks a year, as in `FY24`.
    Fiscal,
    /// Adds nothing, as a weekday's name or the `th` of `4th`.
    Filler,
}

impl Word {
    pub(super) fn parse(word: &str) -> Option<Self> {
        if word == "T" {
            return Some(Self::Filler);
        }
        let word = word.to_lowercase();
        Some(match word.as_str() {
            "q" | "qtr" | "quarter" | "quartal" => Self::Counts(Grain::Quarter),
            "h" | "s" | "hy" => Self::Counts(Grain::Half),
            "m" | "month" => Self::Counts(Grain::Month),
            "w" | "wk" | "week" | "kw" | "cw" => Self::Counts(Grain::Week),
            "fy" | "cy" => Self::Fiscal,
            // Clock times are taken as written.
            "cet" | "cest" | "bst" | "est" | "edt" | "cst" | "cdt" | "mst" | "mdt" | "pst"
            | "pdt" => Self::Filler,
            "am" => Self::Morning,
            "pm" => Self::Afternoon,
            "z" | "utc" | "gmt" => Self::Utc,
            "st" | "nd" | "rd" | "th" | "of" | "de" | "at" | "uhr" | "年" | "月" | "日" => {
                Self::Filler
            }
            name => *NAMES.get(name)?,
        })
    }
}
