//! Hard and soft constraints.

pub mod shell;

use driftlab::Chapter;

pub(crate) fn chapters() -> Vec<Chapter> {
    vec![shell::chapter()]
}
