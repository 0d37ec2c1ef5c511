//! Leaves out of a record the values that its rules ignore, and the rules that name nothing.

use indexmap::{IndexMap, IndexSet};

use super::path::field_name;
use super::{Column, Record, Status, StoredRules, Value, outer_paths};

impl Record {
    pub(crate) fn ignored(&self) -> impl Iterator<Item = &String> {
        self.meta.as_ref().map(|meta| meta.ignored.iter()).unwrap_or_default()
    }

    /// Returns whether a rule left out the metric or column of this name, or an object around it.
    pub(crate) fn ignores(&self, name: &str) -> bool {
        let Some(meta) = &self.meta else { return false };
        // A name such as `a.b` that the record has is not inside the ignored `a`, but a metric of its own.
        meta.ignored.contains(name)
            || outer_paths(name).any(|path| meta.ignored.contains(path))
                && !outer_paths(name).chain([name]).any(|path| self.metrics.contains_key(path))
    }

    /// Returns the names of the columns that have `ignore = false` in `rules`, and of all that holds them. None of these
    /// can be left out as a whole.
    pub(crate) fn kept_names(&self, rules: &StoredRules) -> IndexSet<String> {
        let mut names = IndexSet::new();
        if rules.all().any(|(_, rule)| rule.ignore == Some(false)) {
            for column in self.columns().filter(|column| rules.of(&column.names).ignore == Some(false)) {
                names.extend(paths(&column).map(String::from));
            }
        }
        names
    }

    /// Drops the rules that name nothing, and the values that a rule ignores.
    ///
    /// The values of a chapter that fails are all kept, since they may be what explains it.
    pub(crate) fn prune(&mut self) {
        let unmatched = self.unmatched(self.rules.all().map(|(key, _)| key.as_str()));
        let unmatched: IndexSet<String> = unmatched.into_iter().map(String::from).collect();
        self.rules.patterns.retain(|(pattern, _)| !unmatched.contains(pattern));
        self.rules.exact.retain(|name, _| !unmatched.contains(name));
        if self.status() == Status::Fail || !self.rules.all().any(|(_, rule)| rule.ignore == Some(true)) {
            return;
        }
        let (mut unwanted, mut ignored, kept) = (IndexSet::new(), IndexSet::new(), self.kept_names(&self.rules));
        let is_ignored_object = |path: &&str| {
            !self.metrics.contains_key(*path) && !kept.contains(*path) && self.rules.of(&[path]).ignore == Some(true)
        };
        for column in self.columns().filter(|column| self.rules.of(&column.names).ignore == Some(true)) {
            if !kept.contains(column.name()) && !column.names.iter().any(|name| unwanted.contains(&**name)) {
                unwanted.insert(column.name().to_owned());
                // Name the outermost object that is ignored, so that the keys inside it may change.
                ignored
                    .insert(outer_paths(&column.names[0]).find(is_ignored_object).unwrap_or(column.name()).to_owned());
            }
        }
        remove_keys(&mut self.metrics, &|key| key.into(), &|name| unwanted.contains(name));
        let meta = self.meta.get_or_insert_default();
        meta.ignored.extend(ignored);
        for keys in [&mut meta.sampled, &mut meta.anchored] {
            keys.retain(|key| self.metrics.contains_key(key));
        }
        self.gather_vectors();
    }
}

/// Returns the name of a column, and of all that lies around it.
fn paths<'a>(column: &'a Column) -> impl Iterator<Item = &'a str> {
    outer_paths(&column.names[0]).chain(column.names.iter().map(|name| &**name))
}

fn remove_keys(object: &mut IndexMap<String, Value>, name: &dyn Fn(&str) -> String, unwanted: &impl Fn(&str) -> bool) {
    object.retain(|key, value| {
        let name = name(key);
        match value {
            Value::Array(array) => array.remove_fields(&name, unwanted),
            Value::Object(object) => remove_keys(object, &|key| field_name(&name, key), unwanted),
            _ => {}
        }
        !unwanted(&name)
    });
}
