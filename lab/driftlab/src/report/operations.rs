//! The operations and promises of the contracts that take programs.

use serde_json::json;

use super::{columns, json::pretty, printable, words};
use crate::chapter::Chapter;
use crate::protocol::{Interface, Operation};

pub(crate) fn text(chapters: &[&Chapter]) -> String {
    let mut text = String::new();
    for (chapter, prefix, interface) in contracts(chapters) {
        text += &format!("# {}\n\n", printable(&words::title(&chapter.id, &chapter.name)));
        for operation in &interface.operations {
            let (request, answer) = example(prefix, operation).unwrap_or_default();
            let rows = [
                ("arguments:", &operation.arguments),
                ("result:", &operation.result),
                ("conventions:", &operation.conventions),
                ("lab:", &request),
                ("program:", &answer),
            ];
            text += &entry(&format!("{prefix}.{}", operation.name), &rows);
        }
        for promise in &interface.promises {
            let rows = [("values:", &promise.values), ("promise:", &promise.meaning)];
            text += &entry(&format!("{prefix}.{}=VALUE", promise.name), &rows);
        }
    }
    text
}

fn entry(name: &str, rows: &[(&str, &String)]) -> String {
    let rows = rows.iter().filter(|(_, text)| !text.is_empty());
    let rows: Vec<_> = rows.map(|&(label, text)| vec![label.to_owned(), text.clone()]).collect();
    format!("{}\n{}\n", printable(name), columns(&rows, "    "))
}

/// Returns one JSON list of operations and promises. The field `kind` says which each entry is.
pub(crate) fn json(chapters: &[&Chapter]) -> String {
    let mut entries = Vec::new();
    for (chapter, prefix, interface) in contracts(chapters) {
        entries.extend(interface.operations.iter().map(|operation| {
            let Operation { name, arguments, result, conventions, .. } = operation;
            let example =
                example(prefix, operation).map(|(request, answer)| json!({"request": request, "answer": answer}));
            json!({
                "name": format!("{prefix}.{name}"), "kind": "operation", "chapter": chapter.id,
                "arguments": arguments, "result": result, "conventions": conventions, "example": example,
            })
        }));
        entries.extend(interface.promises.iter().map(|promise| {
            json!({
                "name": format!("{prefix}.{}", promise.name), "kind": "promise", "chapter": chapter.id,
                "values": promise.values, "meaning": promise.meaning,
            })
        }));
    }
    pretty(&entries)
}

fn contracts<'a>(chapters: &[&'a Chapter]) -> impl Iterator<Item = (&'a Chapter, &'a str, Interface)> {
    chapters.iter().filter_map(|&chapter| {
        let programs = chapter.programs.as_ref()?;
        Some((chapter, programs.name.as_str(), (programs.interface)()))
    })
}

fn example(prefix: &str, operation: &Operation) -> Option<(String, String)> {
    let (arguments, answer) = operation.example.as_ref()?;
    Some((format!("{prefix}.{} {arguments}", operation.name).trim_end().to_owned(), answer.clone()))
}
