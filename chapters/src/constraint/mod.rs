//! Hard and soft constraints.

pub mod penalty;
pub mod shell;

use driftlab::Chapter;

pub(crate) fn chapters() -> Vec<Chapter> {
    vec![shell::chapter(), penalty::chapter()]
}
