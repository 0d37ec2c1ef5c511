//! Integrators, and a ball that bounces.

use driftlab::Chapter;

pub(crate) fn chapters() -> Vec<Chapter> {
    vec![]
}
