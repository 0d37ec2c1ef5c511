//! Checks docs/chapters.md against a run of the lab. With `UPDATE_DOCS=1` it rewrites the generated parts: each
//! chapter's heading and question, and each number that a comment follows, as `figures` describes.

mod figures;

use std::{env, fs};

use driftlab_rig::Project;
use serde_json::Value;

use crate::{lab, repository};

const UPDATE: &str = "UPDATE_DOCS=1 cargo test -p lab --test cli manual";
const PARTS: [&str; 2] = ["**Found.**", "**Choosing.**"];

/// What the lab reports about one chapter at its default parameters.
struct Chapter {
    /// Its entry in `lab list`.
    listing: Value,
    record: Value,
}

impl Chapter {
    fn id(&self) -> &str {
        text(&self.listing["id"])
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn run_chapters(project: &Project) -> Vec<Chapter> {
    let listings: Vec<Value> = serde_json::from_str(&project.run("list --format json").exits(0).stdout).unwrap();
    project.run("--out out").exits(0);
    let chapter =
        |listing: Value| Chapter { record: project.json(&format!("out/{}.json", text(&listing["id"]))), listing };
    listings.into_iter().map(chapter).collect()
}

fn section(project: &Project, chapter: &Chapter, old: &str) -> String {
    let id = chapter.id();
    let starts = PARTS.map(|part| old.find(part).unwrap_or_else(|| panic!("The section on {id} needs a {part} part.")));
    assert!(starts.is_sorted(), "The section on {id} must have its parts in the order {PARTS:?}.");
    let (name, question) = (text(&chapter.listing["name"]), text(&chapter.listing["question"]));
    format!("\n## {id} {name}\n\n{question}\n\n") + &figures::refresh(project, chapter, &old[starts[0]..])
}

fn check_or_update(page: &str, expected: &str) {
    let path = repository().join(page);
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, expected).unwrap();
    }
    let found = fs::read_to_string(path).unwrap();
    let difference = found.lines().zip(expected.lines()).find(|(found, expected)| found != expected);
    assert!(found == expected, "{page} is out of date. Run `{UPDATE}`, and read the changes.\n{difference:#?}");
}

#[test]
fn the_pages_on_the_chapters_agree_with_a_run() {
    let project = lab();
    let chapters = run_chapters(&project);

    let page = fs::read_to_string(repository().join("docs/chapters.md")).unwrap();
    let parts: Vec<_> = page.split("\n## ch").collect();
    assert_eq!(parts.len() - 1, chapters.len(), "docs/chapters.md needs one section for each chapter.");
    let mut expected = parts[0].to_owned();
    for (chapter, old) in chapters.iter().zip(&parts[1..]) {
        assert!(format!("ch{old}").starts_with(chapter.id()), "The section on {} is out of order.", chapter.id());
        expected += &section(&project, chapter, old);
    }
    check_or_update("docs/chapters.md", &expected);
}

#[test]
fn the_list_of_gates_gives_each_its_sentence() {
    let listed = lab().run("list bounce --gates").exits(0).says("ch10 bounce").says("  first_peak\n").stdout;
    assert!(listed.contains("simulate_at_special") && !listed.contains(" must be below "), "{listed}");
}
