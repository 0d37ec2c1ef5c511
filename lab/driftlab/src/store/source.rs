//! A place that holds files: a file, a folder or a git revision.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::git::{Blob, EntryKind, Git, Object, Tree};
use super::{SNAPSHOTS, cannot, parse, read_file};
use crate::error::{Error, Result};
use crate::read::Format;
use crate::record::Record;

#[derive(Clone, Debug)]
pub(crate) enum Source {
    Disk(PathBuf),
    /// A path in a git revision. The default path is the snapshots folder.
    Git {
        revision: String,
        path: Option<String>,
    },
}

/// How far a listing goes into a folder.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    TopLevel,
    Subfolders,
}

/// The files of a source, by their paths inside it, with `/` between the parts.
pub(super) struct Listing<'a> {
    source: &'a Source,
    /// The file's name, if the source is one file and not a folder.
    pub lone_file: Option<String>,
    /// The entries that are hidden or are not files, such as a pipe, a submodule or a link to a parent folder.
    pub passed_over: Vec<String>,
    files: BTreeMap<String, Location>,
    git: Option<Git>,
}

enum Location {
    Disk(PathBuf),
    Git(Blob),
    /// This is an error only if the file is needed.
    Unreadable(Error),
}

impl From<&OsStr> for Source {
    fn from(argument: &OsStr) -> Self {
        let Some(git) = argument.to_str().and_then(|text| text.strip_prefix("git:")) else {
            return Self::Disk(argument.into());
        };
        let (revision, path) =
            git.split_once(':').map_or((git, None), |(revision, path)| (revision, Some(path.into())));
        Self::Git { revision: revision.into(), path }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Disk(path) => write!(f, "{}", path.display()),
            Self::Git { revision, path: None } => write!(f, "git:{revision}"),
            Self::Git { revision, path: Some(path) } => write!(f, "git:{revision}:{path}"),
        }
    }
}

impl Source {
    /// Lists the files, and follows links.
    pub(super) fn list(&self, depth: Depth) -> Result<Listing<'_>> {
        let mut listing =
            Listing { source: self, lone_file: None, passed_over: Vec::new(), files: BTreeMap::new(), git: None };
        match self {
            Self::Disk(folder) if folder.is_dir() => listing.add_folder(folder, depth)?,
            Self::Disk(file) => listing.add_lone_file(file, Location::Disk(file.clone())),
            Self::Git { revision, path } => {
                let path = path.as_deref().unwrap_or(SNAPSHOTS);
                let mut git = Git::open(Path::new("."))?;
                let commit = git.commit(revision)?;
                match git.at(&commit, path).map_err(|error| Error::new(format!("{self}: {error}")))? {
                    Some(Object::File(blob)) => listing.add_lone_file(path.as_ref(), Location::Git(blob)),
                    Some(Object::Folder(tree)) => {
                        TreeWalk { git: &mut git, commit: &commit, depth, above: Vec::new() }.add(
                            &tree,
                            "",
                            &mut listing,
                        );
                    }
                    Some(Object::Submodule) => {
                        return Err(Error::new(format!(
                            "{self}: it is in a submodule, whose files this commit does not hold; run this inside the submodule"
                        )));
                    }
                    None => {
                        return Err(Error::new(format!(
                            "{self}: that commit has no `{path}` under the current folder; name another with git:{revision}:PATH"
                        )));
                    }
                }
                listing.git = Some(git);
            }
        }
        Ok(listing)
    }
}

