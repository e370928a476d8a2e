//! Lengths of time, such as `03:20` and `37:30:00`.

use foldhash::HashSet;

use super::{Kind, number::is_missing};

const NAMES: [&str; 22] = [
    "aht",
    "asa",
    "acw",
    "att",
    "duration",
    "dauer",
    "durée",
    "duración",
    "durata",
    "elapsed",
    "handle",
    "handling",
    "talk",
    "wait",
    "waiting",
    "hold",
    "wrap",
    "worked",
    "spent",
    "overtime",
    "downtime",
    "runtime",
];
const AVERAGES: [&str; 8] = ["aht", "asa", "att", "avg", "average", "mean", "median", "per"];
/// With one of these, "Wait start" is a time of day.
const MOMENTS: [&str; 6] = ["start", "end", "begin", "from", "until", "at"];

#[derive(Clone, Copy, Debug)]
pub(super) struct Duration {
    /// In the unit of its last part: `mm:ss` and `h:mm` look alike.
    pub length: f64,
    pub has_three_parts: bool,
}

impl Duration {
    pub(super) fn parse(cell: &str) -> Option<Self> {
        let unsigned = cell.strip_prefix('-');
        let (first, rest) = unsigned.unwrap_or(cell).split_once(':')?;
        let (rest, fraction) = rest.split_once(['.', ',']).unwrap_or((rest, "0"));
        let mut length = digits(first)?;
        for part in rest.splitn(2, ':') {
            let sixtieths = digits(part).filter(|&value| part.len() == 2 && value < 60.0)?;
            length = 60.0 * length + sixtieths;
        }
        length += digits(fraction)? / 10_u32.pow(fraction.len() as u32) as f64;
        let length = if unsigned.is_some() { -length } else { length };
        Some(Self { length, has_three_parts: rest.contains(':') })
    }
}

fn digits(text: &str) -> Option<f64> {
    let are_digits = text.len() <= 9 && text.bytes().all(|byte| byte.is_ascii_digit());
    text.parse().ok().filter(|_| are_digits)
}

fn has_word(name: &str, words: &[&str]) -> bool {
    name.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&word))
}

pub(super) fn names_average(name: &str) -> bool {
    has_word(name, &AVERAGES)
}

pub(super) fn names_hours(name: &str) -> bool {
    has_word(name, &["h", "hh", "hrs", "hours", "stunden", "heures", "horas"])
}

/// The columns that look like times of day and are lengths of time: their name says so, or the
/// table has no other numbers and needs no clock to tell its rows apart. `columns` has each one's
/// name and kind, and `cells` gives its cells in the same sample of rows.
pub(crate) fn duration_columns<'a, Cells: Iterator<Item = &'a str>>(
    columns: &[(&str, Kind)],
    cells: impl Fn(usize) -> Cells,
) -> Vec<usize> {
    let has_the_form = |&column: &usize| {
        let filled = || cells(column).filter(|cell| !is_missing(cell));
        matches!(columns[column].1, Kind::Time | Kind::Text)
            && filled().filter_map(Duration::parse).count() * 2 > filled().count()
    };
    let mut found: Vec<usize> = (0..columns.len()).filter(has_the_form).collect();
    if found.is_empty() {
        return found;
    }
    let has = |kind| columns.iter().any(|column| column.1 == kind);
    let others = (0..columns.len()).filter(|column| !found.contains(column));
    let keys = others.map(|column| (columns[column].1, cells(column).collect()));
    if has(Kind::Number) || !has(Kind::Date) || !tell_rows_apart(keys) {
        found.retain(|&column| {
            let name = columns[column].0;
            (has_word(name, &NAMES) || names_average(name)) && !has_word(name, &MOMENTS)
        });
    }
    found
}

/// By their dates and by labels that repeat. A ticket's number would tell any rows apart.
fn tell_rows_apart<'a>(columns: impl Iterator<Item = (Kind, Vec<&'a str>)>) -> bool {
    let repeats = |cells: &[&str]| cells.iter().collect::<HashSet<_>>().len() * 2 < cells.len();
    let keys: Vec<Vec<&str>> = columns
        .filter(|(kind, cells)| *kind == Kind::Date || repeats(cells))
        .map(|(_, cells)| cells)
        .collect();
    let rows = keys.first().map_or(0, Vec::len);
    let key = |row: usize| keys.iter().map(|cells| cells[row]).collect::<Vec<_>>();
    (0..rows).map(key).collect::<HashSet<_>>().len() * 20 >= rows * 19
}
