//! One number, before its column has settled which mark is the decimal one.

use lookback_series::LARGEST_VALUE;

use super::{flags::unflagged, narrowed};
use crate::Decimal;

const MISSING_MARKERS: [&str; 20] = [
    "", ".", "..", "...", "…", ":", "-", "--", "–", "—", "?", "na", "n/a", "n.a.", "n/d", "k.a.",
    "nan", "null", "none", "missing",
];
/// The names of #N/A that have neither a slash nor a closing mark.
const BARE_ERRORS: [&str; 6] = ["NV", "YOK", "BRAK", "HIÁNYZIK", "NEDOSTUPNÝ", "NENÍ_K_DISPOZICI"];
const CURRENCY_SIGNS: &str = "$€£¥₹₩₽₺₪฿₫₱₦¢";
const CURRENCY_WORDS: [&str; 29] = [
    "usd", "eur", "gbp", "chf", "jpy", "cny", "cad", "aud", "nzd", "sek", "nok", "dkk", "pln",
    "czk", "huf", "inr", "brl", "mxn", "zar", "sgd", "hkd", "kr", "kr.", "zł", "kč", "fr.", "rs",
    "rs.", "ft",
];
/// Marks that only ever stand between thousands.
const GROUP_MARKS: [char; 7] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’', '_'];

#[inline]
pub(crate) fn is_missing(cell: &str) -> bool {
    !cell.as_bytes().first().is_some_and(u8::is_ascii_digit) && is_marker(cell)
}

fn is_marker(cell: &str) -> bool {
    let is_listed = |text| MISSING_MARKERS.iter().any(|marker| marker.eq_ignore_ascii_case(text));
    // Words are left alone: "NA b" could be a region.
    let is_sign = |text| is_listed(text) && !text.contains(char::is_alphabetic);
    is_listed(cell) || is_error(cell) || unflagged(cell).is_some_and(is_sign)
}

/// A spreadsheet's error in any language: #N/A, #WERT!, #¡DIV/0!, #Н/Д. Not an id such as #A12.
fn is_error(cell: &str) -> bool {
    let Some(name) = cell.strip_prefix('#') else {
        return cell.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok());
    };
    let is_initials = || {
        let mut letters = name.chars();
        letters.next().is_some_and(char::is_alphabetic)
            && letters.next() == Some('/')
            && letters.next().is_some_and(char::is_alphabetic)
    };
    name.ends_with(['!', '?']) || BARE_ERRORS.contains(&name) || is_initials()
}

/// "Yes" and "no" as 1 and 0, for an input. Any other cell stays as it is.
pub(crate) fn flag_as_digit(cell: &str) -> &str {
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
    if is_among(&["yes", "y", "true", "x", "ja", "wahr", "oui"]) {
        "1"
    } else if is_among(&["no", "n", "false", "nein", "falsch", "non"]) {
        "0"
    } else {
        cell
    }
}

/// What a cell says beside its number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Remark {
    /// As `112.4 p`.
    Flag,
    /// As `<1`, which is read as half its bound.
    Below,
}

/// A cell's value under each decimal mark. At least one is there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Written {
    pub point: Option<f64>,
    pub comma: Option<f64>,
    pub is_percent: bool,
    pub remark: Option<Remark>,
}

impl Written {
    pub(crate) fn read(self, decimal: Decimal) -> Option<f64> {
        match decimal {
            Decimal::Point => self.point,
            Decimal::Comma => self.comma,
        }
    }

    pub(crate) fn parse(cell: &str) -> Option<Self> {
        Self::plain(cell.as_bytes()).or_else(|| Self::unusual(cell))
    }

    fn unusual(cell: &str) -> Option<Self> {
        let narrow = narrowed(cell);
        let cell = narrow.as_deref().unwrap_or(cell);
        if let Some(bound) = cell.strip_prefix('<') {
            let bound = Self::dressed(bound.trim_start())?;
            let half = |value: Option<f64>| Some(value.filter(|&value| value > 0.0)? / 2.0);
            let (point, comma) = (half(bound.point), half(bound.comma));
            return point.or(comma).map(|_| Self {
                point,
                comma,
                remark: Some(Remark::Below),
                ..bound
            });
        }
        let flagged =
            || Some(Self { remark: Some(Remark::Flag), ..Self::dressed(unflagged(cell)?)? });
        Self::dressed(cell).or_else(flagged)
    }

    /// Nearly all cells are a few digits and at most one mark, which one pass can read.
    fn plain(cell: &[u8]) -> Option<Self> {
        // Up to 15 digits and a power of ten are both exact, so their quotient is rounded right.
        const POWERS: [f64; 15] =
            [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14];
        if !(1..=POWERS.len()).contains(&cell.len()) {
            return None;
        }
        let (mut digits, mut mark) = (0_i64, 0);
        for (at, &byte) in cell.iter().enumerate() {
            match byte {
                b'0'..=b'9' => digits = digits * 10 + i64::from(byte - b'0'),
                b'.' | b',' if mark == 0 && at > 0 => mark = at,
                _ => return None,
            }
        }
        let (whole, places) = (digits as f64, cell.len() - 1 - mark);
        let as_decimal = Some(whole / POWERS[places]);
        let as_group = (places == 3 && mark <= 3 && cell[0] != b'0').then_some(whole);
        let (point, comma) = match cell[mark] {
            _ if mark == 0 => (Some(whole), Some(whole)),
            _ if places == 0 => return None,
            b'.' => (as_decimal, as_group),
            _ => (as_group, as_decimal),
        };
        Some(Self { point, comma, is_percent: false, remark: None })
    }

