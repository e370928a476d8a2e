//! A project file: a zip of `project.json` and the user's own file, byte for byte.

use std::{
    collections::BTreeMap,
    io::{Cursor, Read, Write},
};

use lookback_series::Problem;
use lookback_tables::{LARGEST_FILE, check_size};
use serde::{Deserialize, Serialize};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::options::Settings;

pub const EXTENSION: &str = ".lookback";

const VERSION: u32 = 1;
const MANIFEST: &str = "project.json";
const DATA: &str = "data";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Project {
    /// The name of the data's file.
    pub name: String,
    pub settings: Settings,
}

/// What format 1 holds beside its version.
#[derive(Serialize, Deserialize)]
struct Manifest {
    name: String,
    settings: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

pub fn is_project(file_name: &str) -> bool {
    file_name.to_lowercase().ends_with(EXTENSION)
}

impl Project {
    pub fn pack(&self, data: &[u8]) -> Vec<u8> {
        let content = Manifest { name: self.name.clone(), settings: self.settings.to_texts() };
        let write = || {
            let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
            let manifest = serde_json::to_vec_pretty(&Versioned { version: VERSION, content })
                .map_err(std::io::Error::from)?;
            for (name, bytes) in [(MANIFEST, manifest.as_slice()), (DATA, data)] {
                archive.start_file(name, SimpleFileOptions::DEFAULT.compression_level(Some(3)))?;
                archive.write_all(bytes)?;
            }
            archive.finish()
        };
        write().expect("memory accepts every write").into_inner()
    }

    /// The project and its data. The zip's checksums show any damage.
    pub fn unpack(bytes: &[u8]) -> Result<(Self, Vec<u8>), Problem> {
        fn damaged(cause: impl ToString) -> Problem {
            Problem::new(format!(
                "The project file is damaged ({}). Open another copy of it.",
                cause.to_string()
            ))
        }
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut entry = |name: &str| {
            let file = archive.by_name(name).map_err(damaged)?;
            let mut contents = Vec::new();
            check_size(file.size())?;
            file.take(LARGEST_FILE + 1).read_to_end(&mut contents).map_err(damaged)?;
            Ok::<_, Problem>(contents)
        };
        let Versioned { version, content } =
            serde_json::from_slice::<Versioned<serde_json::Value>>(&entry(MANIFEST)?)
                .map_err(damaged)?;
        if version > VERSION {
            return Err(Problem::new(format!(
                "The project was saved by a newer Lookback, in format {version}; this one reads format {VERSION}. Update Lookback to open it."
            )));
        }
        let Manifest { name, settings } = serde_json::from_value(content).map_err(damaged)?;
        Ok((Self { name, settings: Settings::from_texts(&settings)? }, entry(DATA)?))
    }
}
