//! Motion that two machines agree on.

use driftlab::Chapter;

pub(crate) fn chapters() -> Vec<Chapter> {
    vec![]
}
