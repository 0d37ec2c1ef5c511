//! The rules that a user gives, and the one place where they meet a record.

use indexmap::IndexSet;

use super::labels::finds_label;
use super::{Declared, Item, Meta, ROOT_KEY, Record, Scale, fits, is_inside, outer_paths};
use crate::error::{Error, Result};

/// Says how the values of a [`Record`] are compared.
///
/// A key is the path of a value without its indices, such as `body.mass`, and covers everything inside it. In a key,
/// `*` stands for any characters. An exact key beats a pattern, an inner key beats an outer one, and otherwise the later
/// rule wins.
///
/// ```
/// use driftlab::{Rules, Scale};
/// let rules = Rules::new().rule("*", Scale::PLAIN.rel(1e-6)).rule("body.position", Scale::new("m").abs(1e-4).as_point());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Rules(Vec<Rule>);

#[derive(Clone, Debug)]
struct Rule {
    key: String,
    declared: Declared,
    /// It is meant for many records, so it need not match in this one.
    is_shared: bool,
}

/// The keys that match nothing in a record, and need not.
#[derive(Default)]
pub(crate) struct Unmatched {
    pub own: Vec<String>,
    pub shared: IndexSet<String>,
}

impl Rules {
    /// Returns no rules. Every number may then move by a relative 1e-9.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rule for the values that `key` names.
    #[must_use]
    pub fn rule(mut self, key: &str, scale: Scale) -> Self {
        self.add(key, scale.0.owned());
        self
    }

    pub(crate) fn add(&mut self, key: &str, declared: Declared) {
        self.0.push(Rule { key: key.into(), declared, is_shared: false });
    }

    /// Adds a rule that is meant for many records, as those of a top-level `[metrics]` table are.
    pub(crate) fn add_shared(&mut self, key: &str, declared: Declared) {
        self.0.push(Rule { key: key.into(), declared, is_shared: true });
    }

    /// Refuses a rule that is not valid, and an exact key that names nothing in `record`.
    pub(crate) fn check(&self, record: &Record) -> Result<Unmatched> {
        let absent = record.unmatched(self.0.iter().map(|rule| &*rule.key));
        let mut unmatched = Unmatched::default();
        for Rule { key, declared, is_shared } in &self.0 {
            declared.check().map_err(|why| Error::new(format!("the rule `{key}`: {why}")))?;
            match (absent.contains(&**key), is_shared, key.contains('*')) {
                (true, true, _) => _ = unmatched.shared.insert(key.clone()),
                (true, false, is_pattern) if is_pattern || lies_in_an_empty_value(key, record) => {
                    unmatched.own.push(key.clone());
                }
                (true, false, _) => {
                    let names: Vec<_> = record.columns().map(|column| column.name().to_owned()).collect();
                    let hint = Error::unknown("metric", key, names.iter().map(String::as_str));
                    return Err(Error::new(format!("a rule names nothing: {hint}")));
                }
                (false, false, false) => check_labels(record, key, declared)?,
                (false, ..) => {}
            }
        }
        Ok(unmatched)
    }
}

impl Unmatched {
    /// Returns a warning for each of the record's own rules that did nothing.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        self.own.iter().map(|key| format!("warning: the rule `{key}` matches no metric"))
    }
}

/// Returns whether `key` names something inside an empty list or a `null`, where its spelling cannot be checked.
fn lies_in_an_empty_value(key: &str, record: &Record) -> bool {
    let is_empty = |item: Item| item == Item::Null || item.as_list().is_some_and(|list| list.len == 0);
    let holds_key = |name: &str| name == ROOT_KEY || is_inside(key, name);
    record.columns().any(|column| holds_key(column.name()) && column.items().all(is_empty))
}

fn check_labels(record: &Record, key: &str, declared: &Declared) -> Result<()> {
    for (word, label) in [("over", &declared.over), ("by", &declared.by)] {
        if !label.is_empty() && !finds_label(record, key, label) {
            return Err(Error::new(format!(
                "the metric `{key}` has `{word} = {label:?}`, which names no series of the same length beside it; \
                 correct the name, or give both a value in every row"
            )));
        }
    }
    Ok(())
}

impl Record {
    /// Returns the record with `rules`, and without the values that they ignore. The rules are stored with it, and a
    /// later record with other rules differs from it.
    ///
    /// # Errors
    /// If a rule is not valid, if an exact key names nothing, or if the rules ignore every value.
    pub fn with_rules(self, rules: &Rules) -> Result<Self> {
        self.with_rules_noting(rules).map(|(record, _)| record)
    }

