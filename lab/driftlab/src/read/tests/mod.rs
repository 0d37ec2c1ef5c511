//! Each reader against the JSON that holds the same values.

mod csv;
mod numpy;
mod one_change;

use proptest::prelude::*;

use super::file;
use crate::record::{Record, Shape, Value};

#[track_caller]
fn read(name: &str, bytes: impl AsRef<[u8]>) -> Record {
    file(name, bytes.as_ref()).unwrap_or_else(|error| panic!("{}: {error}", bytes.as_ref().escape_ascii()))
}

/// Returns the metrics as compact JSON, with `'` for `"`.
#[track_caller]
fn metrics(name: &str, bytes: impl AsRef<[u8]>) -> String {
    serde_json::to_string(&read(name, bytes).metrics).unwrap().replace('"', "'")
}

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, cause: &str) {
    let Err(error) = file(name, bytes.as_ref()) else { panic!("it was read, and not refused with {cause:?}") };
    assert!(error.to_string().contains(cause), "no {cause:?} in: {error}");
}

#[test]
fn json_has_the_infinities_of_godot_and_c() {
    let json = r#"{"a": inf, "b": [-inf, nan, null, 1e99999,-1e99999], "c": [{"x": nan}], "inf": "nan inf"}"#;
    assert_eq!(
        metrics("a.json", json),
        "{'a':'inf','b':['-inf','NaN',null,'inf','-inf'],'c':[{'x':'NaN'}],'inf':'nan inf'}"
    );
    assert_refused("a.json", "[2e99999]", "too large");
    assert_refused("a.json", "[inf,\n nan, oops]", "line 2, column 7");
    assert_refused("a.json", "[info]", "line 1, column 2");
    let of_c = r#"[NaN, -Infinity, -nan(ind), 1.#INF00, "+Inf", "∞", -0, 0]"#;
    assert_eq!(metrics("a.json", of_c), "{'[root]':['NaN','-inf','NaN','inf','inf','inf',-0.0,0]}");
}

#[test]
fn fewer_columns_fit_than_lone_values_and_fewer_still_beside_many_values() {
    let most = |values, depth| {
        let mut budget = super::Budget::default();
        budget.add_values(values).unwrap();
        (0..).take_while(|_| budget.add_series(8, depth).is_ok()).count()
    };
    assert!((2_000_000..2_200_000).contains(&most(0, 0)));
    assert!((500_000..600_000).contains(&most(0, 1)));
    assert!((8000..9000).contains(&most(super::Budget::MAX_VALUES, 1)));
}

#[test]
fn json_whose_names_would_fill_the_memory_is_refused() {
    let keys: Vec<_> = (0..1000).map(|index| format!(r#""{index}":0"#)).collect();
    let object = format!(r#"{{"{}": {{{}}}}}"#, "k".repeat(1 << 20), keys.join(","));
    assert_refused("a.json", &object, "too many different keys");
    assert_refused("a.json", format!("[{object}]"), "too many different keys");
    assert_refused("a.jsonl", &object, "too many different keys");
}

#[test]
fn json_lines_have_a_metric_for_each_field() {
    let lines = "{\"t\":0,\"p\":[1,2]}\r\n\n{\"hit\":null,\"t\":0.5,\"p\":[3,nan]}\n{\"t\":1}";
    let expected = "{'t':[0,0.5,1],'p':[[1,2],[3,'NaN'],'(missing)'],'hit':['(missing)',null,'(missing)']}";
    assert_eq!(metrics("a.jsonl", lines), expected);
    assert_eq!(read("a.NDJSON", lines).rules.of(&["p"]).over, "t");
    assert_eq!(metrics("a.jsonl", "\n"), "{'[root]':[]}");
    assert_eq!(metrics("a.jsonl", "[1,2]\n[3,4]\n"), "{'[root]':[[1,2],[3,4]]}");
}

#[test]
fn a_broken_json_line_is_named() {
    assert_refused("a.jsonl", "{\"x\":1}\n{\"x\":2,\"x\":3}\n", "line 2");
    assert_refused("a.jsonl", "{\"x\":1}\n[2]\n", "line 2, column 1: this is not an object");
    assert_refused("a.jsonl", "{\"x\":1}\n{\"x\":", "line 2, column 5: the JSON is cut off");
    let sparse: String = (0..3000).map(|index| format!("{{\"{index}\":0}}\n")).collect();
    assert_refused("a.jsonl", sparse, "most rows lack most fields");
}

#[test]
fn another_file_is_json_or_text_or_bytes() {
    assert_eq!(metrics("a.out", r#"{"x": 1}"#), "{'x':1}");
    let utf16: Vec<_> = "\u{feff}x 1\r\n\r\ny 2\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [b"x 1\n\ny 2", &b"x 1 \r\n\r\ny 2\r\n\r\n"[..], b"x 1\r\ry 2\r", &utf16] {
        assert_eq!(metrics("log", bytes), "{'text':['x 1','','y 2']}");
    }
    assert_eq!(read("log", "x").rules.of(&["text"]).shape, Some(Shape::Text));
    for bytes in [&b"a\0b"[..], b"caf\xe9", b"\xff\xfe\x00\xd8a\x00"] {
        assert_eq!(read("a.bin", bytes).metrics["bytes"], Value::Integer(bytes.len() as i128));
    }
    assert_eq!(super::hash(b""), "ef46db3751d8e999", "the published XXH64 of no bytes");
}

proptest! {
    #![proptest_config(crate::testing::seeded(256))]

    #[test]
    fn no_text_makes_a_reader_panic(text in "([-0-9,;.\"# \t\r\n\\[\\]{}:té]|nan|sep=){0,40}") {
        for name in ["a.csv", "a.jsonl", "a.json", "a.txt"] {
            drop(file(name, text.as_bytes()));
        }
    }
}
