//! Delimited text: CSV, TSV, or a range pasted from a spreadsheet.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use foldhash::{HashMap, HashMapExt};

use lookback_series::{Problem, words::quoted};

use super::{
    foreign,
    split::{Split, split},
};
use crate::{Table, cells::Kind, table::Bounds};

/// In order of preference: a comma is the likeliest to be part of a value, and a space more so.
const DELIMITERS: [u8; 5] = *b"\t;|, ";

/// How much of a file is studied to find its encoding and its delimiter.
const SAMPLE_BYTES: usize = 1 << 18;
const SAMPLE_ROWS: usize = 200;

pub(super) fn read(bytes: Vec<u8>) -> Result<Table, Problem> {
    let text = decode(bytes);
    foreign::check_text(&text)?;
    // The header of a very wide table may fill the sample on its own.
    let first_lines = text.split_inclusive(|byte| b"\r\n".contains(byte)).take(10).map(<[u8]>::len);
    let sample = &text[..text.len().min(SAMPLE_BYTES + first_lines.sum::<usize>())];
    if sample.iter().filter(|&&byte| byte == 0).nth(8).is_some() {
        return Err(Problem::new(
            "This is not a table that Lookback can read. Save it as CSV (UTF-8) or as an Excel workbook.",
        ));
    }
    let sample = sample.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let cut =
        |delimiter| split(sample.into(), delimiter, SAMPLE_ROWS, Bounds::with_capacity(0, 0)).table;
    let delimiter = declared_delimiter(sample).unwrap_or_else(|| likeliest_delimiter(cut));
    let bounds = room_for(text.len(), &cut(delimiter));
    let Split { table, open_quote } = split(text, delimiter, usize::MAX, bounds);
    open_quote.map_or(Ok(()), |row| Err(unclosed_quote(&table, row)))?;
    Ok(table)
}

/// As UTF-8, in the same buffer if it already is.
fn decode(mut bytes: Vec<u8>) -> Vec<u8> {
    let ascii = Encoding::ascii_valid_up_to(&bytes);
    let studied = ascii.saturating_sub(SAMPLE_BYTES)..bytes.len().min(ascii + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[studied.clone()], studied.end == bytes.len());
    // Without a country to go by, the detector takes a lone £ for a Polish letter.
    match detector.guess(Some(b"uk"), Utf8Detection::Allow).decode(&bytes).0 {
        Cow::Owned(text) => text.into_bytes(),
        Cow::Borrowed(text) => {
            let byte_order_mark = bytes.len() - text.len();
            bytes.drain(..byte_order_mark);
            bytes
        }
    }
}

/// Excel's `sep=;` on the first line.
fn declared_delimiter(sample: &str) -> Option<u8> {
    match sample.trim_start_matches('"').as_bytes() {
        &[b's', b'e', b'p', b'=', delimiter, ..] if DELIMITERS.contains(&delimiter) => {
            Some(delimiter)
        }
        _ => None,
    }
}

fn likeliest_delimiter(cut: impl Fn(u8) -> Table) -> u8 {
    let mut best = (b',', 0);
    for delimiter in DELIMITERS {
        let score = sense(&cut(delimiter), delimiter);
        if score * 4 > best.1 * 5 {
            best = (delimiter, score);
        }
    }
    best.0
}

/// Room for a little more than the sample promises, because growing would hold two copies.
fn room_for(bytes: usize, sample: &Table) -> Bounds {
    let scaled = |count: usize| {
        let expected = bytes as u64 * count as u64 / sample.bytes().max(1);
        (expected * 9 / 8).min(bytes as u64 / 4) as usize
    };
    Bounds::with_capacity(scaled(sample.rows()), scaled(sample.cell_count()))
}

fn unclosed_quote(table: &Table, row: usize) -> Problem {
    let cell = table.row(row).find_map(|cell| Some(cell.split_once(['\r', '\n'])?.0));
    Problem::new(format!(
        "Row {} has a quotation mark that is never closed, before {}. Close it or remove it.",
        row + 1,
        quoted(cell.unwrap_or_default())
    ))
}

/// How much sense a delimiter makes of a sample: its rows that hold a date or a number, and
/// above all those that are no wider than the header of words over them.
fn sense(sample: &Table, delimiter: u8) -> usize {
    let mut widths = HashMap::<usize, usize>::new();
    let (mut header_width, mut score) = (None, 0);
    for row in 0..sample.rows() {
        let kinds: Vec<Kind> = sample.row(row).map(Kind::of).collect();
        let has = |kind| kinds.contains(&kind);
        // Text cut at the wrong character still has the right one inside its cells.
        let is_miscut = match delimiter {
            b'\t' => false,
            b' ' => sample.row(row).any(|cell| cell.contains('\t') || cell.ends_with([',', ';'])),
            _ => sample.row(row).any(|cell| cell.contains('\t')),
        };
        let names_periods = kinds.iter().filter(|&&kind| kind == Kind::Date).count() > 2;
        if names_periods && !has(Kind::Number) {
            header_width = header_width.max(Some(kinds.len()));
        }
        if is_miscut || (!has(Kind::Number) && !has(Kind::Date)) {
            if score == 0 && !kinds.is_empty() {
                header_width = header_width.max(Some(kinds.len()));
            }
            continue;
        }
        *widths.entry(kinds.len()).or_default() += 1;
        let split_as_header = header_width.is_none_or(|width| width >= kinds.len());
        let is_split = kinds.len() > 1 && delimiter != b' ';
        score += 1
            + 2 * usize::from(split_as_header)
            + usize::from(is_split)
            + usize::from(has(Kind::Date) && has(Kind::Number));
    }
    // A space is the delimiter only of tables that nothing else explains as well.
    let is_ragged = widths.len() > 2 && delimiter == b' ';
    if is_ragged { 0 } else { score }
}
