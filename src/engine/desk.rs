//! What a worker holds for one file: its table, its latest reading, and its runs.

use std::{collections::BTreeMap, sync::Arc};

use js_sys::Uint8Array;
use lookback_studies::{Problem, Run, history::Check};
use lookback_tables::{ReadOptions, Reading, Table};
use wasm_bindgen::JsValue;
use web_sys::{Blob, FileReaderSync};

#[derive(Default)]
pub struct Desk {
    /// Came with the call that is being answered, and goes back with its reply.
    pub attachment: JsValue,
    file: Option<Blob>,
    /// With the sheet that was asked for.
    table: Option<(Option<String>, Table)>,
    reading: Option<(ReadOptions, Arc<Reading>)>,
    pub runs: BTreeMap<u32, Run>,
}

impl Desk {
    pub fn with_file(file: Option<Blob>) -> Self {
        Self { file, ..Self::default() }
    }

    pub fn table(&mut self, sheet: &Option<String>) -> Result<&Table, Problem> {
        let table = match self.table.take() {
            Some((parsed, table)) if parsed == *sheet => table,
            _ => {
                let buffer = self
                    .file
                    .as_ref()
                    .and_then(|file| FileReaderSync::new().ok()?.read_as_array_buffer(file).ok());
                let buffer = buffer.ok_or_else(|| Problem::new("The file could not be opened. If it has moved or changed, drop it here again."))?;
                Table::parse(&Uint8Array::new(&buffer).to_vec(), sheet.as_deref())?
            }
        };
        Ok(&self.table.insert((sheet.clone(), table)).1)
    }

    pub fn reading(&mut self, options: &ReadOptions) -> Result<Arc<Reading>, Problem> {
        if let Some((_, reading)) = self.reading.as_ref().filter(|(known, _)| known == options) {
            return Ok(reading.clone());
        }
        let reading = Arc::new(self.table(&options.sheet)?.read(options)?);
        self.reading = Some((options.clone(), reading.clone()));
        Ok(reading)
    }

    pub fn run(&mut self, id: u32) -> Result<&mut Run, Problem> {
        self.runs
            .get_mut(&id)
            .ok_or_else(|| Problem::new("That result is no longer open. Run it again."))
    }

    pub fn check(&mut self, id: u32) -> Result<&Check, Problem> {
        self.run(id)?.check().ok_or_else(|| Problem::new("That result is not a history check."))
    }
}
