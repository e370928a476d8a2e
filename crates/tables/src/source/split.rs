//! Cuts delimited text into cells, inside the buffer that holds it.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use crate::{Table, table::Bounds};

/// Cells are moved back into the text this many bytes at a time.
const BATCH_BYTES: usize = 1 << 16;

pub(super) struct Split {
    pub table: Table,
    /// The first row in which a stray quotation mark swallowed the rows below.
    pub open_quote: Option<usize>,
}

/// Cells are shorter than the text they come from, so they overwrite it and need no second copy.
pub(super) fn split(text: Vec<u8>, delimiter: u8, most_rows: usize, bounds: Bounds) -> Split {
    let mut splitter = Splitter {
        reader: ReaderBuilder::new().delimiter(delimiter).build(),
        delimiter,
        text,
        read: 0,
        written: 0,
        batch: vec![0; 2 * BATCH_BYTES],
        batched: 0,
        ends: vec![0; 64],
        bounds,
        open_quote: None,
    };
    while splitter.bounds.rows() < most_rows && splitter.take_row() {}
    splitter.flush();
    let Splitter { mut text, written, bounds, open_quote, .. } = splitter;
    text.truncate(written);
    let text = String::from_utf8(text).expect("only ASCII marks were taken out of valid text");
    let mut table = Table::new(text, bounds);
    table.delimiter = Some(delimiter);
    Split { table, open_quote }
}

struct Splitter {
    reader: Reader,
    delimiter: u8,
    /// Finished cells up to `written`, and text to come from `read` on.
    text: Vec<u8>,
    read: usize,
    written: usize,
    /// Cells on their way back into `text`, up to `batched`.
    batch: Vec<u8>,
    batched: usize,
    /// Where each cell of the current row ends, from the row's start.
    ends: Vec<usize>,
    bounds: Bounds,
    open_quote: Option<usize>,
}

impl Splitter {
    // A browser optimises a function only between calls, so the loop over rows must stay outside.
    #[inline(never)]
    fn take_row(&mut self) -> bool {
        let (from, start) = (self.read, self.written + self.batched);
        let Some(cells) = self.read_record() else { return false };
        let (empty_lines, line_start) = empty_lines(&self.text, from);
        (0..empty_lines).for_each(|_| self.bounds.end_row());
        let line = &self.text[line_start..self.read];
        let is_unterminated = self.read == self.text.len();
        let has_quotes = is_unterminated || line.len() > self.ends[cells - 1] + cells;
        if has_quotes && self.open_quote.is_none() && runs_on(line, self.delimiter) {
            self.open_quote = Some(self.bounds.rows());
        }
        let mut before = 0;
        for &end in &self.ends[..cells] {
            // Columns lined up with spaces have several between them.
            if self.delimiter != b' ' || end > before {
                self.bounds.end_cell(start + end);
            }
            before = end;
        }
        self.bounds.end_row();
        if self.batched >= BATCH_BYTES {
            self.flush();
        }
        true
    }

    /// Adds a record to the batch, and gives the number of its cells.
    fn read_record(&mut self) -> Option<usize> {
        let mut cells = 0;
        loop {
            let (result, read, batched, ended) = self.reader.read_record(
                &self.text[self.read..],
                &mut self.batch[self.batched..],
                &mut self.ends[cells..],
            );
            self.read += read;
            self.batched += batched;
            cells += ended;
            match result {
                ReadRecordResult::Record => return Some(cells),
                ReadRecordResult::End => return None,
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::OutputFull => self.batch.resize(2 * self.batch.len(), 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.ends.len(), 0),
            }
        }
    }

    fn flush(&mut self) {
        self.text[self.written..][..self.batched].copy_from_slice(&self.batch[..self.batched]);
        self.written += std::mem::take(&mut self.batched);
    }
}

fn is_break(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// The empty lines from `start` on, which the CSV reader passes over, and where they end.
fn empty_lines(text: &[u8], start: usize) -> (usize, usize) {
    let end = start + text[start..].iter().take_while(|&&byte| is_break(byte)).count();
    let lines = (start..end).filter(|&at| text[at] == b'\r' || at == 0 || text[at - 1] != b'\r');
    (lines.count(), end)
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
