//! The gates that a library is known to fail.

use driftlab::{Chapter, Contract};

/// Subjects, the gates that each of them fails, and the one cause.
pub(crate) type Failure = (&'static [&'static str], &'static [&'static str], &'static str);

/// The chapter of `contract`, with each of `failures` declared.
pub(crate) fn excuse<S: Send + Sync + 'static>(mut contract: Contract<S>, failures: &[Failure]) -> Chapter {
    for (subjects, gates, reason) in failures {
        for subject in *subjects {
            for gate in *gates {
                contract = contract.known_failure(*subject, *gate, *reason);
            }
        }
    }
    contract.into()
}
