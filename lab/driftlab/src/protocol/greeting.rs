//! A program's first line: its settings, its operations and its promises.

use indexmap::{IndexMap, IndexSet};

use super::{Interface, excerpt};
use crate::error::Error;

const EXAMPLE: &str = "driftlab protocol=1 precision=f64 CHAPTER.OPERATION ...";

/// The floating-point type that a program computes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// The greeting says `precision=f32`.
    F32,
    /// The greeting says `precision=f64`.
    F64,
}

/// A greeting that contains only known names. Each name includes its chapter, as in `vectors.angle`.
#[derive(Debug)]
pub(crate) struct Greeting {
    precision: Precision,
    /// The precision of each chapter that has its own, by its setting's name, as in `vectors.precision`.
    precisions: IndexMap<String, Precision>,
    /// The name and form of each operation. The plain form is an empty string.
    pub operations: IndexSet<(String, String)>,
    /// The value of each promise, by name and form.
    pub promises: IndexMap<(String, String), String>,
}

impl Greeting {
    /// Parses `line`, and checks it against `interfaces`, which holds the chapter name and interface of every contract.
    pub(crate) fn parse(line: &str, interfaces: &[(String, Interface)]) -> Result<Self, String> {
        let mut words = line.trim_start_matches('\u{feff}').split_whitespace();
        if words.next() != Some("driftlab") {
            return Err(format!(
                "its first line is `{}`; print a greeting first, as in `{EXAMPLE}`, and anything else to standard error",
                excerpt(line)
            ));
        }
        let (mut operations, mut promises, mut settings) = (IndexSet::new(), IndexMap::new(), IndexMap::new());
        for word in words {
            let Some((name, value)) = word.split_once('=') else {
                operations.insert(split_form(word)?);
                continue;
            };
            let earlier = if name.contains('.') && !name.ends_with(".precision") {
                promises.insert(split_form(name)?, value.to_owned())
            } else {
                settings.insert(name, value.to_owned())
            };
            if earlier.is_some_and(|earlier| earlier != value) {
                return Err(format!("its greeting gives `{name}` two values; keep one"));
            }
        }
        let (precision, precisions) = read_settings(&settings, interfaces)?;
        let greeting = Self { precision, precisions, operations, promises };
        greeting.check_names(interfaces)?;
        Ok(greeting)
    }

    /// Returns the precision of the chapter whose names start with `prefix`.
    pub(super) fn precision(&self, prefix: &str) -> Precision {
        self.precisions.get(&format!("{prefix}precision")).copied().unwrap_or(self.precision)
    }

    fn check_names(&self, interfaces: &[(String, Interface)]) -> Result<(), String> {
        let (mut operations, mut promises) = (IndexSet::new(), IndexSet::new());
        for (chapter, interface) in interfaces {
            operations.extend(interface.operations.iter().map(|op| format!("{chapter}.{}", op.name)));
            promises.extend(interface.promises.iter().map(|it| format!("{chapter}.{}", it.name)));
        }
        for (name, _) in &self.operations {
            if promises.contains(name) && !operations.contains(name) {
                return Err(format!("its greeting has the promise `{name}` without a value; write `{name}=VALUE`"));
            }
            check_name("operation", name, &operations)?;
        }
        self.promises.keys().try_for_each(|(name, _)| check_name("promise", name, &promises))?;
        for (name, form) in self.promises.keys().filter(|(_, form)| !form.is_empty()) {
            let chapter = name.split_inclusive('.').next().unwrap_or_default();
            if !self.operations.iter().any(|(operation, own)| own == form && operation.starts_with(chapter)) {
                return Err(format!(
                    "its greeting has the promise `{name}@{form}`, but no operation `{chapter}*@{form}`; correct the \
                     form, or leave it out"
                ));
            }
        }
        if self.operations.is_empty() {
            return Err(format!("its greeting lists no operation; write them on the same line, as in `{EXAMPLE}`"));
        }
        Ok(())
    }
}

/// Splits `NAME@FORM`.
fn split_form(word: &str) -> Result<(String, String), String> {
    match word.split_once('@') {
        Some((_, "")) => Err(format!("its greeting has `{word}`; write the name of a form after the `@`")),
        Some((name, form)) => Ok((name.into(), form.into())),
        None => Ok((word.into(), String::new())),
    }
}

fn check_name(what: &str, name: &str, known: &IndexSet<String>) -> Result<(), String> {
    if known.contains(name) {
        return Ok(());
    }
    // If the chapter part is missing or wrong, a search for similar spellings will not find the right name. So first
    // look for a name with the same last part.
    let last = |name: &str| name.rsplit('.').next().map(str::to_owned);
    let all = known.iter().map(String::as_str);
    let hint = match all.clone().find(|known| last(known) == last(name)) {
        Some(known) => format!("unknown {what} `{name}`; did you mean `{known}`?"),
        None => Error::unknown(what, &excerpt(name), all).to_string(),
    };
    Err(format!("its greeting has an {hint} (`operations` lists them all)"))
}

/// Returns the program's precision, and that of each chapter that has its own.
fn read_settings(
    settings: &IndexMap<&str, String>,
    interfaces: &[(String, Interface)],
) -> Result<(Precision, IndexMap<String, Precision>), String> {
    let get = |name: &str| {
        let missing = || format!("its greeting lacks `{name}=`; start it as in `{EXAMPLE}`");
        settings.get(name).map(String::as_str).ok_or_else(missing)
    };
    let precision = |name: &str| match get(name)? {
        "f32" => Ok(Precision::F32),
        "f64" => Ok(Precision::F64),
        other => Err(format!("its greeting has `{name}={other}`; write f32 or f64")),
    };
    if let Some(protocol) = settings.get("protocol").filter(|protocol| *protocol != "1") {
        return Err(format!("it speaks `protocol={protocol}`, and this lab knows only protocol 1; update the lab"));
    }
    let of_chapters: Vec<_> = interfaces.iter().map(|(chapter, _)| format!("{chapter}.precision")).collect();
    let known = || ["protocol", "edition", "precision"].into_iter().chain(of_chapters.iter().map(String::as_str));
    if let Some(unknown) = settings.keys().find(|name| !known().any(|known| known == **name)) {
        return Err(format!("its greeting has an {}", Error::unknown("setting", unknown, known())));
    }
    get("protocol")?;
    if let Some(edition) = settings.get("edition").filter(|edition| *edition != "2") {
        return Err(format!("its greeting has `edition={edition}`, and there is only one set of gates; leave it out"));
    }
    let mut own = IndexMap::new();
    for name in of_chapters.iter().filter(|name| settings.contains_key(name.as_str())) {
        own.insert(name.clone(), precision(name)?);
    }
    Ok((precision("precision")?, own))
}
