//! The game-math-lab chapters behind the driftlab command line.

#[cfg(not(feature = "libraries"))]
use driftlab_chapters::all;
#[cfg(feature = "libraries")]
use driftlab_libraries::all;

fn main() -> std::process::ExitCode {
    driftlab::main(all())
}
