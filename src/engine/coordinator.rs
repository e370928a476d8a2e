//! The state of the worker that coordinates one file: its table, latest reading and runs.

use std::{collections::BTreeMap, sync::Arc};

use js_sys::Uint8Array;
use lookback_series::Problem;
use lookback_studies::{Run, forecast::Forecasts, history::Check};
use lookback_tables::{ReadOptions, Reading, Table, check_size, is_project_file};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, FileReaderSync};

const LARGEST_COPIED: usize = 20_000_000;

#[derive(Default)]
pub struct Coordinator {
    /// Came with the call that is being answered, and goes back with its reply.
    pub attachment: JsValue,
    file: Option<Blob>,
    /// With the sheet that was asked for.
    table: Option<(Option<String>, Table)>,
    reading: Option<(ReadOptions, Arc<Reading>)>,
    /// Ids rise, so the latest run is the last.
    pub runs: BTreeMap<u32, Run>,
}

impl Coordinator {
    pub fn with_file(file: Option<Blob>) -> Self {
        Self { file, ..Self::default() }
    }

    pub fn bytes(&mut self) -> Result<Vec<u8>, Problem> {
        let unopened = || {
            Problem::new(
                "The file could not be opened. If it has moved or changed, drop it here again.",
            )
        };
        let file = self.file.as_ref().ok_or_else(unopened)?;
        check_size(file.size() as u64)?;
        let bytes = load(file).map_err(|_| unopened())?;
        // A file cannot be read again once it changes on disk, so a project is saved from a copy.
        if file.is_instance_of::<web_sys::File>() && bytes.len() < LARGEST_COPIED {
            self.file = Some(gloo::file::Blob::new(bytes.as_slice()).into());
        }
        Ok(bytes)
    }

    /// Reads only the start of the file, which may be large.
    pub fn holds_project(&self) -> bool {
        const HEAD_BYTES: i32 = 64;
        let Some(file) = &self.file else { return false };
        let head = file.slice_with_i32_and_i32(0, HEAD_BYTES).and_then(|head| load(&head));
        head.is_ok_and(|head| is_project_file(&head))
    }

    pub fn table(&mut self, sheet: &Option<String>) -> Result<&Table, Problem> {
        let table = match self.table.take() {
            Some((parsed, table)) if parsed == *sheet => table,
            _ => Table::parse(self.bytes()?, sheet.as_deref())?,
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

    pub fn forecasts(&mut self, id: u32) -> Result<&Forecasts, Problem> {
        self.run(id)?.forecasts()
    }

    pub fn check(&mut self, id: u32) -> Result<&Check, Problem> {
        self.run(id)?.check()
    }
}

/// In slices, so that the browser does not hold a second copy of a large file.
fn load(file: &Blob) -> Result<Vec<u8>, JsValue> {
    const SLICE_BYTES: usize = 1 << 24;
    let reader = FileReaderSync::new()?;
    let mut bytes = Vec::with_capacity(file.size() as usize);
    for start in (0..file.size() as usize).step_by(SLICE_BYTES) {
        let slice = file.slice_with_f64_and_f64(start as f64, (start + SLICE_BYTES) as f64)?;
        let slice = Uint8Array::new(&reader.read_as_array_buffer(&slice)?.into());
        bytes.resize(start + slice.length() as usize, 0);
        slice.copy_to(&mut bytes[start..]);
    }
    Ok(bytes)
}
