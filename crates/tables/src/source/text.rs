//! Delimited text: CSV, TSV, or a range pasted from a spreadsheet.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use foldhash::{HashMap, HashMapExt};

use crate::{Problem, Table, cells::Kind};

/// In order of preference: a comma is the likeliest to be part of a value, and a space more so.
const DELIMITERS: [u8; 5] = *b"\t;|, ";

/// How much of a file is studied to find its encoding and its delimiter.
const SAMPLE_BYTES: usize = 1 << 18;
const SAMPLE_ROWS: usize = 200;

pub(super) fn read(bytes: &[u8]) -> Result<Table, Problem> {
    let text = decode(bytes);
    if text.bytes().take(SAMPLE_BYTES).filter(|&byte| byte == 0).nth(8).is_some() {
        return Err(Problem::new(
            "This is not a table that Lookback can read. Save it as CSV (UTF-8) or as an Excel workbook.",
        ));
    }
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let mut best = (b',', 0);
    for delimiter in DELIMITERS {
        let score = sense(&split(sample, delimiter, SAMPLE_ROWS), delimiter);
        if score * 4 > best.1 * 5 {
            best = (delimiter, score);
        }
    }
    Ok(split(&text, best.0, usize::MAX))
}

fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let studied = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..studied], studied == bytes.len());
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0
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
        let is_miscut = delimiter != b'\t' && sample.row(row).any(|cell| cell.contains('\t'));
        if is_miscut || (!has(Kind::Number) && !has(Kind::Date)) {
            if score == 0 && !kinds.is_empty() {
                header_width = Some(kinds.len());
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

fn split(text: &str, delimiter: u8, most_rows: usize) -> Table {
    let mut table = Table::with_capacity(text.len());
    table.delimiter = Some(delimiter);
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    while table.rows() < most_rows {
        let start = reader.position().byte() as usize;
        // Valid text in memory, with rows of any length, leaves the reader nothing to fail on.
        if !reader.read_record(&mut record).unwrap_or(false) {
            break;
        }
        (0..empty_lines(text.as_bytes(), start)).for_each(|_| table.end_row());
        // Columns lined up with spaces have several between them.
        record
            .iter()
            .filter(|cell| delimiter != b' ' || !cell.is_empty())
            .for_each(|cell| table.push_cell(cell));
        table.end_row();
    }
    table
}

/// The empty lines from `start` on, which the CSV reader passes over.
fn empty_lines(text: &[u8], start: usize) -> usize {
    let breaks = (start..text.len()).take_while(|&at| matches!(text[at], b'\r' | b'\n'));
    breaks.filter(|&at| text[at] == b'\r' || at == 0 || text[at - 1] != b'\r').count()
}
