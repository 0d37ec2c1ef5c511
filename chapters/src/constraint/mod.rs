//! Hard and soft constraints.

use driftlab::Chapter;

pub(crate) fn chapters() -> Vec<Chapter> {
    vec![]
}
