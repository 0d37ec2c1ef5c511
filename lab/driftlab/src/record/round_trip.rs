//! Records survive their JSON, and other people's JSON is read as they meant it.

use proptest::num::f64::{ANY, SIGNALING_NAN};
use proptest::prelude::*;

use super::{Array, Item, Record, Value};
use crate::{Chapter, Digest, Scale, absolute, percent};

fn read(json: impl AsRef<[u8]>) -> Record {
    Record::from_json(json.as_ref()).unwrap()
}

fn refusal(json: impl AsRef<[u8]>) -> String {
    Record::from_json(json.as_ref()).unwrap_err().to_string()
}

proptest! {
    #![proptest_config(crate::testing::seeded(512))]

    #[test]
    fn every_class_of_f64_survives_bit_for_bit(x in ANY | SIGNALING_NAN, bits: u64, n: i64, text: String) {
        let series = [x, f64::from_bits(bits), f64::from(x as f32)];
        let chapter = Chapter::new("a", "a", move |lab| {
            let number = lab.metric("x", x, Scale::PLAIN);
            lab.metric("series", series.to_vec(), Scale::PLAIN);
            lab.metric("signed", n, Scale::PLAIN);
            lab.metric("unsigned", bits, Scale::PLAIN);
            lab.metric(&format!("k{text}"), format!("t{text}"), Scale::PLAIN);
            lab.check("g", number.below(x));
        });
        let written = chapter.run(&[]).unwrap().record;
        let back = read(written.to_json());
        let canonical = |x: f64| if x.is_nan() { f64::NAN } else { x }.to_bits();
        prop_assert_eq!(canonical(back.metrics["x"].as_f64().unwrap()), canonical(x));
        prop_assert_eq!(back.metrics["series"].as_series().unwrap().into_iter().map(canonical).collect::<Vec<_>>(), series.map(canonical));
        prop_assert_eq!(&back.metrics.as_slice()[2..], &written.metrics.as_slice()[2..]);
        prop_assert_eq!(back.to_json(), written.to_json());
    }

    /// Format 1 was first written by serde_json.
    #[test]
    fn numbers_and_texts_are_spelled_as_serde_json_spells_them(bits: u64, digits in -99_999_999..99_999_999_i64, power in -25..25, text in "(?s).*") {
        let short: f64 = format!("{digits}e{power}").parse().unwrap();
        let numbers: Vec<_> = [f64::from_bits(bits), short].into_iter().filter(|x| x.is_finite()).collect();
        prop_assert_eq!(Value::from_numbers(numbers.clone()).to_plain_text(), serde_json::to_string(&numbers).unwrap());
        let texts = Value::from(Array::from_iter([Item::Text(&text)]));
        prop_assert_eq!(texts.to_plain_text(), serde_json::to_string(&[&text]).unwrap());
    }

    #[test]
    fn no_bytes_make_the_reader_panic(bytes in prop::collection::vec(prop::sample::select(b"{}[]\",:-.0e9NI\\u\xff\xfe\0 n".to_vec()), 0..24)) {
        if let Err(error) = Record::from_json(&bytes) {
            prop_assert!(error.to_string().starts_with("line "));
        }
    }
}

/// Users' snapshots are these bytes. A dependency that prints a number differently must not slip in.
#[test]
fn the_bytes_are_pinned() {
    let chapter = Chapter::new("a", "a", |lab| {
        let small = lab.metric("small", 2.5e-7, Scale::new("m/s").abs(1e-5).ulps_f32(4));
        let large = lab.metric("large", 1e16, Scale::PLAIN.rel(0.5));
        lab.metric("odd", vec![-0.0, 1.0, 5e-324, f64::NAN, f64::INFINITY, f64::NEG_INFINITY], Scale::PLAIN);
        let hash = lab.metric("hash", Digest::from(255), Scale::PLAIN);
        lab.check("a", small.below(large.times(0.01)));
        lab.check("b", small.near(0.0, absolute(1.0) + percent(5.0)));
        lab.check("c", small.between(0, 1));
        lab.check("d", hash.equals("ff"));
        lab.check("e", large.below(1_u128 << 64));
    });
    let expected = r#"{
  "small_m_per_s": 2.5e-7,
  "large": 1e+16,
  "odd": [-0.0, 1.0, 5e-324, "NaN", "inf", "-inf"],
  "hash": "00000000000000ff",
  "_lab": {
    "format": 3,
    "status": "fail",
    "params": {},
    "metrics": {
      "small_m_per_s": {"unit": "m/s", "abs": 0.00001, "ulps_f32": 4},
      "large": {"rel": 0.5}
    },
    "gates": {
      "a": {"metric": "small_m_per_s", "below": {"of": "large", "times": 0.01}, "pass": true},
      "b": {"metric": "small_m_per_s", "near": 0.0, "abs": 1.0, "rel": 0.05, "pass": true},
      "c": {"metric": "small_m_per_s", "between": [0, 1], "pass": true},
      "d": {"metric": "hash", "equals": "ff", "pass": false},
      "e": {"metric": "large", "below": "18446744073709551616", "pass": true}
    }
  }
}
"#;
    assert_eq!(chapter.run(&[]).unwrap().to_json(), expected);
    assert_eq!(read(expected).to_json(), expected);
}

