//! Turns a file's bytes into a record. Every file that is compared goes through [`to_record`].

use std::fs::File;
use std::path::Path;

use crate::read::{self, Format, MAX_FILE_BYTES};
use crate::record::{META_KEY, Record};

/// Parses the file called `name` into a record, with the reader that the user `chose` unless it is one of our records.
/// An error says what is wrong and how to fix it.
pub(crate) fn to_record(name: &str, bytes: &[u8], chose: Option<Format>) -> Result<Record, String> {
    if is_lfs_pointer(bytes) {
        return Err("this is a Git LFS pointer, not the file itself; install Git LFS and run `git lfs pull`".into());
    }
    let chose =
        chose.filter(|_| !(json_stem(name).is_some() && has_meta_key(bytes) && Format::Json.read(bytes).is_ok()));
    chose.map_or_else(|| read::file(name, bytes), |format| format.read(bytes)).map_err(|error| error.to_string())
}

/// Reads a valid `.npy` file in a third of the time and half the memory that [`to_record`] needs. For any other file it
/// returns `None`, and [`to_record`] then reads the file or explains the problem.
pub(super) fn stream_array(path: &Path) -> Option<Record> {
    let size = path.metadata().ok().filter(|metadata| metadata.is_file())?.len();
    if size > MAX_FILE_BYTES {
        return None;
    }
    read::read_array(File::open(path).ok()?, size).ok()
}

/// Returns `name` without its `.json`, which may be in any letter case.
pub(super) fn json_stem(name: &str) -> Option<&str> {
    let (stem, extension) = name.rsplit_once('.')?;
    extension.eq_ignore_ascii_case("json").then_some(stem)
}

pub(super) fn is_lfs_pointer(bytes: &[u8]) -> bool {
    bytes.starts_with(b"version https://git-lfs.github.com/spec/")
}

/// Returns whether a `.json` file that cannot be parsed may have been one of our records.
///
/// `_lab` is at the end of a record, so any truncated file may have been one.
pub(super) fn may_be_our_record(bytes: &[u8]) -> bool {
    // Keep only the non-zero ASCII bytes, which are the same in UTF-8 and UTF-16.
    let ascii: Vec<u8> = bytes.iter().copied().filter(|byte| (1..128).contains(byte)).collect();
    let parsed = serde_json::from_slice::<serde_json::Value>(ascii.trim_ascii_end());
    has_meta_key(&ascii) || is_lfs_pointer(bytes) || parsed.is_err_and(|error| error.is_eof())
}

pub(super) fn has_meta_key(bytes: &[u8]) -> bool {
    let key = format!("\"{META_KEY}\":");
    bytes.windows(key.len()).rev().any(|window| window == key.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_that_is_cut_at_any_byte_may_be_ours() {
        let record = "{\n  \"x_µm\": [-1.5e-7, true],\n  \"_lab\": {\"format\": 1, \"status\": \"pass\"}\n}";
        let utf16: Vec<u8> = format!("\u{feff}{record}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [record.as_bytes(), &utf16] {
            for end in 0..bytes.len() {
                assert!(may_be_our_record(&bytes[..end]), "{}", bytes[..end].escape_ascii());
            }
        }
        assert!(!may_be_our_record(b"{ // my notes"));
    }
}
