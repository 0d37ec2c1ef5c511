//! Compares a subject's answers to special inputs with those of the sound subject.
//!
//! A special input often lies where the right answer jumps: a ray grazes an edge, or both ways round are equally short.
//! So a number that differs is wrong only if the sound subject's own number stays put when the input is shaken a little.
//! A NaN or an infinity is always wrong.

use std::cell::RefCell;

use driftlab::{Flaw, Scale};
use driftlab_math::random::Random;

use super::plan::Plan;
use super::signature::{Signature, Signatures};
use super::types::Type;
use crate::engine::bench::Bench;
use crate::engine::form::{Form, call_in_words};
use crate::engine::gate::{GROSS, Gate};
use crate::engine::op::{Decline, Name, Reply, short};
use crate::engine::subject::Subject;

/// How far each number of an input is shaken, as a share of its size or of 1. It is 30 roundings of an `f32`, and
/// above the cut-offs that most libraries have in `f64`.
const SHAKE: f64 = 4e-6;

/// How many random shakes are tried.
const SHAKES: usize = 48;

/// How many are tried on a yes or no. A ray through a corner hits in only a small share of them.
const SHAKES_OF_A_VERDICT: usize = 1024;

/// After this many wrong answers, a gate looks only for results that are not finite.
const ENOUGH: usize = 3;

/// The suffix and the sentence of the gate on exact cases, and of that on their neighbours.
const GATES: [(&str, &str); 2] = [
    ("_at_special", "The answer is right where arguments are equal, zero, one, an axis or a right angle."),
    ("_near_special", "The answer is right a rounding away from equal arguments, zero, one, an axis or a right angle."),
];

fn names(operation: Name) -> [String; 2] {
    GATES.map(|(suffix, _)| format!("{}{suffix}", short(operation.text)))
}

/// Checks two gates for each operation.
pub(in crate::engine) fn measure(bench: &mut Bench, signatures: &Signatures, sound: &Subject) {
    for signature in &signatures.0 {
        let Signature { name, shapes, costly, .. } = signature;
        let gates = names(*name).into_iter().zip(GATES);
        // A right answer has an error of exactly 0, which needs no tolerance.
        let gates =
            gates.map(|(name, (_, says))| Gate::scaled(name, GROSS, Scale::PLAIN, says).only_for(Flaw::WrongAnswer));
        // A fault leaves most operations as they are, and comparing those with themselves would only cost time.
        if bench.forms().all(|(_, form)| form.subject.adds_nothing_to(sound, *name)) {
            gates.for_each(|gate| bench.run(gate, Some(*name), 1, &|_, _| Ok(0.0)));
            continue;
        }
        let plans: Vec<_> = shapes.iter().map(|types| Plan::new(types, *costly)).collect();
        for (gate, is_exact) in gates.zip([true, false]) {
            let mut cases = Vec::new();
            for plan in &plans {
                let numbers = if is_exact { &plan.exact } else { &plan.near };
                cases.extend(numbers.chunks(plan.width).map(|arguments| (plan.types, arguments)));
            }
            let judge = RefCell::new(Judge { signature, sound: Form::new(sound), lists: Default::default(), wrong: 0 });
            bench.run(gate, Some(*name), cases.len(), &|form, index| {
                let mut judge = judge.borrow_mut();
                if index == 0 {
                    judge.wrong = 0;
                }
                judge.error(form, cases[index].0, cases[index].1)
            });
        }
    }
}

struct Judge<'a> {
    signature: &'a Signature,
    sound: Form<'a>,
    /// The subject's result, the sound one, and the sound one of the case before.
    lists: [Vec<f64>; 3],
    /// How many of this form's answers were wrong.
    wrong: usize,
}

