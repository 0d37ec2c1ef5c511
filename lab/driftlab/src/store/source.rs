//! A place that holds records: a file, a folder or a git revision.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fmt, fs, thread};

use super::git::{Git, Object};
use super::out::is_report;
use super::{SCORECARD_FILE, SNAPSHOTS, SUMMARY_FILE, cannot, parse, read_file};
use crate::diff::Records;
use crate::error::{Error, Result};

#[derive(Clone, Debug)]
pub(crate) enum Source {
    Disk(PathBuf),
    /// Without a path it is the snapshots folder.
    Git {
        revision: String,
        path: Option<String>,
    },
}

/// One JSON file of a source.
pub(super) struct Entry {
    /// Its name without `.json`.
    pub id: String,
    /// How messages name it.
    pub label: String,
    pub bytes: Vec<u8>,
}

/// Whether a source turned out to be one file or a folder.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    File,
    Folder,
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
    /// Hands over the file itself, or each JSON file in the folder whose id is `wanted`, in order of name.
    pub(super) fn visit(
        &self,
        wanted: impl Fn(&str) -> bool,
        mut take: impl FnMut(Entry) -> Result<()>,
    ) -> Result<Shape> {
        let wanted = |name: &str| json_stem(name).is_some_and(&wanted);
        let mut take_from_folder = |name: &str, label: String, bytes: Vec<u8>| {
            let is_ours = [SUMMARY_FILE, SCORECARD_FILE].contains(&name) && is_report(&bytes);
            if is_ours { Ok(()) } else { take(Entry { id: id_of(name.as_ref()), label, bytes }) }
        };
        match self {
            Self::Disk(folder) if folder.is_dir() => {
                let entries = fs::read_dir(folder).and_then(Iterator::collect::<std::io::Result<Vec<_>>>);
                let mut names: Vec<_> =
                    entries.map_err(|e| cannot("read", folder, &e))?.iter().map(fs::DirEntry::file_name).collect();
                names.sort();
                for name in names {
                    let (path, name) = (folder.join(&name), name.to_string_lossy());
                    if wanted(&name) && !path.is_dir() {
                        take_from_folder(&name, path.display().to_string(), read_file(&path)?)?;
                    }
                }
                Ok(Shape::Folder)
            }
            Self::Disk(file) => {
                take(Entry { id: id_of(file), label: self.to_string(), bytes: read_file(file)? }).map(|()| Shape::File)
            }
            Self::Git { revision, path } => {
                let path = path.as_deref().unwrap_or(SNAPSHOTS);
                let mut git = Git::open()?;
                let commit = git.commit(revision)?;
                match git.at(&commit, path)? {
                    Some(Object::File(bytes)) => {
                        take(Entry { id: id_of(path.as_ref()), label: self.to_string(), bytes }).map(|()| Shape::File)
                    }
                    Some(Object::Folder(names)) => {
                        for name in names.iter().filter(|name| wanted(name)) {
                            let path = format!("{}/{name}", path.trim_end_matches('/'));
                            if let Some(Object::File(bytes)) = git.at(&commit, &path)? {
                                take_from_folder(name, format!("git:{revision}:{path}"), bytes)?;
                            }
                        }
                        Ok(Shape::Folder)
                    }
                    None => Err(Error::new(format!(
                        "{self}: that commit has no `{path}` under the current folder; name another with git:{revision}:PATH"
                    ))),
                }
            }
        }
    }

    /// The folders inside this one that hold JSON, which a diff does not read.
    pub(crate) fn unread_folders(&self) -> Vec<PathBuf> {
        let Self::Disk(folder) = self else { return Vec::new() };
        let inside = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
        let holds_json =
            |folder: &PathBuf| inside(folder).any(|file| json_stem(&file.file_name().to_string_lossy()).is_some());
        inside(folder).map(|entry| entry.path()).filter(holds_json).collect()
    }

    fn load(&self) -> Result<(Shape, Records)> {
        let mut records = Records::new();
        let shape = self.visit(
            |_| true,
            |entry| match records.insert(entry.id, parse(&entry.bytes, &entry.label)?) {
                Some(_) => {
                    Err(Error::new(format!("{}: another file has this name but for its case; rename one", entry.label)))
                }
                None => Ok(()),
            },
        )?;
        Ok((shape, records))
    }
}

/// Both sides of a diff, a thread each. A lone file is held against the other file, or its namesake in the folder.
pub(crate) fn load_pair(old: &Source, new: &Source) -> Result<(Records, Records)> {
    let (old, new) = thread::scope(|scope| {
        let old = scope.spawn(|| old.load());
        let new = new.load();
        (old.join().expect("reading does not panic"), new)
    });
    let ((old_shape, mut old), (new_shape, mut new)) = (old?, new?);
    match (old_shape, new_shape) {
        (Shape::File, Shape::File) => old = new.keys().cloned().zip(old.into_values()).collect(),
        (Shape::File, Shape::Folder) => new.retain(|id, _| old.contains_key(id)),
        (Shape::Folder, Shape::File) => old.retain(|id, _| new.contains_key(id)),
        (Shape::Folder, Shape::Folder) => {}
    }
    Ok((old, new))
}

/// Hidden files, such as the `._name` that macOS leaves, are no records.
fn json_stem(name: &str) -> Option<&str> {
    let (stem, extension) = name.rsplit_once('.')?;
    (extension.eq_ignore_ascii_case("json") && !name.starts_with('.')).then_some(stem)
}

fn id_of(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
