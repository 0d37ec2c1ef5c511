//! One gate: the worst error of an operation, over its inputs and over every form in which a subject has it.

use std::fmt::Debug;

use driftlab::{Lab, Scale, Worst};

use crate::forms::{self, Forms, Listed};

/// The gap between 1 and the next f32. One rounding errs by half of this at most.
pub(super) const EPS: f64 = f32::EPSILON as f64;

/// An error, in [`EPS`] times what the problem's size and conditioning make of one rounding. Sums in another order
/// or a fused multiply-add move a worst case by about one.
pub(super) const ROUNDINGS: Scale = Scale::new("eps").abs(2.0).rel(1e-3);

/// A gate's name, the bound on its error, and what it says.
pub(super) type Rule<'a> = (&'a str, f64, &'a str);

pub(super) struct Bench<'a, S> {
    pub lab: &'a mut Lab,
    /// The unit and drift of the errors that are recorded from here on.
    pub scale: Scale,
    forms: Forms<S>,
    headlines: &'static [&'static str],
}

impl<'a, S: Copy> Bench<'a, S> {
    /// `headlines` are the gates whose errors go on the chapter's line.
    pub(super) fn new(
        lab: &'a mut Lab,
        subject: &S,
        listed: fn(&S) -> Listed<S>,
        headlines: &'static [&'static str],
    ) -> Self {
        Self { lab, scale: ROUNDINGS, forms: forms::all(subject, listed), headlines }
    }

    /// The operation in the first form that has it.
    pub(super) fn first<F>(&self, pick: impl Fn(&S) -> Option<F>) -> Option<F> {
        self.forms.iter().find_map(|(_, form)| pick(form))
    }

    /// Gates the worst `error` of the operation that `pick` chooses, if any form has it.
    ///
    /// An error of `None` means that the form lacks this variant of the operation. It must then say so of every
    /// input: one that answers only some of them fails.
    pub(super) fn gate<F: Copy, I: Debug, E: Into<Option<f64>>>(
        &mut self,
        rule: Rule,
        pick: impl Fn(&S) -> Option<F>,
        inputs: &[I],
        error: impl Fn(F, &I) -> E,
    ) {
        let witness = |input: &I, _| format!("{input:?}");
        self.gate_answers(rule, pick, inputs, |f, input| error(f, input).into(), |e, _| e, witness);
    }

    /// As [`gate`](Self::gate), with a witness that can show what the operation answered to `ask`.
    pub(super) fn gate_answers<F: Copy, I, A: Copy, E: Into<Option<f64>>>(
        &mut self,
        (name, bound, says): Rule,
        pick: impl Fn(&S) -> Option<F>,
        inputs: &[I],
        ask: impl Fn(F, &I) -> A,
        error: impl Fn(A, &I) -> E,
        witness: impl Fn(&I, A) -> String,
    ) {
        let mut worst: Option<(f64, &str, &I, A)> = None;
        for (form, operation) in self.forms.iter().filter_map(|(n, form)| Some((*n, pick(form)?))) {
            let judge = |input| {
                let answer = ask(operation, input);
                (error(answer, input).into(), input, answer)
            };
            let cases: Vec<_> = inputs.iter().map(judge).collect();
            if cases.iter().all(|(error, ..)| error.is_none()) {
                continue;
            }
            for (error, input, answer) in cases {
                // Whether an overflow ends as NaN or as an infinity depends on the order of a sum.
                let error = error.filter(|error| error.is_finite()).unwrap_or(f64::INFINITY);
                if worst.is_none_or(|(largest, ..)| error > largest) {
                    worst = Some((error, form, input, answer));
                }
            }
        }
        let mut case = Worst::new();
        match worst {
            Some((error, "", input, answer)) => case.see(error, || witness(input, answer)),
            Some((error, form, input, answer)) => {
                case.see(error, || format!("{form}: {}", witness(input, answer)));
            }
            // An empty worst case fails the chapter, as a gate with no inputs should.
            None if inputs.is_empty() => {}
            None => return,
        }
        let record = if self.headlines.contains(&name) { Lab::headline } else { Lab::metric };
        let metric = record(self.lab, name, case, self.scale);
        self.lab.check(name, metric.below(bound)).says(says);
    }
}

/// `error` in roundings of a quantity of magnitude `size`. Where the size is 0 only an exact answer will do.
pub(super) fn roundings(error: f64, size: f64) -> f64 {
    if error == 0.0 { 0.0 } else { error.abs() / (EPS * size) }
}

/// The error of an answer that is simply right or wrong.
pub(super) fn wrong_unless(right: bool) -> f64 {
    if right { 0.0 } else { f64::INFINITY }
}

/// Scaling by a power of two is exact, so it changes an answer only through a cut-off or an overflow.
pub(super) fn power_of_two(exponent: i32) -> f64 {
    libm::scalbn(1.0, exponent)
}