impl Judge<'_> {
    /// Returns 0 for a right answer, and otherwise how far off it is.
    fn error(&mut self, form: &Form, types: &[Type], arguments: &[f64]) -> Reply<f64> {
        let Signature { name, call, domain, spell_arguments, spell_result, .. } = self.signature;
        if !has_promises(form, types, arguments) || domain.as_ref().is_some_and(|is_asked| !is_asked(form, arguments)) {
            return Err(Decline::Unsupported);
        }
        let [got, want, before] = &mut self.lists;
        got.clear();
        call(form, arguments, got).inspect_err(|_| {
            let (name, spell, arguments) = (*name, *spell_arguments, arguments.to_vec());
            form.note(move || call_in_words(name, spell(&arguments), None));
        })?;
        std::mem::swap(want, before);
        want.clear();
        call(&self.sound, arguments, want).expect("the sound subject answers everything");
        if form.subject.is_stale && !before.is_empty() {
            got.clone_from(before);
        }

        let [got, want, _] = &self.lists;
        if got.iter().zip(want).all(|(&got, &want)| gap(got, want) < GROSS) && got.iter().all(|x| x.is_finite()) {
            return Ok(0.0);
        }
        let error = self.error_of_meaning(types, arguments);
        if error != 0.0 {
            let call = call_in_words(*name, spell_arguments(arguments), Some(spell_result(got)));
            let words = format!("{call}; a right answer is {}", spell_result(want));
            form.note(|| words);
            self.wrong += 1;
        }
        Ok(error)
    }

    fn error_of_meaning(&self, types: &[Type], arguments: &[f64]) -> f64 {
        let [got, want] = [0, 1].map(|list| self.meaning(arguments, &self.lists[list]));
        if !got.iter().chain(&want).all(|x| x.is_finite()) {
            return f64::NAN;
        }
        if self.wrong >= ENOUGH {
            return 0.0;
        }
        let mut differing: Vec<_> = (0..got.len().min(want.len())).filter(|&i| gap(got[i], want[i]) >= GROSS).collect();
        let (mut random, mut result) = (Random::new(0), Vec::new());
        let is_verdict = differing.first() == Some(&0) && [[0.0, 1.0], [1.0, 0.0]].contains(&[got[0], want[0]]);
        for _ in 0..if is_verdict { SHAKES_OF_A_VERDICT } else { SHAKES } {
            if differing.is_empty() {
                break;
            }
            let shaken = shaken(types, arguments, &mut random);
            result.clear();
            (self.signature.call)(&self.sound, &shaken, &mut result).expect("the sound subject answers everything");
            let other = self.meaning(&shaken, &result);
            differing.retain(|&i| other.len() == want.len() && gap(other[i], want[i]) < GROSS / 4.0);
        }
        differing.iter().map(|&i| gap(got[i], want[i])).fold(0.0, f64::max)
    }

    fn meaning(&self, arguments: &[f64], result: &[f64]) -> Vec<f64> {
        let Some(meaning) = &self.signature.meaning else { return result.to_vec() };
        let mut numbers = Vec::with_capacity(16);
        meaning(arguments, result, &mut numbers);
        numbers
    }
}

fn gap(got: f64, want: f64) -> f64 {
    (got - want).abs() / want.abs().max(1.0)
}

/// Returns whether `form` makes each promise that these arguments need.
fn has_promises(form: &Form, types: &[Type], mut arguments: &[f64]) -> bool {
    types.iter().all(|kind| {
        let first = arguments[0];
        arguments = &arguments[kind.width..];
        kind.beyond.is_none_or(|(promise, [low, high])| (low..=high).contains(&first) || form.promised(promise))
    })
}

fn shaken(types: &[Type], arguments: &[f64], random: &mut Random) -> Vec<f64> {
    let (mut shaken, mut start) = (arguments.to_vec(), 0);
    for kind in types {
        if let Some(repair) = kind.repair {
            let value = &mut shaken[start..][..kind.width];
            value.iter_mut().for_each(|x| *x += random.range(-SHAKE, SHAKE) * x.abs().max(1.0));
            repair(value);
        }
        start += kind.width;
    }
    shaken
}
