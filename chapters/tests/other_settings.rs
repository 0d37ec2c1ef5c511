//! The chapters that take no subject, away from their defaults.

#[test]
fn the_chapters_that_take_no_subject_hold() {
    let chapters = driftlab_chapters::newest();
    for (id, settings) in [
        ("ch11", &["g=1.62", "b=0"][..]),
        ("ch12", &["seed=2", "particles=1"]),
        ("ch13", &["seed=2", "charges=2"]),
        ("ch14", &["seed=2"]),
        ("ch15", &["seed=2", "delay=0.5", "loss=0.5"]),
        ("ch15", &["delay=0", "jitter=0", "loss=0"]),
    ] {
        let outcome = chapters.iter().find(|chapter| chapter.id() == id).unwrap().run(settings).unwrap();
        assert!(outcome.passed(), "{id} with {settings:?}: {:?}", outcome.failed_gates());
    }
}
