//! `rig simulate FILE`: a chaotic program for `lab.toml` that takes anchors.
//!
//! Two bodies follow the logistic map for 60 steps. The words of `code.txt` stand for edits of the program.

use std::fmt::Write;
use std::path::Path;

use crate::noisy::build_error;

pub(crate) fn simulate(file: &str) {
    let code = std::fs::read_to_string("code.txt").unwrap_or_default();
    let has = |word: &str| code.split_whitespace().any(|other| other == word);
    let anchors = std::env::var("LAB_ANCHORS").ok().map(|path| std::fs::read_to_string(path).unwrap());
    std::fs::write("given.txt", anchors.as_deref().unwrap_or("free")).unwrap();
    let is_csv = file.ends_with(".csv");
    let number = |line: &str| line.trim_end_matches('}').rsplit([',', ':']).next().unwrap().parse::<f64>().unwrap();
    let mut anchors = anchors.iter().flat_map(|text| text.lines().skip(usize::from(is_csv))).map(number);
    let round = |x: f64| if has("f32") { f64::from(x as f32) } else { x };
    let (mut bodies, mut rows) = ([("ball", 0.3), ("crate", 0.6)], String::from(if is_csv { "t,id,x\n" } else { "" }));
    for step in 0..60 {
        for (id, x) in &mut bodies {
            let rate = if has("late-bug") && step >= 50 && *id == "crate" { 3.861 } else { 3.9 };
            *x = round(rate * (1.0 + build_error()) * *x * (1.0 - *x));
            let anchor = anchors.next().filter(|_| !has("deaf")).unwrap_or(*x);
            let shown = if has("echo") || has("echo-crate") && *id == "crate" { anchor } else { *x };
            // An engine may change a state as it takes it, as when it normalises a rotation.
            let shown = if has("shrunk") { 0.9 * anchor + 0.1 * *x } else { shown };
            let (t, shown) =
                (f64::from(step) / 4.0, if has("few-digits") { format!("{shown:.6}") } else { format!("{shown:?}") });
            if is_csv {
                writeln!(rows, "{t:?},{id},{shown}").unwrap();
            } else {
                writeln!(rows, r#"{{"t": {t:?}, "id": "{id}", "x": {shown}}}"#).unwrap();
            }
            *x = anchor;
        }
    }
    std::fs::write(Path::new(&std::env::var("LAB_OUT").unwrap()).join(file), rows).unwrap();
}
