//! A contract's side of the line protocol: what it tells `lab operations`, and a program as a [`Subject`].

use driftlab::protocol::{self, Interface, Operation, Program, Promise};

use super::declare::{Entry, Kind};
use super::op::{Name, short};
use super::precision::Precision;
use super::subject::Subject;

/// Describes `entries`. The answer in each example is that of the `sound` subject.
pub(super) fn interface(entries: &[Entry], conventions: &str, sound: &Subject) -> Interface {
    let mut interface = Interface::new();
    for Entry { name, about, kind } in entries {
        let (name, about) = (short(name), about.trim());
        interface = match kind {
            Kind::Operation { arguments, result, example, answer } => {
                let arguments: Vec<_> = arguments().iter().map(|(name, words)| format!("{name} ({words})")).collect();
                let answer = Precision::F64.during(|| answer(sound, example));
                let answer = answer.unwrap_or_else(|why| panic!("the example of `{name}` has no answer: {why:?}"));
                let operation = Operation::new(name).arguments(arguments.join(", ")).result(result());
                interface.operation(operation.conventions(format!("{about} {conventions}")).example(*example, answer))
            }
            Kind::Promise { values, assumed, .. } => {
                let meaning = format!("{about} Without it, the lab assumes {}.", assumed());
                interface.promise(Promise::new(name, values(), meaning))
            }
        };
    }
    interface
}

/// Returns the subject that a program is, or what is wrong with its greeting.
pub(super) fn connect(entries: &[Entry], program: &Program) -> Result<Subject, String> {
    let mut subject = match program.precision() {
        protocol::Precision::F32 => Subject::f32(),
        protocol::Precision::F64 => Subject::f64(),
    };
    for Entry { name, kind, .. } in entries {
        match kind {
            Kind::Operation { .. } if program.has(short(name)) => {
                subject = subject.answered_by(Name::new(name), program)
            }
            Kind::Operation { .. } => {}
            Kind::Promise { check, .. } => {
                if let Some(text) = program.promise(short(name)) {
                    check(text).map_err(|why| format!("its greeting has `{name}={text}`, and {why}"))?;
                    subject.promises.insert(Name::new(name), text.to_owned());
                }
            }
        }
    }
    for (name, form) in program.forms() {
        subject = subject.form(name, connect(entries, &form)?);
    }
    Ok(subject)
}
