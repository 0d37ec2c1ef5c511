//! Turns a document into metrics. Each value outside an array gets a key of its own, but a vector stays whole.

use indexmap::{IndexMap, IndexSet};

use super::{Item, META_KEY, ROOT_KEY, Record, Shape, Value, outer_paths};

/// The keys of a vector, of which it has at least the first two.
const COMPONENTS: [&str; 4] = ["x", "y", "z", "w"];

impl Record {
    /// Makes a record of a JSON document or a serialised value. `{"run": {"loss": 1}}` gives the metric `run.loss`.
    pub(crate) fn from_document(document: Value) -> Self {
        let mut record = Self::default();
        flatten(String::new(), document, &mut record.metrics);
        record.gather_vectors();
        record
    }

    /// Joins the metrics `p.x`, `p.y` and so on into the vector `p`, and splits every other object.
    ///
    /// The whole document is one vector only if a rule says so, since a result may well have the metrics `x` and `y`.
    pub(crate) fn gather_vectors(&mut self) {
        let is_object = |value: &Value| matches!(value, Value::Object(object) if !object.is_empty());
        if self.metrics.values().any(is_object) {
            for (key, value) in std::mem::take(&mut self.metrics) {
                if is_object(&value) {
                    flatten(if key == ROOT_KEY { String::new() } else { key }, value, &mut self.metrics);
                } else {
                    self.metrics.insert(key, value);
                }
            }
        }
        let vectors = self.vector_paths();
        if vectors.is_empty() {
            return;
        }
        for (key, value) in std::mem::take(&mut self.metrics) {
            let (path, component) = key.rsplit_once('.').unwrap_or((ROOT_KEY, &key));
            if !vectors.contains(path) {
                self.metrics.insert(key, value);
            } else if let Value::Object(vector) =
                self.metrics.entry(path.into()).or_insert(Value::Object(Box::default()))
            {
                vector.insert(component.into(), value);
            }
        }
    }

    fn vector_paths(&self) -> IndexSet<String> {
        let components = |prefix: &str| {
            let is_number = |key: &&&str| {
                self.metrics.get(&format!("{prefix}{key}")).is_some_and(|x| x.as_f64().is_some() || *x == Value::Null)
            };
            COMPONENTS.iter().take_while(is_number).count()
        };
        let mut inside: IndexMap<&str, usize> =
            self.metrics.keys().filter_map(|key| Some((key.strip_suffix(".y")?, 0))).collect();
        if !inside.is_empty() {
            for path in self.metrics.keys().flat_map(|key| outer_paths(key).chain([key.as_str()])) {
                inside.get_mut(path).into_iter().for_each(|count| *count += 1);
            }
        }
        let root_is_wanted = self.rules.exact.contains_key(ROOT_KEY)
            || matches!(self.rules.of(&[ROOT_KEY]).shape, Some(Shape::Point | Shape::Rotation));
        let root =
            (root_is_wanted && self.metrics.len() > 1 && components("") == self.metrics.len()).then_some(ROOT_KEY);
        let vectors =
            inside.into_iter().filter(|(path, count)| *count > 1 && components(&format!("{path}.")) == *count);
        vectors.map(|(path, _)| path).chain(root).map(String::from).collect()
    }

    /// Returns a metric, or a component of one that is a vector.
    pub(crate) fn value(&self, key: &str) -> Option<&Value> {
        let component = || {
            let (path, component) = key.rsplit_once('.').unwrap_or((ROOT_KEY, key));
            if let Value::Object(vector) = self.metrics.get(path)? { vector.get(component) } else { None }
        };
        self.metrics.get(key).or_else(component)
    }

    /// Returns the name and the value of everything that is not in an array.
    pub(crate) fn scalars(&self) -> impl Iterator<Item = (String, Item<'_>)> {
        let lone = self.metrics.iter().filter(|(_, value)| value.as_array().is_none());
        let columns = lone.flat_map(|(key, value)| super::Column::all(key, value));
        columns.map(|column| (column.name().to_owned(), column.get(0))).filter(|(_, item)| item.is_scalar())
    }
}

fn flatten(path: String, value: Value, metrics: &mut IndexMap<String, Value>) {
    match value {
        Value::Object(object) if path.is_empty() || !object.is_empty() => {
            for (key, value) in *object {
                flatten(Value::path_to(&path, &key), value, metrics);
            }
        }
        leaf => {
            let key = match path.as_str() {
                "" => ROOT_KEY.into(),
                META_KEY => format!("{path:?}"),
                _ => path,
            };
            metrics.insert(key, leaf);
        }
    }
}
