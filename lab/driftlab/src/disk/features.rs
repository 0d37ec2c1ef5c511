//! The Cargo features of the running test program, for the command that runs it again.
//!
//! Cargo does not tell a test its features, but it notes them in a fingerprint file, near the program. That file is not
//! a stable interface. Where it is not found, the command names no features.

use std::path::Path;
use std::{env, fs};

/// Returns the flags that give `cargo test` the features of this program. Each has a space before it.
pub(crate) fn feature_flags(package: &str, package_folder: &Path) -> String {
    let manifest = fs::read_to_string(package_folder.join("Cargo.toml")).unwrap_or_default();
    fingerprint(package).map(|fingerprint| flags(&fingerprint, &manifest)).unwrap_or_default()
}

/// Reads the fingerprint of the program `PROFILE/deps/TARGET-HASH`, from `PROFILE/.fingerprint/PACKAGE-HASH`.
fn fingerprint(package: &str) -> Option<String> {
    let program = env::current_exe().ok()?;
    let hash = program.file_stem()?.to_str()?.rsplit_once('-')?.1;
    let folder = program.parent()?.with_file_name(".fingerprint").join(format!("{package}-{hash}"));
    let mut files = fs::read_dir(folder).ok()?.flatten().map(|file| file.path());
    fs::read_to_string(files.find(|file| file.extension().is_some_and(|extension| extension == "json"))?).ok()
}

fn flags(fingerprint: &str, manifest: &str) -> String {
    let mut enabled = list_after(fingerprint, r#""features":"["#);
    let mut flags = String::new();
    if enabled.contains(&"default") {
        // Naming these too would only make the command longer.
        let defaults = list_after(manifest, "\ndefault = [");
        enabled.retain(|name| *name != "default" && !defaults.contains(name));
    } else if list_after(fingerprint, r#""declared_features":"["#).contains(&"default") {
        flags += " --no-default-features";
    }
    if !enabled.is_empty() {
        flags += &format!(" --features {}", enabled.join(","));
    }
    flags
}

/// Returns the names in the list that `opening` starts, without their quotes.
fn list_after<'a>(text: &'a str, opening: &str) -> Vec<&'a str> {
    let list = text.split_once(opening).and_then(|(_, rest)| rest.split(']').next()).unwrap_or_default();
    list.split(',').map(|name| name.trim().trim_matches(['\\', '"'])).filter(|name| !name.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_flags_name_what_differs_from_the_defaults() {
        let flags_for = |enabled: &[&str], declared: &[&str]| {
            let [enabled, declared] = [enabled, declared].map(|names| format!("{names:?}"));
            let fingerprint = format!(r#"{{"rustc":1,"features":{enabled:?},"declared_features":{declared:?}}}"#);
            flags(&fingerprint, "[features]\ndefault = [\n  \"std\",\n  # \"simd\",\n]\n")
        };
        let all = ["default", "f64", "simd", "std"];
        assert_eq!(flags_for(&[], &["simd"]), "");
        assert_eq!(flags_for(&["simd"], &["simd"]), " --features simd");
        assert_eq!(flags_for(&["default", "std"], &all), "");
        assert_eq!(flags_for(&all, &all), " --features f64,simd");
        assert_eq!(flags_for(&["std"], &all), " --no-default-features --features std");
    }
}
