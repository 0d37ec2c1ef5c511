use driftlab::{Chapter, Contract, Param, Scale};

const LIMIT: Param<f64> = Param::number("limit", 10.0);

/// The subject is a number, which must be above 0 and below the limit. 7 panics.
fn contract() -> Contract<f64> {
    let contract = Contract::new("a", "a", |lab, &x: &f64| {
        let value = lab.metric("x", x, Scale::PLAIN);
        lab.check("positive", value.above(0.0));
        lab.check("small", value.below(lab.get(LIMIT)));
        assert!(x != 7.0 && x != 70.0);
    });
    contract.param(LIMIT)
}

fn holes(contract: Contract<f64>) -> Vec<String> {
    let proof = Chapter::from(contract).prove().unwrap();
    let holes: Vec<_> =
        proof.to_string().lines().filter_map(|line| line.strip_prefix("FAIL ").map(String::from)).collect();
    assert_eq!(proof.holds(), holes.is_empty());
    holes
}

#[test]
fn a_proof_needs_a_real_trip_for_every_gate() {
    let half = |sound| contract().subject("s", sound).fault("sign", &["positive"], |x| -x);
    assert!(holes(half(1.0).fault("scale", &["small"], |x| x * 100.0)).is_empty());
    assert!(holes(half(1.0).param_fault("tight", &["small"], &["limit=0.5"])).is_empty());
    assert_eq!(holes(half(1.0)), ["no fault trips the gate `small`; declare one that does"]);
    assert!(holes(half(1.0).fault("mild", &["small"], |x| x * 2.0))[0].contains("caught by"));
    assert!(holes(half(1.0).fault("mild", &[], |x| x * 2.0))[0].contains("caught by"));
    assert!(holes(half(1.0).fault("panic", &["small"], |_| 70.0))[0].contains("does not count"));
    assert!(holes(half(50.0).fault("scale", &["small"], |x| x * 100.0))[0].contains("fails without it too"));
    assert!(holes(half(50.0).reference(1.0).fault("scale", &["small"], |x| x * 100.0)).is_empty());
}

#[test]
fn a_known_failure_excuses_one_gate_of_one_subject_while_it_lasts() {
    let known = driftlab::KnownFailure::new("old", "small", "a bug", 60.0);
    let chapter = |x| Chapter::from(contract().subject("old", x).subject("other", 50.0).known(known.clone()));
    assert!(chapter(50.0).run(&[]).unwrap().passed());
    assert!(!chapter(50.0).run_subject("other", &[]).unwrap().passed());
    assert!(!chapter(f64::NAN).run(&[]).unwrap().passed());
    assert!(!chapter(70.0).run(&[]).unwrap().passed());
    assert!(chapter(1.0).run(&["limit=10"]).unwrap().problems()[0].contains("now passes"));
    assert!(chapter(50.0).run(&["limit=99"]).unwrap().passed());
}

#[test]
fn a_supplement_changes_only_the_default_run() {
    let chapter = Chapter::from(contract().subject("s", 1.0).supplement(|x| x + 1.0));
    assert_eq!(chapter.run(&[]).unwrap().number("x"), Some(2.0));
    assert_eq!(chapter.run_subject("s", &[]).unwrap().number("x"), Some(1.0));
    assert!(Chapter::from(contract().reference(1.0)).run(&[]).unwrap().problems()[0].contains("no subject"));
}
