//! Tables on their way out.

/// Text stays text and numbers stay numbers, whatever the text looks like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell<'a> {
    Text(&'a str),
    /// Empty if NaN.
    Number(f64),
}

/// Builds a CSV file row by row.
pub struct Csv {
    writer: csv::Writer<Vec<u8>>,
}

impl Csv {
    pub fn new(header: &[&str]) -> Self {
        let mut csv =
            Self { writer: csv::WriterBuilder::new().flexible(true).from_writer(Vec::new()) };
        csv.push(header.iter().map(|name| Cell::Text(name)));
        csv
    }

    pub fn push<'a>(&mut self, row: impl IntoIterator<Item = Cell<'a>>) {
        let fields = row.into_iter().map(|cell| match cell {
            // A spreadsheet would run such text as a formula.
            Cell::Text(text)
                if text.starts_with(['=', '+', '-', '@', '\t', '\r'])
                    && text.parse::<f64>().is_err() =>
            {
                format!("'{text}")
            }
            Cell::Text(text) => text.into(),
            Cell::Number(number) if number.is_nan() => String::new(),
            Cell::Number(number) => number.to_string(),
        });
        self.writer.write_record(fields).expect("memory accepts every write");
    }

    pub fn finish(self) -> Vec<u8> {
        self.writer.into_inner().expect("memory accepts every write")
    }
}
