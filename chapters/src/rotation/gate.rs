//! Puts one operation, on each of a subject's types, through a gate.

use std::fmt::Debug;

use driftlab::{Contract, Lab, Scale, Worst};

/// The gap between 1 and the next `f32`. One rounding errs by at most half of this, relative to its result.
pub(super) const EPS: f64 = f32::EPSILON as f64;

/// 4√ε. A cosine near ±1 that is off by 8 ε is the cosine of an angle this far away, so a method that goes through
/// `acos` or `asin` can do no better there. It parts a loss of precision from a wrong answer.
pub(super) const COARSE: f64 = 1.39e-3;

/// A subject's operations on each of its types, with the name that a witness shows.
pub(super) type Types<S> = crate::forms::Forms<S>;

/// Declares that `subject` fails each group of gates, for the reason beside it.
pub(super) fn known_failures<S: Send + Sync + 'static>(
    mut contract: Contract<S>,
    subject: &str,
    failures: &[(&[&str], &str)],
) -> Contract<S> {
    for (gates, reason) in failures {
        for gate in *gates {
            contract = contract.known_failure(subject, *gate, *reason);
        }
    }
    contract
}

/// Those of `types` that make some promise.
pub(super) fn only<S: Copy>(types: &Types<S>, promises: impl Fn(&S) -> bool) -> Types<S> {
    types.iter().copied().filter(|(_, subject)| promises(subject)).collect()
}

/// The [`Operation`] that a field of `Operations` holds, taking its arguments as a tuple.
macro_rules! operation {
    ($types:expr, $name:ident($($argument:ident),+)) => {
        $crate::rotation::gate::Operation::new(stringify!($name), $types, |subject| {
            subject.$name.map(|function| move |($($argument),+)| function($($argument),+))
        })
    };
}

/// What a gate asks: that the worst error stays under a bound.
#[derive(Clone, Debug)]
pub(super) struct Rule {
    name: String,
    bound: f64,
    unit: &'static str,
    says: &'static str,
    headline: bool,
    /// How far the error may drift between commits and builds.
    noise: f64,
}

impl Rule {
    /// An error without a unit, or relative to the size of the inputs. A `bound` of zero asks for none at all.
    pub(super) fn new(name: impl Into<String>, bound: f64, says: &'static str) -> Self {
        // A sound operation's error is rounding, which moves with the order of its sums.
        let noise = (bound / 2.0).min(16.0 * EPS);
        Self { name: name.into(), bound, unit: "", says, headline: false, noise }
    }

    /// An error that is an angle.
    pub(super) fn radians(name: impl Into<String>, bound: f64, says: &'static str) -> Self {
        Self { unit: "rad", ..Self::new(name, bound, says) }
    }

    /// Shows the error on the chapter's line.
    pub(super) fn headline(self) -> Self {
        Self { headline: true, ..self }
    }

    /// For an error in which the last bit of a cosine or a long chain of roundings shows, so that builds differ more.
    pub(super) fn noisy(self) -> Self {
        let noise = self.bound / 2.0;
        self.drift(noise)
    }

    /// Lets the error drift by `noise` between commits and builds. The gate's bound stays as it is.
    pub(super) fn drift(self, noise: f64) -> Self {
        Self { noise, ..self }
    }

    /// Records `worst` as `<name>_error`, and gates it.
    pub(super) fn check(self, lab: &mut Lab, worst: Worst) {
        // The relative part is for known failures, whose errors are far above the bound.
        let scale = Scale::new(self.unit).abs(self.noise).rel(0.01);
        let record = if self.headline { Lab::headline } else { Lab::metric };
        let error = record(lab, &format!("{}_error", self.name), worst, scale);
        let check = if self.bound == 0.0 { error.equals(0.0) } else { error.below(self.bound) };
        lab.check(&self.name, check).says(self.says);
    }
}

/// `None` for an input that the type does not take.
type Function<I, O> = Box<dyn Fn(I) -> Option<O>>;

/// One operation from `I` to `O`, on each type that has it.
pub(super) struct Operation<I, O> {
    name: String,
    functions: Types<Function<I, O>>,
}

impl<I: Copy + Debug, O: Copy + Debug> Operation<I, O> {
    pub(super) fn new<S, F: Fn(I) -> O + 'static>(
        name: impl Into<String>,
        types: &[(&'static str, S)],
        pick: impl Fn(&S) -> Option<F>,
    ) -> Self {
        Self::partial(name, types, |subject| pick(subject).map(|f| move |input| Some(f(input))))
    }

    /// An operation that some types have for some inputs only. If none is left, its gates fail as empty.
    pub(super) fn partial<S, F: Fn(I) -> Option<O> + 'static>(
        name: impl Into<String>,
        types: &[(&'static str, S)],
        pick: impl Fn(&S) -> Option<F>,
    ) -> Self {
        let boxed = |subject| pick(subject).map(|function| Box::new(function) as Function<I, O>);
        let functions = types.iter().filter_map(|(name, subject)| Some((*name, boxed(subject)?)));
        Self { name: name.into(), functions: functions.collect() }
    }

    /// The operation on the first type that has it.
    pub(super) fn first(&self) -> Option<impl Fn(I) -> O> {
        let (_, function) = self.functions.first()?;
        Some(|input| function(input).expect("only a partial operation declines an input"))
    }

    /// Gates the worst `error` of an output over `inputs`. If no type has the operation, the gate is unsupported.
    pub(super) fn gate(&self, lab: &mut Lab, rule: Rule, inputs: &[I], error: impl Fn(I, O) -> f64) {
        if self.functions.is_empty() {
            return;
        }
        let mut worst = Worst::new();
        for (type_name, function) in &self.functions {
            let cases = inputs.iter().filter_map(|&input| Some((input, function(input)?)));
            let cases = cases.map(|(input, output)| (error(input, output), input, output));
            // Only the winner is formatted: a sweep's error often rises at every step.
            let winner = cases.reduce(|worst, case| {
                let worse = worst.0.is_finite() && (!case.0.is_finite() || case.0 > worst.0);
                if worse { case } else { worst }
            });
            if let Some((error, input, output)) = winner {
                worst.see(error, || self.witness(type_name, input, output));
            }
        }
        rule.check(lab, worst);
    }

    /// The call as one would type it, and what it gave.
    fn witness(&self, type_name: &str, input: I, output: O) -> String {
        let arguments = format!("{input:?}");
        let arguments = if arguments.starts_with('(') { arguments } else { format!("({arguments})") };
        let separator = if type_name.is_empty() { "" } else { ": " };
        format!("{type_name}{separator}{}{arguments} = {output:?}", self.name)
    }
}
