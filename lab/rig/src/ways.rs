//! The values of `value.json` and the rules of `rules.json`, through `assert_snapshot!` and through a Rust chapter.

use driftlab::{Chapter, Lab, Scale};
use serde_json::Value;

fn read(file: &str) -> Value {
    serde_json::from_str(&std::fs::read_to_string(file).unwrap()).unwrap()
}

fn rules() -> Vec<(String, Scale)> {
    let add = |scale: Scale, (key, value): (&String, &Value)| match (key.as_str(), value.as_str()) {
        ("abs", _) => scale.abs(value.as_f64().unwrap()),
        ("rel", _) => scale.rel(value.as_f64().unwrap()),
        ("as", Some("point")) => scale.as_point(),
        ("over", Some("t")) => scale.over("t"),
        ("by", Some("id")) => scale.by("id"),
        ("resample", _) => scale.resample(),
        ("ignore", _) => scale.ignore(),
        _ => panic!("the rig does not know the rule {key} = {value}"),
    };
    let scale = |keys: &Value| keys.as_object().unwrap().iter().fold(Scale::PLAIN, add);
    read("rules.json").as_object().unwrap().iter().map(|(key, keys)| (key.clone(), scale(keys))).collect()
}

/// Returns whether the assertion holds. It takes up to two rules.
pub(crate) fn assertion_holds() -> bool {
    let assert = || {
        let mut rules = rules().into_iter();
        let [a, b] = [(); 2].map(|()| rules.next().unwrap_or(("*".into(), Scale::PLAIN)));
        driftlab::assert_snapshot!(read("value.json"), a.0 => a.1, b.0 => b.1);
    };
    std::thread::Builder::new().name("ways".into()).spawn(assert).unwrap().join().is_ok()
}

pub(crate) fn chapter(id: &str) -> Chapter {
    let run = |lab: &mut Lab| {
        read("value.json").as_object().unwrap().iter().for_each(|(key, value)| record(lab, key, value));
        rules().into_iter().for_each(|(key, scale)| lab.rule(&key, scale));
    };
    Chapter::new(id, id, run).snapshot_only()
}

fn record(lab: &mut Lab, name: &str, value: &Value) {
    match value {
        Value::Object(fields) => fields.iter().for_each(|(key, value)| record(lab, &format!("{name}.{key}"), value)),
        Value::Array(items) if items[0].is_i64() => {
            _ = lab.metric(name, Vec::from_iter(items.iter().map(Value::as_i64)), Scale::PLAIN)
        }
        Value::Array(items) => _ = lab.metric(name, Vec::from_iter(items.iter().map(Value::as_f64)), Scale::PLAIN),
        _ if value.is_i64() => _ = lab.metric(name, value.as_i64(), Scale::PLAIN),
        _ => _ = lab.metric(name, value.as_f64(), Scale::PLAIN),
    }
}
