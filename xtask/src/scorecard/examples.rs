//! The short programs that the manual shows, one for each language.

use anyhow::{Context, Result};
use xshell::Shell;

/// The config file in which each example is a subject, named after its language.
const CONFIG: &str = "chapters/subjects/minimal.toml";
const EXAMPLES: [(&str, &str); 4] = [
    ("javascript", "chapters/subjects/javascript/minimal.mjs"),
    ("python", "chapters/subjects/python/minimal.py"),
    ("cpp", "chapters/subjects/cpp/minimal.cpp"),
    ("csharp", "chapters/subjects/csharp/Minimal/Program.cs"),
];

/// The manual quotes this many of them, and links to the rest.
const QUOTED: usize = 2;

/// Runs each example, and returns the source of those that are quoted as Markdown code blocks.
pub(super) fn run_and_quote(sh: &Shell) -> Result<Vec<(&'static str, String)>> {
    let mut blocks = Vec::new();
    for (language, file) in EXAMPLES {
        let out = sh.create_temp_dir()?;
        let run = super::lab(sh).args(["run", "ch06", "--config", CONFIG, "--subject", language, "--out"]);
        run.arg(out.path()).run().with_context(|| format!("{file} does not pass"))?;
        blocks.push((language, format!("```{language}\n{}```\n", sh.read_file(file)?)));
    }
    blocks.truncate(QUOTED);
    Ok(blocks)
}