    /// Works like [`with_rules`](Self::with_rules), and also returns the keys that did nothing.
    pub(crate) fn with_rules_noting(mut self, rules: &Rules) -> Result<(Self, Unmatched)> {
        self.meta.get_or_insert_with(Meta::default);
        self.add_rules(rules);
        let unmatched = rules.check(&self)?;
        self.prune();
        if self.metrics.is_empty() && self.ignored().next().is_some() && self.gates().next().is_none() {
            return Err(Error::new("the rules ignore every value, so the comparison could never fail; ignore less"));
        }
        Ok((self, unmatched))
    }

    /// Adds `rules` to those that the record came with, and applies their masks. It keeps the values that they ignore.
    pub(crate) fn add_rules(&mut self, rules: &Rules) {
        #[cfg(feature = "cli")]
        let earlier = rules.0.iter().any(|rule| !rule.declared.mask.is_empty()).then(|| self.rules.clone());
        self.declare(rules);
        #[cfg(feature = "cli")]
        if let Some(earlier) = earlier {
            self.apply_masks(&self.rules.clone(), &earlier);
        }
    }

    /// Adds `rules` to those that the record came with, and changes no text.
    ///
    /// The fields of an object are metrics of their own, so a key also becomes a pattern for what is inside it.
    pub(crate) fn declare(&mut self, rules: &Rules) {
        let stated_units: IndexSet<_> = rules
            .0
            .iter()
            .map(|rule| &rule.key)
            .filter(|key| self.rules.exact.get(*key).is_some_and(|own| !own.unit.is_empty()))
            .collect();
        let is_pattern = |rule: &&Rule| rule.key.contains('*') && !self.metrics.contains_key(&rule.key);
        let (patterns, mut exact): (Vec<_>, Vec<_>) = rules.0.iter().partition(is_pattern);
        for Rule { key, declared, .. } in patterns {
            let mut own = declared.clone();
            // The masks for everything add up.
            if key == "*" && !own.mask.is_empty() {
                let masks: IndexSet<_> = self.rules.of(&[""]).mask.lines().chain(declared.mask.lines()).collect();
                own.mask = masks.into_iter().collect::<Vec<_>>().join("\n");
            }
            self.rules.patterns.push((key.clone(), own));
            if !key.ends_with('*') {
                self.rules.patterns.push((format!("{key}.*"), declared.clone()));
            }
        }
        exact.sort_by_key(|rule| outer_paths(&rule.key).count());
        for Rule { key, declared, .. } in exact {
            let mut declared = declared.clone();
            // A key that says how to compare a value keeps it, although a weaker rule ignores it.
            let names: Vec<_> = outer_paths(key).collect();
            let says_how = declared != Declared { unit: declared.unit.clone(), ..Declared::default() };
            let is_ignored = self.rules.of(&[&names[..], &[key]].concat()).ignore == Some(true);
            if says_how && is_ignored && self.rules.exact.get(key).is_none_or(|own| own.ignore.is_none()) {
                declared.ignore.get_or_insert(false);
            }
            // Replacing a unit that the file states would hide a change of that unit.
            if stated_units.contains(key) {
                declared.unit.clear();
            }
            self.rules.add_exact(key, &declared);
            if !self.metrics.contains_key(key) {
                self.rules.patterns.push((format!("{key}.*"), declared));
            }
        }
        if !rules.0.is_empty() || self.meta.is_some() {
            self.gather_vectors();
        }
    }

    /// Returns those of `keys` that name nothing in this record, not even something that it ignores.
    pub(crate) fn unmatched<'a>(&self, keys: impl Iterator<Item = &'a str>) -> IndexSet<&'a str> {
        let keys = keys.filter(|&key| !self.metrics.contains_key(key) && !self.ignores(key));
        let (mut patterns, exact): (Vec<_>, Vec<_>) = keys.partition(|key| key.contains('*'));
        let mut exact: IndexSet<_> = exact.into_iter().collect();
        let inner = self.metrics.iter().filter(|(_, value)| !value.is_scalar());
        let columns =
            inner.flat_map(|(key, value)| super::Column::all(key, value)).map(|column| column.name().to_owned());
        for name in self.metrics.keys().chain(self.ignored()).cloned().chain(columns) {
            if patterns.is_empty() && exact.is_empty() {
                break;
            }
            for path in outer_paths(&name).chain([&*name]) {
                patterns.retain(|pattern| !fits(pattern, path));
                exact.swap_remove(path);
            }
        }
        patterns.into_iter().chain(exact).collect()
    }
}