#[test]
fn byte_order_marks_are_understood() {
    let json = "\u{feff}{\r\n  \"höhe\": 0.5\r\n}\r\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| json.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for bytes in [json.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(read(bytes).metrics["höhe"], Value::Number(0.5));
    }
    assert!(refusal(&utf16(u16::to_le_bytes)[2..]).contains("UTF-16 without a byte-order mark"));
    assert!(refusal(b"{\"h\xf6he\": 1}").contains("save it as UTF-8"));
}

#[test]
fn each_language_s_nan_and_infinity_are_numbers() {
    let record = read(
        r#"{"a": [Infinity, "Infinity", "inf", "∞"], "b": [-Infinity, "-Infinity", "-inf"], "c": [NaN, "NaN", "nan"]}"#,
    );
    assert_eq!(record.metrics["a"], Value::from_numbers([f64::INFINITY; 4]));
    assert_eq!(record.metrics["b"], Value::from_numbers([f64::NEG_INFINITY; 3]));
    assert!(record.metrics["c"].as_series().unwrap().iter().all(|x| x.is_nan()));
}

#[test]
fn a_nested_value_is_not_a_key_with_a_dot() {
    let record = read(r#"{"run": {"loss": 1, "none": {}}, "run.loss": 2, "": {"a": 3}, "a": 4}"#);
    assert_eq!(record.metrics.keys().collect::<Vec<_>>(), ["run.loss", "run.none", r#""run.loss""#, r#""".a"#, "a"]);
}

#[test]
fn very_large_integers_keep_every_digit() {
    let json = format!("{{\n  \"a\": {},\n  \"b\": [{}]\n}}\n", "9".repeat(30), "9".repeat(400));
    assert_eq!(read(&json).to_json(), json);
}

#[test]
fn a_broken_file_is_placed_and_explained() {
    let deep = |levels: usize| "[".repeat(levels) + &"]".repeat(levels);
    assert_eq!(read(deep(128)).metrics.len(), 1);
    let meta = |rest: &str| format!(r#"{{"_lab": {{"format": 1, "status": "pass", {rest}}}}}"#);
    let cases = [
        (deep(129), "limit of 128"),
        ("{\n  \"a\": 1,\n}".into(), "line 3, column 1: not valid JSON"),
        ("{\"a\": 1} {\"a\": 2}".into(), "column 10"),
        (" \n".into(), "empty"),
        ("{\"a\": 1e999}".into(), "too large"),
        (meta(r#""metrics": {"a": {"rel": -1}}"#), "not negative"),
        (meta(r#""metrics": {"a": {"rell": 1}}"#), "rell"),
        (meta(r#""gates": {"g": {"metric": "a", "below": 1, "above": 0}}"#), "exactly one"),
        (meta(r#""gates": {"g": {"below": 1}}"#), "g: a gate needs `metric`"),
        (meta(r#""gates": {"g": {"metric": "a", "below": 1, "pass": "yes"}}"#), "it takes true or false"),
        (meta(r#""gates": {"g": {"metric": "a", "between": [1]}}"#), "two bounds"),
        (meta(r#""gates": []"#), "`gates` cannot be []; it takes a table"),
        (meta(r#""gate": {}"#), "unknown key `gate`; did you mean `gates`?"),
        (meta(r#""noise": {"a": {"jitter": [[0, -1]]}}"#), "a: a noise band is pairs"),
        (r#"{"_lab": {"format": 1}}"#.into(), "`status` must be"),
        (r#"{"_lab": 1}"#.into(), "`format` must be"),
    ];
    for (json, said) in cases {
        assert!(refusal(&json).contains(said), "{json}: {}", refusal(&json));
    }
}
