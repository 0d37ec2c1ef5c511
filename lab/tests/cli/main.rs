//! The `lab` binary, as people run it.

mod records;
mod running;

use std::path::Path;

use driftlab_rig::Project;

fn lab() -> Project {
    Project::new(env!("CARGO_BIN_EXE_lab"))
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}
