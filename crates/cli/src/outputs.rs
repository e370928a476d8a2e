//! The files that a command writes. None of them can cost the user a file that they had.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use lookback_series::Problem;
use same_file::is_same_file;

/// Refuses outputs that could not be written, or would replace an input or each other. Each comes
/// with the inputs that it must not replace.
pub fn check<'a>(outputs: impl Iterator<Item = (&'a Path, &'a [&'a Path])>) -> Result<(), Problem> {
    let mut taken = Vec::new();
    for (output, inputs) in outputs {
        let refusal = |why: &str| Err(Problem::new(format!("{}: {why}", output.display())));
        if inputs.iter().any(|input| is_same_file(input, output).unwrap_or(false)) {
            return refusal("that file is being read. Give the output another name.");
        }
        if output.is_dir() {
            return refusal("that is a folder. Name a file in it.");
        }
        if is_stream(output) {
            continue;
        }
        if fs::metadata(output).is_ok_and(|file| file.permissions().readonly()) {
            return refusal("that file is read-only. Give the output another name.");
        }
        let place = resolved(output).map_err(about(output))?;
        if taken.contains(&place) {
            return refusal("two outputs have that name. Give each its own.");
        }
        // Dropped without a commit, it leaves nothing behind.
        AtomicWriteFile::open(&place).map_err(about(output))?;
        taken.push(place);
    }
    Ok(())
}

/// Through a temporary file, so that a failure leaves an older file whole.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let replace = || {
        let mut file = AtomicWriteFile::open(resolved(path)?)?;
        file.write_all(bytes)?;
        file.commit()
    };
    let outcome = if is_stream(path) { fs::write(path, bytes) } else { replace() };
    outcome.map_err(about(path))
}

/// A pipe or a device, such as `/dev/stdout`, cannot be replaced, and has nothing to lose.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Where the bytes will lie, past any symbolic links. The file need not exist, but its folder must.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|missing| {
        let path = std::path::absolute(path)?;
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(missing)?;
        Ok(fs::canonicalize(folder)?.join(name))
    })
}

pub fn about(path: &Path) -> impl Fn(io::Error) -> Problem {
    move |error| Problem::new(format!("{}: {error}", path.display()))
}
