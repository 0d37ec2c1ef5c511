use crate::{change, project};

#[test]
fn ci_reports_tell_failures_crashes_skips_and_drift_apart() {
    let project = project("a calm, b calm, c calm, d calm, e calm");
    project.run("accept").exits(0);
    project.write("lab.toml", "[chapters.f]\ncommand = ['no-such-program']");
    change(&project, "a calm, b calm 1.5, c calm 1.01, d skip");
    project.run("").exits(1);
    insta::assert_snapshot!("markdown_summary", project.read("out/summary.md"));
    let junit = project.read("out/junit.xml");
    let untimed: String = junit
        .split(" time=\"")
        .enumerate()
        .map(|(i, part)| if i == 0 { part } else { part.split_once('"').unwrap().1 })
        .collect();
    insta::assert_snapshot!("junit", untimed);
    let page = project.read("out/report.html");
    let places = ["<h1>FAIL", "id=\"failures\"", "id=\"drift\"", "How high does it go?", "arc_m over its baseline"]
        .map(|text| page.find(text).unwrap());
    assert!(places.is_sorted());
    let drifting = page.split("<section").find(|section| section.starts_with(" id=\"c2\"")).unwrap();
    let (shown, folded) = drifting.split_once("<details><summary>1 other plot</summary>").unwrap();
    assert!(shown.contains("arc_m over its baseline") && folded.contains("<svg") && !page.contains("<script"));
}

#[test]
fn users_text_stays_text_everywhere() {
    let project = project("a markup");
    let ran = project.run("").exits(1);
    assert_eq!(ran.stdout.lines().filter(|line| line.starts_with("exit_code=")).collect::<Vec<_>>(), ["exit_code=1"]);
    project.run("sweep a --vary gain=1,2").exits(0);
    project.run("scorecard").exits(1);
    for file in ["report.html", "sweep.html", "scorecard.html", "plots/a.markup.svg", "junit.xml", "summary.md"] {
        let text = project.read(&format!("out/{file}"));
        assert!(text.contains("&lt;script&gt;") && !text.contains("<script") && !text.contains('\u{1b}'), "{file}");
    }
    let markdown = project.read("out/summary.md");
    assert!(!markdown.contains("[a](") && !markdown.contains("@all") && !markdown.contains("; | "));
    assert!(!project.read("out/sweep.csv").contains("\"=1"));
}

#[test]
fn the_reports_of_a_large_lab_stay_small() {
    let chapters: Vec<_> =
        (0..500).map(|index| format!("c{index} calm {}", if index % 2 == 1 { 2 } else { 1 })).collect();
    let project = project(&chapters.join(", "));
    project.run("").exits(1);
    let page = project.read("out/report.html");
    assert!(page.len() < 2_000_000 && page.contains("id=\"c499\""));
    assert!(project.read("out/summary.md").len() < 65_000);
}

#[test]
fn a_scorecard_is_held_to_its_known_failures() {
    let project = project("a calm");
    insta::assert_snapshot!(project.run("scorecard").exits(0).stdout);
    let expected = serde_json::json!([
        {"subject": "ours", "chapter": "a", "gate": "apex", "result": "pass", "witness": null},
        {"subject": "theirs", "chapter": "a", "gate": "apex", "result": "fail", "witness": "a standing jump"},
    ]);
    assert_eq!(project.json("out/scorecard.json"), expected);
    change(&project, "a calm 3");
    project.run("scorecard").exits(1).says("unexpected=1");
    project.run("faults").exits(1).says("fails without it too");
}
