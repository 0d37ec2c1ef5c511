//! `cargo xtask shipped`: checks real bugs in libraries, each on a release that has the bug and on one that does not.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;
use xshell::{Shell, cmd};

const CASES: &str = "chapters/subjects/shipped.json";
/// This NumPy version works with every SciPy release in the cases.
const NUMPY: &str = "2.2.6";

#[derive(clap::Args)]
pub(crate) struct Shipped;

#[derive(Deserialize)]
struct Case {
    library: String,
    bad: String,
    fixed: String,
    bug: String,
    chapter: String,
    gate: String,
    url: String,
}

fn cases(sh: &Shell) -> Result<Vec<Case>> {
    serde_json::from_str(&sh.read_file(CASES)?).context(CASES)
}

/// Returns the cases as the rows of a table. The first row is the heading.
pub(crate) fn rows(sh: &Shell) -> Result<Vec<Vec<String>>> {
    let mut rows = vec![["library", "fails", "passes", "bug", "gate"].map(String::from).to_vec()];
    for Case { library, bad, fixed, bug, chapter, gate, url } in cases(sh)? {
        rows.push(vec![library, bad, format!("[{fixed}]({url})"), bug, format!("{chapter} `{gate}`")]);
    }
    Ok(rows)
}

impl Shipped {
    pub(crate) fn run(self, sh: &Shell) -> Result<()> {
        ensure!(sh.path_exists("chapters/subjects/build"), "run chapters/subjects/install first");
        cmd!(sh, "cargo build --locked --package lab").run()?;
        let lab = crate::target_directory(sh)?.join("debug/lab");

        let cases = cases(sh)?;
        let mut missed = 0;
        for case in &cases {
            let Case { library, bad, fixed, chapter, gate, .. } = case;
            let (before, after) = (passes(sh, &lab, case, bad)?, passes(sh, &lab, case, fixed)?);
            let caught = !before && after;
            missed += usize::from(!caught);
            let [before, after] = [before, after].map(|passed| if passed { "passes" } else { "fails" });
            let mark = if caught { "caught" } else { "MISSED" };
            println!("{mark} {chapter} {gate}: {library} {bad} {before}, {fixed} {after}");
        }
        ensure!(
            missed == 0,
            "{missed} of {} cases do not fail on the bad release and pass on the fixed one",
            cases.len()
        );
        println!("All {} cases fail on the bad release and pass on the fixed one.", cases.len());
        Ok(())
    }
}

/// Returns whether one release passes the case's gate. It is an error if the gate was not checked.
fn passes(sh: &Shell, lab: &Path, Case { library, chapter, gate, .. }: &Case, version: &str) -> Result<bool> {
    let folder = sh.create_temp_dir()?;
    let (config, out) = (folder.path().join("lab.toml"), folder.path().join("out"));
    sh.write_file(&config, format!("[subjects.release]\n{}\n", install(sh, library, version)?))?;
    // Ignore the exit code, because an old release fails other gates too.
    let run =
        cmd!(sh, "{lab} run {chapter} --config {config} --subject release --no-snapshots --timeout 300 --out {out}");
    let output = run.quiet().ignore_status().output()?;

    let record = sh.read_file(out.join(format!("{chapter}.json"))).unwrap_or_default();
    let record: Value = serde_json::from_str(&record).unwrap_or_default();
    record["_lab"]["gates"][gate]["pass"].as_bool().with_context(|| {
        let said = [output.stdout, output.stderr].concat();
        format!("{gate} was not checked on {library} {version}:\n{}", String::from_utf8_lossy(&said))
    })
}

/// Downloads a release if needed, and returns the lines of `lab.toml` that run its adapter.
fn install(sh: &Shell, library: &str, version: &str) -> Result<String> {
    let adapters = sh.current_dir().join("chapters/subjects");
    let adapters = adapters.display();
    match library {
        "three" | "gl-matrix" | "bezier-js" => {
            let name = npm_package(sh, library, version)?;
            Ok(format!("command = ['node', '{adapters}/javascript/{library}.mjs', '{name}']"))
        }
        "scipy" => {
            let (scipy, numpy) = (python_package(sh, library, version)?, python_package(sh, "numpy", NUMPY)?);
            Ok(format!(
                "command = ['{adapters}/build/python/bin/python', '{adapters}/python/scipy_rotation.py']\n\
                 env.PYTHONPATH = '{adapters}/{scipy}:{adapters}/{numpy}'"
            ))
        }
        _ => bail!("{CASES} names {library}, and xtask/src/shipped.rs has no way to install that"),
    }
}

/// Unpacks one release where Node can find it, and returns its package name there. It installs no dependencies and runs
/// no install scripts.
fn npm_package(sh: &Shell, library: &str, version: &str) -> Result<String> {
    let name = format!("{library}-{version}");
    fetch_once(sh, &format!("chapters/subjects/node_modules/{name}"), |folder| {
        cmd!(sh, "npm pack --silent --pack-destination {folder} {library}@{version}").ignore_stdout().run()?;
        Ok(cmd!(sh, "tar -xzf {folder}/{name}.tgz --strip-components 1 -C {folder}").quiet().run()?)
    })?;
    Ok(name)
}

/// Installs one release without its dependencies, and returns its folder under `chapters/subjects`.
fn python_package(sh: &Shell, library: &str, version: &str) -> Result<String> {
    let folder = format!("build/{library}-{version}");
    fetch_once(sh, &format!("chapters/subjects/{folder}"), |target| {
        let pip = cmd!(sh, "chapters/subjects/build/python/bin/pip install --quiet --disable-pip-version-check");
        let pip = pip.args(["--no-deps", "--no-compile", "--only-binary=:all:", "--target", target]);
        Ok(pip.arg(format!("{library}=={version}")).run()?)
    })?;
    Ok(folder)
}

/// Calls `fetch` to fill `folder`, unless an earlier run already completed that.
fn fetch_once(sh: &Shell, folder: &str, fetch: impl FnOnce(&str) -> Result<()>) -> Result<()> {
    let complete = format!("{folder}/.complete");
    if !sh.path_exists(&complete) {
        sh.remove_path(folder)?;
        sh.create_dir(folder)?;
        fetch(folder)?;
        sh.write_file(complete, "")?;
    }
    Ok(())
}
