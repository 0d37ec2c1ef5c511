use crate::{change, project};

const CHAPTERS: &str = "a calm, b calm, c calm, d calm, e calm";

#[test]
fn merged_shards_say_what_a_whole_run_says() {
    let project = project(CHAPTERS);
    project.run("accept").exits(0);
    for (chapters, code) in [
        (CHAPTERS, 0),
        ("a calm, b calm, c calm, d calm 1.01", 3),
        ("a calm 2, b calm 1.01, c skip, d exit, e calm", 1),
    ] {
        change(&project, chapters);
        let whole = project.run("--out whole").exits(code);
        for index in 1..=3 {
            project.run(&format!("--shard {index}/3 --out s{index}"));
        }
        assert_eq!(project.run("report s3 s1 s2").exits(code).transcript(), whole.transcript());
        assert_eq!(project.files("out/plots"), project.files("whole/plots"));
        assert_eq!(project.read("out/summary.md"), project.read("whole/summary.md"));
        assert_eq!(project.read("out/d.json"), project.read("whole/d.json"));
    }
}

#[test]
fn anything_but_each_shard_of_one_run_is_an_error() {
    let project = project(CHAPTERS);
    project.run("--shard 1/2 --out s1").exits(0).says("chapters=3");
    project.run("--shard 2/2 --out s2").exits(0).says("chapters=2");
    project.run("report s1 s2").exits(0);
    project.run("report s1").exits(2).says("shard 2/2 is missing");
    assert!(!project.path("out/summary.json").exists());
    project.run("report s1 s2 s1").exits(2).says("both hold shard 1/2");
    project.run("report s1 nowhere").exits(2).says("no run finished");
    for (flags, said) in [
        ("--shard 2/3", "number of shards"),
        ("a b --shard 2/2", "chapter lists"),
        ("--shard 2/2 --set gain=1", "--set"),
    ] {
        project.run(&format!("{flags} --out other")).exits(0);
        project.run("report s1 other").exits(2).says(said);
    }
    std::fs::remove_file(project.path("s2/b.json")).unwrap();
    project.run("report s1 s2").exits(2).says("b.json");
    for shard in ["0/2", "3/2", "1/0", "2"] {
        project.run(&format!("--shard {shard}")).exits(2).says("I/N");
    }
}
