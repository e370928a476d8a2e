//! Cuts delimited text into cells, inside the buffer that holds it.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};
use wide::u8x16;

use crate::{
    Table,
    table::{Bounds, is_between_quotes},
};

/// The bytes that are searched at once, each with a bit in a mask.
const BLOCK: usize = 64;

/// A browser optimises a function only between calls, so that one call takes only so many rows.
const ROWS_A_CALL: usize = 256;

pub(super) struct Split {
    pub table: Table,
    /// The first row in which a stray quotation mark swallowed the rows below.
    pub open_quote: Option<usize>,
}

/// Cells stay where they are. Those of a row with unusual quotes are shorter than it, and overwrite it.
pub(super) fn split(mut text: Vec<u8>, delimiter: u8, most_rows: usize, bounds: Bounds) -> Split {
    while text.pop_if(|byte| is_break(*byte)).is_some() {}
    let mut splitter = Splitter {
        reader: ReaderBuilder::new().delimiter(delimiter).build(),
        delimiter,
        text,
        read: 0,
        record: vec![0; 1024],
        ends: vec![0; 64],
        bounds,
        open_quote: None,
    };
    while splitter.bounds.rows() < most_rows && splitter.read < splitter.text.len() {
        let until = most_rows.min(splitter.bounds.rows() + ROWS_A_CALL);
        if !splitter.take_plain_rows(until) {
            splitter.take_record();
        }
    }
    let Splitter { mut text, read, bounds, open_quote, .. } = splitter;
    text.truncate(read);
    let text = String::from_utf8(text).expect("only ASCII marks were changed in valid text");
    let mut table = Table::new(text, bounds);
    table.delimiter = Some(delimiter);
    Split { table, open_quote }
}

struct Splitter {
    reader: Reader,
    delimiter: u8,
    text: Vec<u8>,
    /// Where the next row starts.
    read: usize,
    /// The cells of a row without their quotes, and where each ends.
    record: Vec<u8>,
    ends: Vec<usize>,
    bounds: Bounds,
    open_quote: Option<usize>,
}

impl Splitter {
    /// Takes rows until the table has so many. False if it stops at one that needs the CSV reader:
    /// one with quotation marks that do more than enclose a line of text, one that is lined up with
    /// spaces, or the last.
    #[inline(never)]
    fn take_plain_rows(&mut self, until: usize) -> bool {
        let Self { text, bounds, read, .. } = self;
        let delimiter = self.delimiter;
        if delimiter == b' ' && !is_break(text[*read]) {
            return false;
        }
        let mut opening_quote = None;
        'blocks: for block in (*read..text.len()).step_by(BLOCK) {
            let mut marks = find_marks(&text[block..], delimiter);
            while marks != 0 {
                let at = block + marks.trailing_zeros() as usize;
                marks &= marks - 1;
                let byte = text[at];
                if let Some(opening) = opening_quote {
                    if byte == delimiter {
                        continue;
                    }
                    let ends_cell =
                        text.get(at + 1).is_some_and(|&next| next == delimiter || is_break(next));
                    if byte != b'"' || !ends_cell || at == opening + 1 {
                        break 'blocks;
                    }
                    opening_quote = None;
                } else if byte == b'"' {
                    if at > *read && text[at - 1] != delimiter {
                        break 'blocks;
                    }
                    opening_quote = Some(at);
                } else if byte == delimiter {
                    bounds.end_cell(at);
                } else if at >= *read {
                    if at > *read {
                        bounds.end_cell(at);
                    }
                    *read = after_line_end(text, at);
                    bounds.end_row(*read);
                    if bounds.rows() == until || delimiter == b' ' {
                        return true;
                    }
                }
            }
        }
        bounds.restart_row();
        false
    }

    #[inline(never)]
    fn take_record(&mut self) {
        let start = self.read;
        let cells = self.read_record();
        if self.open_quote.is_none() && runs_on(&self.text[start..self.read], self.delimiter) {
            self.open_quote = Some(self.bounds.rows());
        }
        self.read = after_line_end(&self.text, self.read - 1);
        let line = &mut self.text[start..self.read];
        line.fill(b' ');
        let (mut from, mut to) = (0, 0);
        for &end in &self.ends[..cells] {
            let cell = &self.record[from..end];
            from = end;
            // Columns lined up with spaces have several between them.
            if cell.is_empty() && self.delimiter == b' ' {
                continue;
            }
            let quote: &[u8] = if is_between_quotes(cell) { b"\"" } else { b"" };
            for part in [quote, cell, quote] {
                line[to..][..part.len()].copy_from_slice(part);
                to += part.len();
            }
            self.bounds.end_cell(start + to);
            to += 1;
        }
        self.bounds.end_row(self.read);
    }

    /// Gives the number of its cells.
    fn read_record(&mut self) -> usize {
        let (mut cells, mut length) = (0, 0);
        loop {
            let (result, read, written, ended) = self.reader.read_record(
                &self.text[self.read..],
                &mut self.record[length..],
                &mut self.ends[cells..],
            );
            self.read += read;
            length += written;
            cells += ended;
            match result {
                ReadRecordResult::Record | ReadRecordResult::End => return cells,
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::OutputFull => self.record.resize(2 * self.record.len(), 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.ends.len(), 0),
            }
        }
    }
}

/// A bit for each delimiter, line end and quotation mark in the first block of the text.
#[inline(always)]
fn find_marks(text: &[u8], delimiter: u8) -> u64 {
    let mut padded = [0; BLOCK];
    let block = match text.first_chunk::<BLOCK>() {
        Some(block) => block,
        None => {
            padded[..text.len()].copy_from_slice(text);
            &padded
        }
    };
    let mut marks = 0;
    for (index, &lane) in block.as_chunks::<16>().0.iter().enumerate() {
        let is = |byte: u8| u8x16::from_array(lane).simd_eq(u8x16::splat(byte));
        let found = is(delimiter) | is(b'\n') | is(b'\r') | is(b'"');
        marks |= u64::from(found.to_bitmask()) << (16 * index);
    }
    marks
}

fn is_break(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

#[inline(always)]
fn after_line_end(text: &[u8], at: usize) -> usize {
    if text[at] == b'\r' && text.get(at + 1) == Some(&b'\n') { at + 2 } else { at + 1 }
}

/// Whether a record runs over several lines without a quotation mark that properly ends the cell.
fn runs_on(record: &[u8], delimiter: u8) -> bool {
    let record = record.trim_ascii_end();
    let Some(line_end) = record.iter().position(|&byte| is_break(byte)) else { return false };
    let mut rest = &record[line_end..];
    while let Some(quote) = rest.iter().position(|&byte| byte == b'"') {
        match rest[quote + 1..] {
            [b'"', ..] => rest = &rest[quote + 2..],
            [next, ..] => return next != delimiter && next != b' ',
            [] => return false,
        }
    }
    true
}
