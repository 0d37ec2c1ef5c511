//! `lab faults`.

use super::args::FaultsArgs;
use super::console;
use crate::error::Result;
use crate::record::Status;
use crate::report::terminal;
use crate::run::{Catalogue, Detail, Job, Verdict};

pub(super) fn faults(mut catalogue: Catalogue, args: &FaultsArgs) -> Result<Verdict> {
    let pool = args.runner.prepare(&mut catalogue)?;
    let (mut jobs, mut spans) = (Vec::new(), Vec::new());
    for chapter in catalogue.select(&args.selection.chapters)? {
        let start = jobs.len();
        jobs.extend(chapter.trials()?.into_iter().map(|(variant, params)| Job {
            chapter,
            variant,
            params,
            detail: Detail::Scalars,
        }));
        spans.push((chapter, start..jobs.len()));
    }
    let outcomes = pool.outcomes(&jobs);
    let proofs: Vec<_> =
        spans.into_iter().map(|(chapter, span)| (chapter, chapter.judge_trials(&outcomes[span]))).collect();
    let any = |status| proofs.iter().any(|(_, proof)| proof.status() == status);
    let verdict = Verdict::of(any(Status::Fail), any(Status::Pass), false);
    console::print(&terminal::proofs(&proofs, verdict))?;
    Ok(verdict)
}
