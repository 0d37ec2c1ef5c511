use driftlab::{Chapter, Param, Scale};

const DT: Param<f64> = Param::number("dt", 0.01).range(0.0, 1.0).above(0.0);
const STEPS: Param<usize> = Param::count("steps", 10).range(1, 100);
const SEED: Param<u64> = Param::seed("seed", 1);
const START: Param<[f64; 2]> = Param::numbers("start", &[0.0, 1.0]);
const LABEL: Param<String> = Param::text("label", "a");
const DRAG: Param<bool> = Param::flag("drag", false);

fn seen(settings: &[&str]) -> Result<String, String> {
    let chapter = Chapter::new("a", "a", |lab| {
        let all = (lab.get(DT), lab.get(STEPS), lab.get(SEED), lab.get(START), lab.get(LABEL), lab.get(DRAG));
        lab.metric("seen", format!("{all:?}"), Scale::PLAIN);
    });
    let chapter = chapter.param(DT).param(STEPS).param(SEED).param(START).param(LABEL).param(DRAG);
    let chapter = chapter.validate(|params| if params.get(DT) < 1e-6 { Err("raise dt".into()) } else { Ok(()) });
    chapter.run(settings).map(|outcome| outcome.text("seen").unwrap().into()).map_err(|error| error.to_string())
}

#[test]
fn settings_are_json_or_else_text() {
    assert_eq!(seen(&[]).unwrap(), r#"(0.01, 10, 1, [0.0, 1.0], "a", false)"#);
    let settings =
        ["dt=1", "dt=.5", "steps=1e2", "seed=18446744073709551615", "start=[2,3.5]", "label=1.50", "drag=true"];
    assert_eq!(seen(&settings).unwrap(), r#"(0.5, 100, 18446744073709551615, [2.0, 3.5], "1.50", true)"#);
}

#[test]
fn a_bad_setting_names_the_value_and_what_would_do() {
    let cases = [
        ("dt=0", "a: `dt` cannot be 0; it takes a number above 0 up to 1"),
        ("dt=NaN", "a: `dt` cannot be NaN; it takes a number above 0 up to 1"),
        ("dt=0,5", "a: `dt` cannot be \"0,5\"; it takes a number above 0 up to 1"),
        ("dt=1e-9", "a: raise dt"),
        ("steps=1.5", "a: `steps` cannot be 1.5; it takes a whole number from 1 to 100"),
        ("seed=-1", "a: `seed` cannot be -1; it takes a whole number from 0"),
        ("start=[1]", "a: `start` cannot be [1]; it takes an array of 2 numbers"),
        ("drag=1", "a: `drag` cannot be 1; it takes true or false"),
        ("stpes=5", "unknown parameter `stpes`; did you mean `steps`?"),
        ("dt", "`dt` is not a setting; write NAME=VALUE, as in dt=0.01"),
    ];
    for (setting, message) in cases {
        assert_eq!(seen(&[setting]).unwrap_err(), message);
    }
}

#[test]
fn a_default_can_be_changed_in_code() {
    let chapter = Chapter::new("a", "a", |lab| _ = lab.metric("dt", lab.get(DT), Scale::PLAIN)).param(DT);
    assert_eq!(chapter.clone().with_default("dt=0.5").run(&[]).unwrap().number("dt"), Some(0.5));
    assert!(chapter.with_default("dt=2").run(&[]).unwrap_err().to_string().contains("cannot be 2"));
}
