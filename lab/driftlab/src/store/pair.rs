//! The two sides of a diff: which of their files are compared, and under which ids.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::thread;

use super::formats::json_stem;
use super::reports::{has_report_name, is_report};
use super::source::{Depth, Listing, base_name};
use super::{SUMMARY_FILE, Source};
use crate::diff::Records;
use crate::error::Result;
use crate::read::{Format, ReadAs};
use crate::record::Record;

/// Where `assert_snapshot!` keeps its snapshots, inside the snapshots folder.
const TEST_SNAPSHOTS: &str = "tests/";

pub(crate) struct Pair {
    pub old: Records,
    pub new: Records,
    pub old_is_a_run: bool,
    /// The files that are not compared, and why.
    pub left_out: BTreeMap<Reason, Vec<String>>,
}

/// Why a file is not compared.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reason {
    /// This is the README of a folder of our records.
    Readme,
    /// This is the snapshot of a test, and the other side is the output of a run, which never contains those.
    TestSnapshot,
    HiddenOrSpecial,
}

/// One folder, as far as it has been read.
struct Side<'a> {
    listing: Listing<'a>,
    /// The records, by file name.
    records: BTreeMap<String, Record>,
    is_output_of_a_run: bool,
    has_sweep: bool,
    left_out: Vec<(Reason, String)>,
}

/// Which of the lab's own files are left out, since the other side is not meant to have them.
#[derive(Clone, Copy)]
struct Skipped {
    readme: bool,
    tests: bool,
    sweep: bool,
}

/// Reads both sides of a diff. A single file is compared with the other file, or with the file of the same name if the
/// other side is a folder.
pub(crate) fn load_pair(old: &Source, new: &Source, read_as: &ReadAs) -> Result<Pair> {
    let (old, new) = both(old, new, |source| source.list(Depth::Subfolders))?;
    let Some(name) = new.lone_file.clone().or_else(|| old.lone_file.clone()) else {
        return load_folders(old, new, read_as);
    };
    let id = Path::new(&name).file_stem().unwrap_or_default().to_string_lossy();
    // A copy such as `run.csv.bak`, or a pipe, is read as the other side's name says. JSON is recognised without that.
    let formats: Vec<_> =
        [&old, &new].iter().flat_map(|side| &side.lone_file).map(|name| Format::of_file(name)).collect();
    let model = formats.iter().copied().flatten().find(|&format| format != Format::Json);
    // Beside a file whose extension names no reader, the user's choice is meant for that one.
    let choice = if formats.contains(&None) { ReadAs::of_any_file } else { ReadAs::of_named_file };
    let (old, new) = both(old, new, |mut listing| {
        let namesake = listing.lone_file.clone().or_else(|| listing.has(&name).then(|| name.clone()));
        let namesake = namesake.or_else(|| listing.names().into_iter().find(|other| json_stem(other) == Some(&id)));
        let read = |name: &String| {
            let chosen = choice(read_as, name).or(model.filter(|_| Format::of_file(name).is_none()));
            Ok((id.to_string(), listing.record(name, chosen)?))
        };
        namesake.iter().map(read).collect()
    })?;
    Ok(Pair { old, new, old_is_a_run: false, left_out: BTreeMap::new() })
}

fn load_folders(old: Listing, new: Listing, read_as: &ReadAs) -> Result<Pair> {
    let names: HashSet<_> = old.names().into_iter().chain(new.names()).collect();
    let (old, new) = both(old, new, |listing| Side::read_top_level(listing, read_as))?;
    let old_is_a_run = old.is_output_of_a_run;
    let skipped = Skipped {
        readme: old.holds_snapshots() || new.holds_snapshots(),
        tests: old.is_output_of_a_run != new.is_output_of_a_run,
        sweep: old.has_sweep != new.has_sweep,
    };
    let (old, new) = both(old, new, |side| side.read_the_rest(skipped, read_as))?;
    let mut left_out: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for side in [&old, &new] {
        for (reason, name) in &side.left_out {
            left_out.entry(*reason).or_default().push(side.listing.label(name));
        }
    }
    Ok(Pair { old_is_a_run, old: old.by_id(&names)?, new: new.by_id(&names)?, left_out })
}

/// Does `work` for both sides in parallel.
fn both<A: Send, B: Send>(old: A, new: A, work: impl Fn(A) -> Result<B> + Sync) -> Result<(B, B)> {
    thread::scope(|scope| {
        let old = scope.spawn(|| work(old));
        let new = work(new);
        Ok((old.join().expect("reading does not panic")?, new?))
    })
}

impl<'a> Side<'a> {
    /// Reads the `.json` files directly in the folder, which are always compared, and drops our reports.
    fn read_top_level(mut listing: Listing<'a>, read_as: &ReadAs) -> Result<Self> {
        let mut passed_over = std::mem::take(&mut listing.passed_over);
        passed_over.retain(|name| !is_litter(base_name(name)));
        passed_over.sort();
        let left_out = passed_over.into_iter().map(|name| (Reason::HiddenOrSpecial, name)).collect();
        let mut side =
            Self { listing, records: BTreeMap::new(), is_output_of_a_run: false, has_sweep: false, left_out };
        for name in side.listing.names() {
            let base = base_name(&name);
            if has_report_name(base) && side.listing.read(&name).is_ok_and(|bytes| is_report(base, &bytes)) {
                side.is_output_of_a_run |= name == SUMMARY_FILE;
                side.has_sweep |= name == "sweep.html";
                side.listing.forget(&name);
            } else if name == base && json_stem(&name).is_some() {
                side.records.insert(name.clone(), side.listing.record(&name, read_as.of_any_file(&name))?);
                side.listing.forget(&name);
            }
        }
        Ok(side)
    }

    fn holds_snapshots(&self) -> bool {
        !self.is_output_of_a_run && self.records.values().any(|record| record.meta.is_some())
    }

    fn read_the_rest(mut self, skipped: Skipped, read_as: &ReadAs) -> Result<Self> {
        for name in self.listing.names() {
            if skipped.readme && ["readme", "readme.md", "readme.txt"].contains(&name.to_lowercase().as_str()) {
                self.left_out.push((Reason::Readme, name));
            } else if !(skipped.sweep && self.has_sweep && name == "sweep.csv") {
                let record = self.listing.record(&name, read_as.of_any_file(&name))?;
                if skipped.tests && name.starts_with(TEST_SNAPSHOTS) && record.meta.is_some() {
                    self.left_out.push((Reason::TestSnapshot, name));
                } else {
                    self.records.insert(name, record);
                }
            }
        }
        Ok(self)
    }

    /// Returns the records by id. The id of a `.json` file directly in the folder is its stem, unless either side has a
    /// file with that name (such as `run.csv` next to `run.csv.json`). The id of any other file is its path.
    fn by_id(self, names: &HashSet<String>) -> Result<Records> {
        let mut records = Records::new();
        for (name, record) in self.records {
            let stem = json_stem(&name).filter(|stem| !stem.contains('/') && !names.contains(*stem));
            if records.insert(stem.unwrap_or(&name).to_owned(), record).is_some() {
                return Err(super::same_name(&self.listing.label(&name)));
            }
        }
        Ok(records)
    }
}

/// Returns whether a hidden file belongs to git, to macOS or to us. The user needs no note about such a file.
fn is_litter(name: &str) -> bool {
    [".git", "._", ".DS_Store", ".driftlab"].iter().any(|start| name.starts_with(start))
}
