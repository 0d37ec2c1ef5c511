//! Keeps what a gate needs of one form's cases: the worst, and the simplest that fails.

use driftlab::Flaw;

use super::form::{Form, Note, Witness};
use super::gate::Gate;
use super::op::{Decline, Reply};

/// After this many wrong answers, no simpler one is looked for.
const MOST_WRONG_ANSWERS: usize = 256;

/// A case that fails. The least is the one to show: of the gravest flaw, and then the shortest.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Failure {
    pub flaw: Flaw,
    length: usize,
    pub witness: String,
}

pub(super) struct Verdict {
    pub worst: f64,
    pub witness: String,
    pub simplest: Option<Failure>,
}

/// Tries every case, and returns `None` if the form supports none of them.
pub(super) fn of_cases(
    gate: &Gate,
    form: &Form,
    cases: usize,
    error: &dyn Fn(&Form, usize) -> Reply<f64>,
) -> Option<Verdict> {
    // A passing case is put into words only if it turns out to be the worst.
    let mut passing: Option<(f64, Vec<Note>)> = None;
    let (mut failing, mut wrong_answers): (Option<Verdict>, _) = (None, 0);
    for case in 0..cases {
        let (error, trouble) = match error(form, case) {
            Ok(error) => (error, None),
            Err(Decline::Error(message)) => (f64::NAN, Some(message)),
            Err(Decline::Unsupported) => {
                form.drop_notes();
                continue;
            }
        };
        if gate.admits(error) {
            if passing.as_ref().is_none_or(|(worst, _)| error > *worst) {
                passing = Some((error, form.take_notes()));
            }
        } else if wrong_answers < MOST_WRONG_ANSWERS
            || failing.as_ref().is_none_or(|so_far| is_worse(error, so_far.worst))
        {
            let is_refusal = trouble.is_some();
            let Witness { words, is_extreme } = Witness::new(form.take_notes(), trouble);
            let flaw = match gate.flaw(error, is_extreme) {
                Flaw::WrongAnswer if is_refusal => Flaw::Refusal,
                flaw => flaw,
            };
            let failure = Failure { flaw, length: words.len(), witness: words.clone() };
            wrong_answers += usize::from(flaw <= Flaw::Refusal);
            let so_far = failing.get_or_insert(Verdict { worst: f64::MIN, witness: String::new(), simplest: None });
            if is_worse(error, so_far.worst) {
                (so_far.worst, so_far.witness) = (error, words);
            }
            so_far.simplest = so_far.simplest.take().into_iter().chain([failure]).min();
        }
        form.drop_notes();
    }
    failing.or_else(|| {
        passing.map(|(worst, notes)| Verdict { worst, witness: Witness::new(notes, None).words, simplest: None })
    })
}

/// NaN and the infinities are worse than any number. If two are equal, the first is kept.
pub(super) fn is_worse(error: f64, worst: f64) -> bool {
    worst.is_finite() && (!error.is_finite() || error > worst)
}
