//! `cargo xtask bench`: we and each peer do the same work in turn, and the ratios are held against their targets.

mod files;
mod measure;
mod pytest;
mod work;

use anyhow::Result;
use xshell::Shell;

use work::Workshop;

#[derive(clap::Args)]
pub(crate) struct Bench {
    /// What to time [default: all]
    #[arg(value_enum)]
    work: Vec<Work>,
    /// How often to time each program; the median counts
    #[arg(long, value_name = "N", default_value = "9")]
    runs: std::num::NonZeroUsize,
    /// Leave out the work at ten times its size, which takes some minutes
    #[arg(long)]
    quick: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Work {
    /// All 15 chapters, against ch07 alone on .NET
    Lab,
    /// 1,000 small chapters, against insta
    Many,
    /// Two 23 MB files, against orjson and NumPy
    Diff,
    /// Tables, arrays, logs and different grids, against polars, orjson and NumPy
    Files,
    /// 200 small tests and a million values under pytest, against pytest-regressions
    Pytest,
    /// 10,000 points, against the same on one core
    Sweep,
    /// `cargo run -p lab` from cold, and after an edit
    Build,
}

impl Bench {
    pub(crate) fn run(self, sh: &Shell) -> Result<()> {
        let workshop = Workshop::new(sh, self.runs.get(), !self.quick)?;
        let all = <Work as clap::ValueEnum>::value_variants().iter();
        for work in all.filter(|work| self.work.is_empty() || self.work.contains(work)) {
            match work {
                Work::Lab => workshop.lab(),
                Work::Many => workshop.many(),
                Work::Diff => workshop.diff(),
                Work::Files => workshop.files(),
                Work::Pytest => workshop.pytest(),
                Work::Sweep => workshop.sweep(),
                Work::Build => workshop.build(),
            }?;
        }
        Ok(())
    }
}
