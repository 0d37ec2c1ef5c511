//! The rules that a record holds, and which of them apply to a column.

use indexmap::IndexMap;

use super::{Declared, Tolerance};

/// All that is declared about the metrics of a record.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct StoredRules {
    /// By the name of a metric or of a column inside one. These beat the patterns.
    pub exact: IndexMap<String, Declared>,
    /// A later pattern beats an earlier one.
    pub patterns: Vec<(String, Declared)>,
}

impl StoredRules {
    /// Adds a rule that beats the earlier ones of its kind. `key` is a pattern if it has a `*`.
    pub(crate) fn add(&mut self, key: &str, declared: Declared) {
        if key.contains('*') {
            self.patterns.push((key.into(), declared));
        } else {
            self.add_exact(key, &declared);
        }
    }

    pub(crate) fn add_exact(&mut self, name: &str, declared: &Declared) {
        if *declared != Declared::default() {
            let earlier = self.exact.entry(name.into()).or_default();
            *earlier = earlier.borrowed().overlaid(declared.borrowed()).owned();
        }
    }

    /// Returns what holds for a column with these [`names`](super::Column::names). It inherits from the columns around
    /// it.
    pub(crate) fn of(&self, names: &[impl AsRef<str>]) -> Declared<&str> {
        let matching =
            self.patterns.iter().filter(|(pattern, _)| names.iter().any(|name| fits(pattern, name.as_ref())));
        let exact = names.iter().filter_map(|name| self.exact.get(name.as_ref()));
        let all = matching.map(|(_, declared)| declared).chain(exact);
        all.fold(Declared::NOTHING, |rule, later| rule.overlaid(later.borrowed()))
    }

    /// Returns the tolerance that the exact key `name` declares. It is never one that a column inherits.
    pub(crate) fn exact_tolerance(&self, name: &str) -> Option<Tolerance> {
        self.exact.get(name)?.tolerance
    }

    pub(crate) fn has_exact_key(&self, name: &str) -> bool {
        self.exact.contains_key(name)
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = (&String, &Declared)> {
        self.patterns.iter().map(|(pattern, declared)| (pattern, declared)).chain(&self.exact)
    }
}

/// Returns whether `name` fits `pattern`, in which `*` stands for any run of characters.
pub(crate) fn fits(pattern: &str, name: &str) -> bool {
    let Some((start, pattern)) = pattern.split_once('*') else { return pattern == name };
    let (middle, end) = pattern.rsplit_once('*').unwrap_or(("", pattern));
    let between = name.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
    between.and_then(|rest| middle.split('*').try_fold(rest, |rest, part| Some(rest.split_once(part)?.1))).is_some()
}

/// Returns the paths that lie around `name`, outermost first: `a` and `a.b` for `a.b.c`.
pub(crate) fn outer_paths(name: &str) -> impl DoubleEndedIterator<Item = &str> {
    name.match_indices('.').map(|(dot, _)| &name[..dot])
}

/// Returns whether `name` lies inside the object at `path`.
pub(crate) fn is_inside(name: &str, path: &str) -> bool {
    name.strip_prefix(path).is_some_and(|rest| rest.starts_with('.'))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{absolute, relative};

    #[test]
    fn a_star_is_any_run_of_characters() {
        for (pattern, name) in
            [("*", ""), ("*.angle", "a.b.angle"), ("a*b*c", "abc"), ("a*b*c", "a_c_b_c"), ("é*", "é")]
        {
            assert!(fits(pattern, name), "{pattern} {name}");
        }
        for (pattern, name) in [("a*a", "a"), ("*.angle", "angle"), ("a*b*c", "ac"), ("a", "ab"), ("a*bc*c", "abc")] {
            assert!(!fits(pattern, name), "{pattern} {name}");
        }
    }

    #[test]
    fn an_exact_key_beats_a_pattern_and_a_later_rule_an_earlier_one() {
        let mut rules = StoredRules::default();
        let nothing = Declared::default;
        rules.add("rows.x", Declared { tolerance: Some(relative(1.0)), ..nothing() });
        rules.add("*", Declared { tolerance: Some(absolute(2.0)), period: Some(1.0), over: "t".into(), ..nothing() });
        rules.add("*.x", Declared { period: Some(3.0), ..nothing() });
        let x = rules.of(&["rows", "rows.x"]);
        assert_eq!((x.tolerance, x.period, x.over), (Some(relative(1.0)), Some(3.0), "t"));
        let y = rules.of(&["rows", "rows.y"]);
        assert_eq!((y.tolerance, y.period), (Some(absolute(2.0)), Some(1.0)));
    }
}
