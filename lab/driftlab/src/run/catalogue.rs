//! The full list of chapters. It is checked once, and commands then select from it.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::ops::Range;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::chapter::{Chapter, is_plain_name};
use crate::disk::is_windows_device;
use crate::error::{Error, Result};
use crate::store::{Snapshots, Source};

pub(crate) struct Catalogue {
    pub chapters: Vec<Chapter>,
    /// The ids of optional chapters whose programs are not installed, and which will therefore skip.
    pub not_installed: HashSet<String>,
    /// The chapters that each id and name refers to. The keys are in lower case, because some file systems ignore case.
    places: HashMap<String, Range<usize>>,
}

impl Catalogue {
    pub(crate) fn new(chapters: Vec<Chapter>) -> Result<Self> {
        let mut catalogue = Self { chapters: Vec::new(), not_installed: HashSet::new(), places: HashMap::new() };
        chapters.into_iter().try_for_each(|chapter| catalogue.add(&chapter).map(drop)).map_err(Error::new)?;
        Ok(catalogue)
    }

    /// Adds a chapter, or its cases if it has any, and returns what was added.
    pub(super) fn add(&mut self, chapter: &Chapter) -> Result<&[Chapter], String> {
        let id = &chapter.id;
        check_id(id)?;
        check_declarations(chapter).map_err(|why| format!("{id}: {why}"))?;
        let start = self.chapters.len();
        for case in chapter.cases().map_err(|error| error.to_string())? {
            check_id(&case.id)?;
            self.claim_words(&case, self.chapters.len()..self.chapters.len() + 1)?;
            self.chapters.push(case);
        }
        self.claim_words(chapter, start..self.chapters.len())?;
        Ok(&self.chapters[start..])
    }

    /// Gives each chapter's check of its parameters the chapter's time limit. `timeout` overrides that limit.
    pub(crate) fn limit_validation(&mut self, timeout: Option<Duration>) {
        for chapter in &mut self.chapters {
            chapter.limit_validation(timeout.or(chapter.timeout).unwrap_or(super::DEFAULT_TIMEOUT));
        }
    }

    fn claim_words(&mut self, chapter: &Chapter, places: Range<usize>) -> Result<(), String> {
        for word in [&chapter.id, &chapter.name] {
            if *self.places.entry(word.to_lowercase()).or_insert(places.clone()) != places {
                return Err(format!("two chapters are called `{word}` (letter case is ignored); rename one"));
            }
        }
        Ok(())
    }

    /// Returns the chapter with this id or name, or all of its cases.
    fn named(&self, word: &str) -> Result<&[Chapter]> {
        let known = self.chapters.iter().flat_map(|chapter| [chapter.id.as_str(), &chapter.name]);
        let places = self.places.get(&word.to_lowercase()).ok_or_else(|| Error::unknown("chapter", word, known))?;
        Ok(&self.chapters[places.clone()])
    }

    /// Returns the chapter with this id or name. It fails if the word refers to several cases.
    pub(crate) fn find(&self, word: &str) -> Result<&Chapter> {
        match self.named(word)? {
            [chapter] => Ok(chapter),
            cases => {
                let ids: Vec<_> = cases.iter().map(Chapter::id).collect();
                Err(Error::new(format!("`{word}` has {} cases; name one of {}", ids.len(), ids.join(", "))))
            }
        }
    }

    /// Returns the chapters that `words` name, or all chapters if `words` is empty. Each appears once, in the order of
    /// the catalogue.
    pub(crate) fn select(&self, words: &[String]) -> Result<Vec<&Chapter>> {
        let named = words.iter().map(|word| self.named(word)).collect::<Result<Vec<_>>>()?;
        let named: HashSet<_> = named.into_iter().flatten().map(Chapter::id).collect();
        Ok(self.chapters.iter().filter(|chapter| words.is_empty() || named.contains(chapter.id())).collect())
    }

    /// Reads the snapshots of `selected`. With `find_gone`, it also reads those that belong to no chapter in the
    /// catalogue.
    pub(crate) fn snapshots(&self, source: &Source, selected: &[&Chapter], find_gone: bool) -> Result<Snapshots> {
        let selected: HashSet<_> = selected.iter().map(|chapter| chapter.id()).collect();
        Snapshots::read(
            source,
            |id| selected.contains(id),
            |id| find_gone && is_plain_name(id) && !self.find(id).is_ok_and(|owner| owner.id == id),
        )
    }
}

fn check_id(id: &str) -> Result<(), String> {
    const OUR_FILES: [&str; 2] = ["summary", "scorecard"];
    let lowercase = id.to_lowercase();
    if !is_plain_name(id) {
        Err(format!(
            "the chapter id {id:?} is not a plain name; use up to 100 letters, digits, `_` and `-`, not `-` first"
        ))
    } else if OUR_FILES.contains(&lowercase.as_str()) {
        Err(format!("the chapter id `{id}` would collide with {lowercase}.json in the output folder; rename it"))
    } else if is_windows_device(id) {
        Err(format!("the chapter id `{id}` cannot name a file on Windows; rename it"))
    } else {
        Ok(())
    }
}

fn check_declarations(chapter: &Chapter) -> Result<(), String> {
    let once =
        |what: &str, names: Vec<&String>| match names.iter().enumerate().find(|(i, name)| names[..*i].contains(name)) {
            Some((_, name)) => Err(format!("the {what} `{name}` is declared twice; keep one")),
            None => Ok(()),
        };
    once("parameter", chapter.params.iter().map(|param| &param.name).collect())?;
    once("subject", chapter.subjects.iter().map(|subject| &subject.name).collect())?;
    match chapter.known_failures.iter().find(|known| chapter.find_subject(&known.subject).is_none()) {
        Some(known) => {
            Err(format!("a known failure names `{}`, which is not one of its subjects; remove it", known.subject))
        }
        None => Ok(()),
    }
}

/// One of `count` parts of a selection. `index` starts at 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub index: usize,
    pub count: usize,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 1, count: 1 };

    /// Returns this shard's items. Items go to each shard in turn, so the sizes of shards differ by at most one.
    pub(crate) fn of<T>(self, all: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        all.into_iter().skip(self.index - 1).step_by(self.count)
    }

    pub(super) fn is_sound(self) -> bool {
        (1..=self.count).contains(&self.index)
    }
}

impl std::str::FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse =
            |(index, count): (&str, &str)| Some(Self { index: index.parse().ok()?, count: count.parse().ok()? });
        text.split_once('/')
            .and_then(parse)
            .filter(|shard| shard.is_sound())
            .ok_or("write I/N with I from 1 to N, as in 2/3")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
