//! `driftlab check`: one file against one snapshot, for a shell, CTest or make.

use super::args::CheckArgs;
use super::console;
use crate::baseline::{Snapshot, refusal, refuse_in_ci};
use crate::error::Result;
use crate::record::{Record, Status};
use crate::report::{printable, terminal};
use crate::run::{Shared, Verdict};

pub(super) fn check(args: &CheckArgs) -> Result<Verdict> {
    if args.accept {
        refuse_in_ci()?;
    }
    let Shared { mut rules, read_as } = args.reading.with_config(args.config.as_deref())?;
    args.reading.add_mask(&mut rules)?;
    let (new, unmatched) = Record::from_file_as(&args.file, &read_as)?.with_rules_noting(&rules)?;
    unmatched.shared.iter().for_each(|key| console::note(&format!("warning: the rule `{key}` matches no metric")));
    let (snapshot, file) = (Snapshot::at(&args.snapshot), args.file.display());
    let diff = snapshot.check(&new)?;
    let refused = refusal(&new).filter(|_| args.accept && diff.is_different());
    let (verdict, conclusion) = match (new.status(), refused) {
        (Status::Fail, _) => (Verdict::Fail, format!("{file} is the record of a chapter that failed")),
        (Status::Skip, _) => (Verdict::Empty, format!("{file} is the record of a chapter that skipped")),
        _ if new.metrics.is_empty() && (args.accept || !diff.is_different()) => {
            (Verdict::Empty, format!("{file} holds no value"))
        }
        (_, Some(why)) => (Verdict::Fail, format!("{file} is not accepted: {why}")),
        _ if !diff.is_different() => (Verdict::Pass, format!("{file} matches {}", args.snapshot.display())),
        _ if args.accept => (Verdict::Pass, format!("{file} is accepted")),
        _ => (
            Verdict::Drift,
            format!("{file} differs from {}. {}", args.snapshot.display(), terminal::advice(&accept_command(args))),
        ),
    };
    let mut text = terminal::changes(&diff);
    if args.accept && verdict == Verdict::Pass {
        text += &terminal::accepted(&snapshot.accept(&new)?);
    }
    console::print(&format!("{text}{}", terminal::conclusion(verdict, &printable(&conclusion))))?;
    Ok(verdict)
}

fn accept_command(args: &CheckArgs) -> String {
    let [snapshot, file] =
        [(&args.snapshot, "SNAPSHOT"), (&args.file, "FILE")].map(|(path, word)| console::shell_word(path, word));
    let config = args.config.as_ref().map(|file| format!(" --config {}", console::shell_word(file, "FILE")));
    let flags = config.unwrap_or_default() + &args.reading.flags();
    format!("{} check {snapshot} {file}{flags} --accept", console::program_name())
}
