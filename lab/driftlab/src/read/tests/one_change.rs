//! Changing one digit or letter anywhere in a file gives a difference or an error, and never a pass.

use proptest::prelude::*;

use super::{file, read};
use crate::diff::{Diff, Options};

/// No number here has more digits than the default tolerance sees. None is a zero with an exponent.
const FILES: [(&str, &str); 12] = [
    ("a.csv", "Drop test 3\n# solver: euler, dt=0.5\nt,y,mode\ns,m,\n0,1.5,up\n# at 0.25\n1,2e-3,down\nmean 0.75\n"),
    ("a.csv", "sep=;\nRun 7;;\nid;mask;mass\na1;0011;1.234,5\nb2;0e12;0,5\n;;\n"),
    ("a.csv", ",x,hit,list\n0,1.5,True,1 2 3\n1,nan,False,\"(0.5, 10)\"\n"),
    ("a.tsv", "\"t\"\t\"x\"\n\"1\"\t0\t1.5\n\"2\"\t1\t-inf\n"),
    ("a.tsv", "# by hand\n# step file vmax\n0 out/a-000 24.5\n1   \"\"   1.2500-104\nthe end\n"),
    ("a.csv", "| n | x |\n|---|---|\n| 10 | 2.5 |\n| 20 | 3.5 |\n"),
    ("a.csv", "energy\nJ\n1.5\n\n20.25\n"),
    ("a.json", r#"{"run": {"id": "a01", "ok": true}, "p": [{"x": 1.5, "n": 10}, {"x": -2e-3, "n": null}]}"#),
    ("a.jsonl", "{\"t\":0,\"e\":\"spawn\"}\n{\"t\":0.5,\"e\":\"hit\",\"j\":[1,2.5]}\n"),
    ("a.log", "[09:05:01] v1.2.3 step 12: dt=1e-3, 0.01-100 Hz\ncrc 0x1F 17cc37e18 0e123456 part.10 0.3m2 nan\n"),
    ("a.yaml", "car:\n  wheel_2:\n    radius: 0.3\n    tags: [a, 0011]\n  id: 550e8400-e29b-41d4\n"),
    ("a.svg", "<path id=\"p1\" fill=\"#0e12f0\" d=\"M92.132,-2A2,2 0 0,1 1.25,1e-16Z\"/>\n"),
];

/// Returns whether a letter in place of another may only spell the same value in another way.
fn is_respelled(before: &str, old: char, new: char) -> bool {
    let is_exponent = before.ends_with(|c: char| c.is_ascii_digit()) && [old, new].iter().all(|c| "eEdD".contains(*c));
    old.eq_ignore_ascii_case(&new) || is_exponent
}

proptest! {
    #![proptest_config(crate::testing::seeded(1024))]

    #[test]
    fn no_reader_passes_a_changed_digit_or_letter(
        (name, text) in prop::sample::select(&FILES[..]),
        place: prop::sample::Index,
        new in prop_oneof![prop::char::range('0', '9'), prop::char::range('a', 'z'), prop::char::range('A', 'Z')],
    ) {
        let places: Vec<_> = text.char_indices().filter(|(_, c)| c.is_ascii_alphanumeric()).collect();
        let &(at, old) = place.get(&places);
        prop_assume!(!is_respelled(&text[..at], old, new));
        let changed = format!("{}{new}{}", &text[..at], &text[at + 1..]);
        if let Ok(record) = file(name, changed.as_bytes()) {
            let diff = Diff::of_chapter("", Some(&read(name, text)), Some(&record), &Options::default());
            prop_assert!(diff.is_different(), "{changed}");
        }
    }
}
