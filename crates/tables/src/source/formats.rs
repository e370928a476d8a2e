//! A workbook's typed cells as text. A number format counts where it changes what the cell means.

use std::borrow::Cow;

use calamine::{Data, ExcelDateTime};
use lookback_series::{DAY, Stamp};

use super::{duration_text, number_text, stamp_text};

/// Day numbers below this lie before March 1900, and are lengths of time.
const FIRST_DATE: f64 = 61.0;
const LAST_DATE: f64 = 3e6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Format {
    #[default]
    Other,
    Percent,
    /// With zeros in front, to so many digits.
    Padded(usize),
    HoursAndMinutes,
    MinutesAndSeconds,
}

impl Format {
    pub(super) fn of(code: &str) -> Self {
        let code = without_literals(code);
        let has = |letter: char| code.contains(letter);
        if has('%') {
            Self::Percent
        } else if code.len() > 1 && code.bytes().all(|byte| byte == b'0') {
            Self::Padded(code.len())
        } else if has('m') && has('h') && !has('s') {
            Self::HoursAndMinutes
        } else if has('m') && has('s') && !has('h') {
            Self::MinutesAndSeconds
        } else {
            Self::Other
        }
    }
}

/// The part of a format for positive numbers, less its quoted text, colours and locales.
fn without_literals(code: &str) -> String {
    let mut kept = String::new();
    let mut letters = code.chars().map(|letter| letter.to_ascii_lowercase());
    while let Some(letter) = letters.next() {
        match letter {
            ';' => break,
            '\\' | '_' | '*' => _ = letters.next(),
            '"' => _ = letters.find(|&letter| letter == '"'),
            '[' => {
                let inside: String = letters.by_ref().take_while(|&letter| letter != ']').collect();
                if inside.chars().all(|letter| "hms".contains(letter)) {
                    kept.push_str(&inside);
                }
            }
            _ => kept.push(letter),
        }
    }
    kept
}

pub(super) fn text(data: &Data, format: Format) -> Cow<'_, str> {
    match data {
        Data::Empty => "".into(),
        Data::String(text) | Data::DateTimeIso(text) => text.into(),
        Data::Float(number) => formatted_number(*number, format).into(),
        Data::Bool(flag) => if *flag { "1" } else { "0" }.into(),
        Data::DateTime(time) => {
            date_text(time).unwrap_or_else(|| formatted_duration(time.as_f64(), format)).into()
        }
        // OpenDocument writes a time of day as PT09H30M00S.
        Data::DurationIso(text) => {
            text.replace("PT", "").trim_end_matches('S').replace(['H', 'M'], ":").into()
        }
        Data::Int(_) | Data::Error(_) => data.to_string().into(),
    }
}

fn formatted_number(number: f64, format: Format) -> String {
    match format {
        // To a spreadsheet's 15 digits, or 0.07 would be 7.000000000000001%.
        Format::Percent => {
            let percent = format!("{:.14e}", 100.0 * number).parse().unwrap_or(f64::NAN);
            number_text(percent) + "%"
        }
        Format::Padded(width) if number >= 0.0 && number.fract() == 0.0 => {
            format!("{number:0width$}")
        }
        _ => number_text(number),
    }
}

fn date_text(time: &ExcelDateTime) -> Option<String> {
    let days = time.as_f64();
    if time.is_duration() || !(FIRST_DATE..LAST_DATE).contains(&days) {
        return None;
    }
    let (year, month, day, hour, ..) = time.to_ymd_hms_milli();
    let date = Stamp::from_date(year.into(), month.into(), day.into())?;
    // The library may have rounded the last moment of a day up to the next.
    let is_rounded_up = hour == 0 && days.fract() > 0.5;
    let midnight = if is_rounded_up { date.0 - DAY } else { date.0 };
    Some(stamp_text(midnight as f64 + days.fract() * DAY as f64))
}

/// With the parts that the sheet shows, so that it reads as the same sheet saved as CSV does.
fn formatted_duration(days: f64, format: Format) -> String {
    let seconds = (days * DAY as f64).round() as i64;
    match format {
        Format::HoursAndMinutes => duration_text(seconds / 60, 2),
        Format::MinutesAndSeconds => duration_text(seconds, 2),
        _ => duration_text(seconds, 3),
    }
}
