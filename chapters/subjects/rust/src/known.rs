//! The gates that a library is known to fail.

use driftlab::{Chapter, Contract, KnownFailure};

type Names = &'static [&'static str];

/// Subjects, the gates and the forms in which each of them fails, and a ceiling on the error.
///
/// A name such as `slerp_*_special` stands for both gates on that operation's special inputs. A ceiling is at least twice
/// the largest error that was measured on the default seed.
type Cases = (Names, Names, Names, f64);

/// One cause, and where it shows.
pub(crate) type Failure = (&'static str, &'static [Cases]);

/// The form that has no name.
pub(crate) const PLAIN: Names = &[""];

/// The ceiling of a failure that is itself a NaN, an infinity, or an answer that is simply wrong.
pub(crate) const NOT_FINITE: f64 = f64::INFINITY;

/// The chapter of `contract`, with each of `failures` declared.
pub(crate) fn excuse<S: Send + Sync + 'static>(mut contract: Contract<S>, failures: &[Failure]) -> Chapter {
    for (reason, cases) in failures {
        for &(subjects, gates, forms, below) in *cases {
            let mut gates: Vec<_> =
                gates.iter().flat_map(|gate| ["at", "near"].map(|x| gate.replace('*', x))).collect();
            gates.dedup();
            for (subject, gate) in subjects.iter().flat_map(|subject| gates.iter().map(move |gate| (subject, gate))) {
                for form in forms {
                    contract = contract.known(KnownFailure::new(*subject, gate, *reason, below).form(*form));
                }
            }
        }
    }
    contract.into()
}
