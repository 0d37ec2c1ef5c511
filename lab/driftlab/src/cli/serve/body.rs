//! The body of a test's chapter. It has the package run the test once, and records what comes back.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use indexmap::{IndexMap, IndexSet};

use super::values::{Reader, Widths};
use super::wire::{self, Answer, Call, Request, Verb};
use crate::chapter::Lab;
use crate::record::{Array, Declared, META_KEY, ROOT_KEY, Shape, Value};

/// What the runs of one test share.
#[derive(Default)]
pub(super) struct Body {
    all_f32: bool,
    /// Some anchored series holds both types of float, which a record cannot tell apart.
    mixes_floats: AtomicBool,
    is_abandoned: AtomicBool,
}

impl Body {
    pub(super) fn new(all_f32: bool) -> Self {
        Self { all_f32, ..Self::default() }
    }

    /// Returns whether the package went away during a run. Nothing may be stored then.
    pub(super) fn is_abandoned(&self) -> bool {
        self.is_abandoned.load(Relaxed)
    }

    pub(super) fn run(&self, lab: &mut Lab) {
        self.start(lab);
        if let Err(problem) = self.converse(lab) {
            lab.fail(problem);
        }
    }

    fn start(&self, lab: &mut Lab) {
        let (stored, moves) = (lab.params.anchors.clone(), lab.params.jitter_seed != 0);
        let may_be_f32 = |x: f64| self.all_f32 || (self.mixes_floats.load(Relaxed) && f64::from(x as f32) == x);
        let moved = stored.as_ref().filter(|_| moves);
        let moved = moved.map(|stored| stored.moved(|x, is_f32| lab.moved(x, is_f32 || may_be_f32(x))));
        let anchors = moved.as_ref().or(stored.as_deref()).map(|anchors| &anchors.record.metrics);
        wire::send(&Answer::Run { anchors, moves, rounding: lab.params.rounding });
    }

    fn converse(&self, lab: &mut Lab) -> Result<(), String> {
        while let Some((request, floats)) = wire::receive() {
            let answer = match request.map_err(|error| error.to_string())? {
                Request::Rule(name, keys) => rule(&name, &keys).map(|_| Value::Null),
                Request::Jitter(value) => {
                    Reader::new(&floats, self.all_f32, &mut |x, is_f32| lab.moved(x, is_f32)).read(&value, "input")
                }
                Request::Ended(calls) => return self.record(lab, calls, &floats),
                Request::Failed(problem) => return Err(problem),
                Request::Test(_) | Request::Unused(_) => break,
            };
            wire::send(&answer.map_or_else(Answer::Error, Answer::Value));
        }
        self.is_abandoned.store(true, Relaxed);
        Err("the test did not end".into())
    }

    fn record(&self, lab: &mut Lab, calls: Vec<Call>, floats: &[f64]) -> Result<(), String> {
        let mut unchanged = |x, _| x;
        let mut reader = Reader::new(floats, self.all_f32, &mut unchanged);
        let (mut names, mut rules) = (IndexSet::new(), IndexMap::new());
        let mut series: IndexMap<String, (Array, Widths)> = IndexMap::new();
        for Call(verb, name, value, keys) in calls {
            if let Some(keys) = keys {
                let declared = rule(&name, &keys)?;
                if *rules.entry(name.clone()).or_insert_with(|| declared.clone()) != declared {
                    return Err(format!(
                        "`{name}` is given two different rules; give it one, which holds for all of it"
                    ));
                }
            }
            reader.widths = Widths::default();
            let value = reader.read(&value, &name)?;
            if verb != Verb::Rule && !series.contains_key(&name) && !names.insert(name.clone()) {
                return Err(taken(&name));
            }
            match verb {
                Verb::Rule => {}
                Verb::Metric | Verb::Series => {
                    // A record marks only whole arrays as `f32`.
                    lab.notes.moved.has_f32 |= reader.widths.has_f32 && has_unmarked_floats(&value);
                    add(lab, name, value, verb == Verb::Series)?;
                }
                Verb::Sample | Verb::Anchor => {
                    if !series.contains_key(&name) {
                        add(lab, name.clone(), Array::default().into(), true)?;
                    }
                    if verb == Verb::Anchor && lab.meta.sampled.shift_remove(&name) {
                        lab.meta.anchored.insert(name.clone());
                    }
                    let (items, widths) = series.entry(name).or_default();
                    items.push(value.item());
                    widths.add(reader.widths);
                }
            }
        }
        for (name, (mut items, widths)) in series {
            let is_mixed = widths.has_f32 && widths.has_f64;
            self.mixes_floats.fetch_or(is_mixed && lab.meta.anchored.contains(&name), Relaxed);
            lab.notes.moved.has_f32 |= is_mixed;
            items.is_f32 = widths.is_f32();
            lab.metrics[&name] = items.into();
        }
        for path in &reader.complex {
            lab.stated.add_exact(path, &Declared { shape: Some(Shape::Point), ..Declared::default() });
        }
        rules.into_iter().for_each(|(name, declared)| lab.rules.add(&name, declared));
        if lab.metrics.values().all(is_empty) {
            return Err(
                "the test records no value, so it could never drift; call `metric`, `sample` or `anchor`".into()
            );
        }
        Ok(())
    }
}

fn rule(name: &str, keys: &Value) -> Result<Declared, String> {
    Declared::from_keys(keys.item()).map_err(|why| format!("the rule of `{name}`: {why}"))
}

/// Adds a metric. Each field of an object is a metric of its own.
fn add(lab: &mut Lab, key: String, value: Value, is_sampled: bool) -> Result<(), String> {
    if ["", META_KEY, ROOT_KEY].contains(&key.as_str()) {
        return Err(format!("a metric cannot be called {key:?}; give it another name"));
    }
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            fields.into_iter().try_for_each(|(field, value)| add(lab, Value::path_to(&key, &field), value, is_sampled))
        }
        _ if lab.metrics.contains_key(&key) => Err(taken(&key)),
        value => {
            lab.meta.sampled.extend((is_sampled && value.as_array().is_some()).then(|| key.clone()));
            lab.metrics.insert(key, value);
            Ok(())
        }
    }
}

fn taken(name: &str) -> String {
    format!("the name `{name}` is already taken; give each metric its own, or use `sample` for a series")
}

fn has_unmarked_floats(value: &Value) -> bool {
    match value {
        Value::Object(fields) => fields.values().any(has_unmarked_floats),
        Value::Array(array) => !array.is_f32 && !array.is_flat(),
        other => matches!(other, Value::Number(_)),
    }
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::Object(fields) => fields.is_empty(),
        other => other.as_array().is_some_and(|array| array.len() == 0),
    }
}
