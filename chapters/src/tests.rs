//! What must hold for every contract: in both precisions, and through the line protocol.

use driftlab::{Chapter, Contract, Outcome};

use crate::engine::declare::Kind;
use crate::engine::special::Signatures;
use crate::engine::{Decline, Definition, Name, Precision, Subject};
use crate::{
    angles, bezier, bounce, coordinates, integration, interpolation, intersections, quaternions, transforms, vectors,
};

type Make = fn() -> Contract<Subject>;

const CONTRACTS: [(&Definition, Make); 10] = [
    (&coordinates::DEFINITION, coordinates::newest),
    (&vectors::DEFINITION, vectors::newest),
    (&intersections::DEFINITION, intersections::newest),
    (&transforms::DEFINITION, transforms::newest),
    (&angles::DEFINITION, angles::newest),
    (&quaternions::DEFINITION, quaternions::newest),
    (&interpolation::DEFINITION, interpolation::newest),
    (&bezier::DEFINITION, bezier::newest),
    (&integration::DEFINITION, integration::newest),
    (&bounce::DEFINITION, bounce::newest),
];

fn run_sound((definition, contract): (&Definition, Make), precision: Precision, settings: &[&str]) -> Outcome {
    Chapter::from(contract().subject("sound", definition.sound.clone().at(precision))).run(settings).unwrap()
}

#[test]
fn the_sound_subjects_pass_in_both_precisions() {
    sound_subjects_pass(21..23);
}

#[test]
#[ignore = "slow: run it with --release after changing a gate"]
fn the_sound_subjects_pass_on_a_thousand_seeds() {
    sound_subjects_pass(0..1000);
}

/// Special inputs do not depend on the seed. The sound subjects meet them through the line protocol, below.
fn sound_subjects_pass(seeds: std::ops::Range<u64>) {
    let seeds: Vec<_> = seeds.map(|seed| format!("seed={seed}")).collect();
    let mut failures = Vec::new();
    for contract @ (definition, _) in CONTRACTS {
        let seeded = seeds.iter().filter(|_| definition.id < "ch09").map(|seed| vec![seed.as_str()]);
        let all: Vec<_> = [Vec::new()].into_iter().chain(seeded).collect();
        for precision in [Precision::F32, Precision::F64] {
            for settings in &all {
                let outcome = run_sound(contract, precision, settings);
                let gates =
                    outcome.failed_gates().into_iter().map(|gate| format!("{gate}: {:?}", outcome.witness(gate)));
                let problems: Vec<_> = gates.chain(outcome.problems().iter().cloned()).collect();
                if !outcome.passed() {
                    failures.push(format!("{} in {precision:?} with {settings:?}: {problems:#?}", definition.name));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn no_two_names_have_the_same_hash() {
    let entries = || CONTRACTS.iter().flat_map(|(definition, _)| definition.entries);
    let names: std::collections::BTreeSet<_> = entries().map(|entry| Name::new(entry.name)).collect();
    assert_eq!(names.len(), entries().count());
}

#[test]
fn a_subject_gets_the_same_record_through_the_line_protocol() {
    for contract @ (definition, make) in CONTRACTS {
        for (precision, word) in [(Precision::F32, "f32"), (Precision::F64, "f64")] {
            let sound = definition.sound.clone();
            let mut greeting = format!("driftlab protocol=1 precision={word}");
            for entry in definition.entries.iter().filter(|entry| sound.has(Name::new(entry.name))) {
                greeting += &format!(" {}", entry.name);
                greeting +=
                    &sound.promises.get(&Name::new(entry.name)).map_or(String::new(), |value| format!("={value}"));
            }
            let serve = move |request: &str| {
                let (name, arguments) = request.split_once(' ').unwrap();
                let entry = definition.entries.iter().find(|entry| entry.name == name).unwrap();
                let Kind::Operation { answer, .. } = entry.kind else { panic!("{name} is a promise") };
                match precision.during(|| answer(&sound, arguments)) {
                    Ok(answer) => answer,
                    Err(Decline::Unsupported) => "unsupported".into(),
                    Err(Decline::Error(message)) => format!("error {message}"),
                }
            };
            let spoken = Chapter::from(make()).run_program(&greeting, serve).unwrap();
            assert!(spoken.passed(), "{} in {word}: {spoken}", definition.name);
            // In f32, the lab rounds the steps of a program, and not those of a subject in Rust.
            if (definition.name, precision) != ("bounce", Precision::F32) {
                let direct = run_sound(contract, precision, &[]);
                assert_eq!(spoken.to_json(), direct.to_json(), "{} in {word}", definition.name);
            }
        }
    }
}

#[test]
fn every_operation_has_an_example_with_a_finite_answer() {
    for (definition, _) in CONTRACTS {
        let sound = definition.sound.clone();
        for entry in definition.entries {
            if let Kind::Operation { answer, example, .. } = entry.kind {
                let answer = Precision::F64.during(|| answer(&sound, example));
                let finite = answer.as_ref().is_ok_and(|words| !words.contains("NaN") && !words.contains("Infinity"));
                assert!(finite, "{} {example}: {answer:?}", entry.name);
            }
        }
    }
}

#[test]
fn every_operation_gets_special_inputs() {
    for (definition, _) in CONTRACTS {
        let mut signatures = Signatures::default();
        (definition.signatures)(&mut signatures);
        for entry in definition.entries.iter().filter(|entry| matches!(entry.kind, Kind::Operation { .. })) {
            assert!(signatures.names().contains(&entry.name), "{} has no signature", entry.name);
        }
    }
}
