//! Files that are no tables, named for what they are.

use lookback_series::Problem;

/// The first entry of a project's zip, and where a zip has that name.
const MANIFEST: &[u8] = b"project.json";
const FIRST_NAME_AT: usize = 30;

const SIGNATURES: [(&[u8], &str); 14] = [
    (b"%PDF-", "a PDF"),
    (b"\x89PNG", "an image"),
    (b"\xFF\xD8\xFF", "an image"),
    (b"GIF87a", "an image"),
    (b"GIF89a", "an image"),
    (b"II*\0", "an image"),
    (b"MM\0*", "an image"),
    (b"PAR1\x15", "a Parquet file"),
    (b"SQLite format 3", "an SQLite database"),
    (b"{\\rtf", "a text document"),
    (b"7z\xBC\xAF", "a 7z archive"),
    (b"Rar!\x1A", "a RAR archive"),
    (b"\xFD7zXZ", "an xz archive"),
    (b"\x28\xB5\x2F\xFD", "a Zstandard archive"),
];

/// How much of a text shows what it is.
const HEAD: usize = 2048;

/// Whether a file is a Lookback project, whatever it is called. Its first 64 bytes are enough.
pub fn is_project_file(bytes: &[u8]) -> bool {
    let first_name = bytes.get(FIRST_NAME_AT..).unwrap_or_default();
    bytes.starts_with(super::workbook::ZIP) && first_name.starts_with(MANIFEST)
}

pub(super) fn refusal(what: &str) -> Problem {
    Problem::new(format!(
        "This file is {what}, which Lookback cannot read. Save the table as CSV or as an Excel workbook (.xlsx)."
    ))
}

pub(super) fn check_bytes(bytes: &[u8]) -> Result<(), Problem> {
    if is_project_file(bytes) {
        return Err(Problem::new(
            "This file is a Lookback project, not a table. Give its name the ending .lookback, and open it again.",
        ));
    }
    // WebP and HEIC say what they are after a length.
    if matches!(bytes.get(8..12), Some(b"WEBP" | b"heic" | b"avif")) && bytes[..8].contains(&0) {
        return Err(refusal("an image"));
    }
    let known = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature));
    known.map_or(Ok(()), |(_, what)| Err(refusal(what)))
}

/// Of decoded text. A header such as `[Date],[Qty]` or `<DATE>,<CLOSE>` passes.
pub(super) fn check_text(text: &[u8]) -> Result<(), Problem> {
    let text = text.trim_ascii();
    let head = String::from_utf8_lossy(&text[..text.len().min(HEAD)]).to_lowercase();
    let has = |tags: &[&str]| tags.iter().any(|tag| head.contains(tag));
    let is_markup = head.starts_with('<') || head.starts_with("mime-version:");
    let second = text.iter().skip(1).find(|byte| !byte.is_ascii_whitespace());
    let is_json = match (text.first(), second) {
        (Some(b'{'), Some(b'"' | b'}')) | (Some(b'['), Some(b'{' | b'[')) => true,
        (Some(b'['), Some(b'"' | b'-' | b'0'..=b'9')) => text.ends_with(b"]"),
        _ => false,
    };
    if is_json {
        Err(refusal("JSON"))
    } else if is_markup && has(&["<svg"]) && !has(&["<html"]) {
        Err(refusal("an image"))
    } else if is_markup
        && has(&["<html", "<!doctype html", "<meta ", "<div", "<style>", "text/html"])
    {
        Err(refusal("a web page (HTML)"))
    } else if head.starts_with("<?xml") {
        Err(refusal("XML"))
    } else if is_markup && has(&["<table"]) {
        Err(refusal("a web page (HTML)"))
    } else {
        Ok(())
    }
}