    fn dressed(cell: &str) -> Option<Self> {
        let (digits, sign, is_percent) = match cell.as_bytes() {
            [b'0'..=b'9', .., b'0'..=b'9'] | [b'0'..=b'9'] => (cell, 1.0, false),
            _ => undress(cell)?,
        };
        let read =
            |decimal, group| magnitude(digits, decimal, group).map(|value| sign * value + 0.0);
        let (point, comma) = match digits.bytes().find(|byte| !byte.is_ascii_digit()) {
            None => {
                let whole = read(b'.', ',');
                (whole, whole)
            }
            Some(_) => (read(b'.', ','), read(b',', '.')),
        };
        point.or(comma).map(|_| Self { point, comma, is_percent, remark: None })
    }
}

/// Takes off signs, brackets, currency and percent. Returns what is left, its sign, and whether
/// it was a percentage.
fn undress(cell: &str) -> Option<(&str, f64, bool)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let Some(mut start) = cell.find(is_digit) else {
        // An accounting format shows zero as a currency sign and a dash.
        let rest = cell.replacen('-', "", 1);
        return (rest.len() < cell.len() && is_currency(rest.trim())).then_some(("0", 1.0, false));
    };
    let end = cell.rfind(is_digit)? + 1;
    if cell[..start].ends_with(['.', ',']) && !cell[..start - 1].ends_with(char::is_alphabetic) {
        start -= 1;
    }
    let is_minus = |c: char| matches!(c, '-' | '−' | '–');
    let is_mark =
        |c: char| is_minus(c) || c.is_whitespace() || matches!(c, '+' | '(' | ')' | '%' | '\'');
    let (before, after) = (&cell[..start], &cell[end..]);
    let after = after.strip_suffix('.').filter(|rest| rest.is_empty()).unwrap_or(after);
    let bracketed = before.contains('(');
    let minuses =
        before.matches(is_minus).count() + after.matches(is_minus).count() + usize::from(bracketed);
    let is_dress =
        |side: &str| side.split(is_mark).all(|word| word.is_empty() || is_currency(word));
    let well_formed =
        is_dress(before) && is_dress(after) && bracketed == after.contains(')') && minuses <= 1;
    let sign = if minuses == 1 { -1.0 } else { 1.0 };
    well_formed.then(|| (&cell[start..end], sign, before.contains('%') || after.contains('%')))
}

/// A sign, a sign after a country's letters (`US$`, `R$`), or a currency's word.
fn is_currency(word: &str) -> bool {
    let letters = word.strip_suffix(|c| CURRENCY_SIGNS.contains(c));
    letters.is_some_and(|letters| {
        letters.len() <= 2 && letters.bytes().all(|byte| byte.is_ascii_uppercase())
    }) || CURRENCY_WORDS.contains(&word.to_lowercase().as_str())
}

/// Reads digits with this decimal mark. Any marks between thousands must stand where they belong.
#[inline]
fn magnitude(digits: &str, decimal: u8, group: char) -> Option<f64> {
    let whole_end = digits
        .bytes()
        .position(|byte| byte == decimal || byte | 0x20 == b'e')
        .unwrap_or(digits.len());
    let (whole, rest) = digits.split_at(whole_end);
    let is_plain = whole.bytes().all(|byte| byte.is_ascii_digit());
    let value: f64 = if is_plain && (decimal == b'.' || rest.is_empty()) {
        digits.parse().ok()?
    } else if (is_plain || is_grouped(whole, group)) && !rest.contains(group) {
        let mut plain: String = whole.chars().filter(char::is_ascii_digit).collect();
        plain.extend(rest.chars().map(|c| if c == ',' { '.' } else { c }));
        plain.parse().ok()?
    } else {
        return None;
    };
    (value < LARGEST_VALUE).then_some(value)
}

/// As `1,234,567`, or the Indian `12,34,567`.
fn is_grouped(whole: &str, group: char) -> bool {
    let mut groups = whole.split(|c| c == group || GROUP_MARKS.contains(&c));
    let has_digits = |part: &str, least: usize| {
        (least..=3).contains(&part.len()) && part.bytes().all(|b| b.is_ascii_digit())
    };
    let least_inside = if group == ',' { 2 } else { 3 };
    groups.next_back().is_some_and(|last| has_digits(last, 3))
        && groups.next().is_some_and(|first| has_digits(first, 1) && !first.starts_with('0'))
        && groups.all(|inside| has_digits(inside, least_inside))
}
