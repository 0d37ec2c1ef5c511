//! The command line with no built-in chapters: for `lab.toml`, and for diffing any JSON.

fn main() -> std::process::ExitCode {
    driftlab::main([])
}
