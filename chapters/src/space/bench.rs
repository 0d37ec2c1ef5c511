//! One gate: the worst error of an operation, over its inputs and over every form in which a subject has it.

use std::fmt::Debug;

use driftlab::{Lab, Scale, Worst};

/// The gap between 1 and the next f32. One rounding errs by half of this at most.
pub(super) const EPS: f64 = f32::EPSILON as f64;

/// An error, in [`EPS`] times what the problem's size and conditioning make of one rounding. Sums in another order
/// or a fused multiply-add move a worst case by about one.
pub(super) const ROUNDINGS: Scale = Scale::new("eps").abs(2.0).rel(1e-3);

/// A subject's other forms, each under the name that its witnesses carry.
pub(super) type Forms<S> = fn() -> Vec<(&'static str, S)>;

/// A gate's name, the bound on its error, and what it says.
pub(super) type Rule<'a> = (&'a str, f64, &'a str);

pub(super) struct Bench<'a, S> {
    pub lab: &'a mut Lab,
    /// The unit and drift of the errors that are recorded from here on.
    pub scale: Scale,
    forms: Vec<(&'static str, S)>,
    headlines: &'static [&'static str],
}

impl<'a, S: Copy> Bench<'a, S> {
    /// `headlines` are the gates whose errors go on the chapter's line.
    pub(super) fn new(
        lab: &'a mut Lab,
        subject: &S,
        forms_of: fn(&S) -> Option<Forms<S>>,
        headlines: &'static [&'static str],
    ) -> Self {
        let mut forms = vec![("", *subject)];
        let mut next = 0;
        while let Some((_, form)) = forms.get(next) {
            forms.extend(forms_of(form).map(|list| list()).unwrap_or_default());
            next += 1;
            assert!(next < 1000, "the subject has over 1000 forms; does `forms` list itself?");
        }
        Self { lab, scale: ROUNDINGS, forms, headlines }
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
        (name, bound, says): Rule,
        pick: impl Fn(&S) -> Option<F>,
        inputs: &[I],
        error: impl Fn(F, &I) -> E,
    ) {
        let mut worst: Option<(f64, &str, &I)> = None;
        for (form, operation) in self.forms.iter().filter_map(|(n, form)| Some((*n, pick(form)?))) {
            let errors: Vec<_> =
                inputs.iter().map(|input| error(operation, input).into()).collect();
            if errors.iter().all(Option::is_none) {
                continue;
            }
            for (error, input) in errors.into_iter().zip(inputs) {
                // Whether an overflow ends as NaN or as an infinity depends on the order of a sum.
                let error = error.filter(|error| error.is_finite()).unwrap_or(f64::INFINITY);
                if worst.is_none_or(|(largest, ..)| error > largest) {
                    worst = Some((error, form, input));
                }
            }
        }
        let mut case = Worst::new();
        match worst {
            Some((error, "", input)) => case.see(error, || format!("{input:?}")),
            Some((error, form, input)) => case.see(error, || format!("{form}: {input:?}")),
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