impl Listing<'_> {
    /// Returns the names of the files, sorted.
    pub(super) fn names(&self) -> Vec<String> {
        self.files.keys().cloned().collect()
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.files.contains_key(name)
    }

    pub(super) fn forget(&mut self, name: &str) {
        self.files.remove(name);
    }

    pub(super) fn read(&mut self, name: &str) -> Result<Vec<u8>> {
        let bytes = match &self.files[name] {
            Location::Disk(path) => return read_file(path),
            Location::Git(blob) => self.git.as_mut().expect("git listed it").file(blob),
            Location::Unreadable(error) => Err(error.clone()),
        };
        bytes.map_err(|error| Error::new(format!("{}: {error}", self.label(name))))
    }

    /// Reads the file `name`, with the reader that was `chosen` or else as its extension says.
    pub(super) fn record(&mut self, name: &str, chosen: Option<Format>) -> Result<Record> {
        if let Location::Disk(path) = &self.files[name]
            && chosen.or(Format::of_file(name)) == Some(Format::Npy)
            && let Some(record) = super::formats::stream_array(path)
        {
            return Ok(record);
        }
        parse(name, &self.read(name)?, chosen, &self.label(name))
    }

    /// Returns the file's name as it is shown in messages.
    pub(super) fn label(&self, name: &str) -> String {
        match self.source {
            _ if self.lone_file.is_some() => self.source.to_string(),
            Source::Disk(folder) => folder.join(name).display().to_string(),
            Source::Git { revision, path } => {
                format!("git:{revision}:{}/{name}", path.as_deref().unwrap_or(SNAPSHOTS).trim_end_matches('/'))
            }
        }
    }

    fn add_lone_file(&mut self, path: &Path, location: Location) {
        let name = name_of(path.file_name().unwrap_or_default().as_encoded_bytes());
        self.files.insert(name.clone(), location);
        self.lone_file = Some(name);
    }

    fn add_folder(&mut self, folder: &Path, depth: Depth) -> Result<()> {
        let inside = |path: &Path| {
            let parts = path.strip_prefix(folder).unwrap_or(path).iter();
            parts.map(|part| name_of(part.as_encoded_bytes())).collect::<Vec<_>>().join("/")
        };
        let most = if depth == Depth::TopLevel { 1 } else { usize::MAX };
        let mut walk = WalkDir::new(folder).follow_links(true).min_depth(1).max_depth(most).into_iter();
        while let Some(entry) = walk.next() {
            match entry {
                Ok(entry) => {
                    let (name, kind) = (inside(entry.path()), entry.file_type());
                    if is_hidden(&name) || !(kind.is_file() || kind.is_dir()) {
                        self.passed_over.push(name);
                        if kind.is_dir() {
                            walk.skip_current_dir();
                        }
                    } else if kind.is_file() {
                        self.files.insert(name, Location::Disk(entry.into_path()));
                    }
                }
                Err(error) => {
                    let name = inside(error.path().unwrap_or(folder));
                    match error.into_io_error() {
                        Some(error) if name.is_empty() => return Err(cannot("read", folder, &error)),
                        Some(error) if !is_hidden(&name) => {
                            let cause = format!(
                                "cannot read it: {error}; check its permissions, and where it leads if it is a link"
                            );
                            self.files.insert(name, Location::Unreadable(Error::new(cause)));
                        }
                        _ => self.passed_over.push(name),
                    }
                }
            }
        }
        Ok(())
    }
}

struct TreeWalk<'a> {
    git: &'a mut Git,
    commit: &'a str,
    depth: Depth,
    /// The ids of the trees that the walk is currently inside. They detect a link that leads back to one of them.
    above: Vec<String>,
}

impl TreeWalk<'_> {
    fn add(&mut self, tree: &Tree, prefix: &str, listing: &mut Listing) {
        self.above.push(tree.id.clone());
        for entry in &tree.entries {
            let name = format!("{prefix}{}", name_of(&entry.name));
            if is_hidden(&name) || (entry.kind == EntryKind::Folder && self.depth == Depth::TopLevel) {
                listing.passed_over.push(name);
                continue;
            }
            let dangling = || Error::new("it is a link to something that the commit does not hold; fix the link");
            match self.git.enter(self.commit, tree, entry).and_then(|object| object.ok_or_else(dangling)) {
                Ok(Object::File(blob)) => drop(listing.files.insert(name, Location::Git(blob))),
                Ok(Object::Folder(tree)) if self.depth == Depth::Subfolders && !self.above.contains(&tree.id) => {
                    self.add(&tree, &format!("{name}/"), listing);
                }
                Ok(_) => listing.passed_over.push(name),
                Err(error) => drop(listing.files.insert(name, Location::Unreadable(error))),
            }
        }
        self.above.pop();
    }
}

/// Returns the last part of a name in a listing.
pub(super) fn base_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

fn is_hidden(name: &str) -> bool {
    base_name(name).starts_with('.')
}

/// Converts a file name to text. Bytes that are not UTF-8 are escaped, so that different names stay different.
fn name_of(bytes: &[u8]) -> String {
    str::from_utf8(bytes).map_or_else(|_| bytes.escape_ascii().to_string(), str::to_owned)
}
