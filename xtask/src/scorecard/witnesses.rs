//! Finds the tests that reproduce each failure without the harness. They are identified by their comments.
//!
//! Such a test has a comment that says what it shows, and then one or more lines like this:
//!
//! ```text
//! Witness: SUBJECT.. CHAPTER GATE..
//! ```
//!
//! A gate may hold one `*`, and may end in `@FORM`.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// CI runs every test in these folders.
const FOLDERS: [&str; 2] = ["chapters/subjects", "chapters/tests"];
const MARKER: &str = "Witness:";

pub(super) struct Witness {
    pub file: String,
    pub sentence: String,
    pub subjects: Vec<String>,
    pub chapter: String,
    pub gates: Vec<String>,
}

/// Returns whether `pattern`, one of a witness's gates, matches this gate and form.
pub(super) fn matches(pattern: &str, gate: &str, form: &str) -> bool {
    let (pattern, wanted_form) = pattern.split_once('@').unwrap_or((pattern, form));
    let same_gate = match pattern.split_once('*') {
        Some((start, end)) => gate.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
        None => pattern == gate,
    };
    same_gate && wanted_form == form
}

pub(super) fn read(sh: &Shell) -> Result<Vec<Witness>> {
    let files = cmd!(sh, "git grep --untracked --files-with-matches {MARKER} -- {FOLDERS...}").quiet().read()?;
    let mut witnesses = Vec::new();
    for file in files.lines() {
        witnesses.extend(parse(file, &sh.read_file(file)?)?);
    }
    Ok(witnesses)
}

pub(super) fn parse(file: &str, source: &str) -> Result<Vec<Witness>> {
    let (mut witnesses, mut sentence) = (Vec::new(), Vec::new());
    for (line, number) in source.lines().zip(1..) {
        let Some(comment) = ["/// ", "// ", "# "].iter().find_map(|start| line.trim().strip_prefix(start)) else {
            sentence.clear();
            continue;
        };
        let Some(names) = comment.strip_prefix(MARKER) else {
            sentence.push(comment);
            continue;
        };
        let words: Vec<_> = names.split_whitespace().map(str::to_owned).collect();
        let is_chapter = |word: &String| word.strip_prefix("ch").is_some_and(|digits| digits.parse::<u32>().is_ok());
        let at = words.iter().position(is_chapter).filter(|&at| at > 0 && at + 1 < words.len() && !sentence.is_empty());
        let at = at.with_context(|| {
            format!("{file}: line {number}: write a sentence, and under it `{MARKER} SUBJECT.. CHAPTER GATE..`")
        })?;
        witnesses.push(Witness {
            file: file.into(),
            sentence: sentence.join(" "),
            subjects: words[..at].to_vec(),
            chapter: words[at].clone(),
            gates: words[at + 1..].to_vec(),
        });
    }
    Ok(witnesses)
}
