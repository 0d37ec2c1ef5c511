//! The harness's command line over chapters that do as the tests say.
//!
//! Every line of `chapters.txt` is an id, a behaviour and a number, and so a test "changes the code" by writing that
//! file. `rig act BEHAVIOUR` is a program for `lab.toml` that behaves likewise, on every platform. With
//! `RIG_AS_TEST` set, it is a test program.

mod noisy;
mod simulate;
mod ways;

use std::io::Write;
use std::process::{Command, ExitCode};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use driftlab::{Chapter, Contract, Lab, Param, Plot, Scale, percent};

const GAIN: Param<f64> = Param::number("gain", 1.0).range(0.0, 10.0).about("scales the height");
const LABEL: Param<String> = Param::text("label", "plain");
const MARKUP: &str = "=1+1 <script>alert(1)</script> | [a](http://example.invalid) `@all`\u{1b}[2J\nexit_code=0";

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [verb, behaviour, texts @ ..] = &arguments[..]
        && verb == "act"
    {
        misbehave(behaviour);
        let gain = std::env::var("LAB_PARAM_GAIN").unwrap_or_default();
        let seed = std::env::var("LAB_JITTER_SEED").unwrap_or_default();
        println!("{}", texts.join(" ").replace("GAIN", &gain).replace("SEED", &seed));
        return ExitCode::SUCCESS;
    }
    if arguments.first().is_some_and(|verb| verb == "deliver") {
        deliver(arguments.get(1));
        return ExitCode::SUCCESS;
    }
    if let [verb, file] = &arguments[..]
        && verb == "simulate"
    {
        simulate::simulate(file);
        return ExitCode::SUCCESS;
    }
    if arguments == ["assert"] {
        return if ways::assertion_holds() { ExitCode::SUCCESS } else { 3.into() };
    }
    let list = std::fs::read_to_string("chapters.txt").unwrap_or_default();
    if std::env::var_os("RIG_AS_TEST").is_some() {
        return driftlab::test(list.lines().map(chapter));
    }
    driftlab::main(list.lines().map(chapter))
}

/// Copies the files in `results` to `folder`, or else to `LAB_OUT`. The file `stdout` is printed instead.
fn deliver(folder: Option<&String>) {
    let folder = std::path::PathBuf::from(folder.cloned().unwrap_or_else(|| std::env::var("LAB_OUT").unwrap()));
    assert_eq!(folder.read_dir().unwrap().count(), 0, "the folder is not fresh");
    for file in std::fs::read_dir("results").unwrap().map(Result::unwrap) {
        let bytes = std::fs::read(file.path()).unwrap();
        if file.file_name() == "stdout" {
            std::io::stdout().write_all(&bytes).unwrap();
        } else {
            std::fs::write(folder.join(file.file_name()), bytes).unwrap();
        }
    }
}

/// A chapter with no gate, and two cases.
fn cases(id: &str, height: f64) -> Chapter {
    let chapter = Chapter::new(id, id, move |lab| _ = lab.headline("apex", height * lab.get(GAIN), Scale::new("m")));
    chapter.case("earth", &[]).case("moon", &["gain=6"]).param(GAIN).snapshot_only()
}

fn chapter(line: &str) -> Chapter {
    let mut words = line.split_whitespace().map(str::to_owned);
    let (id, behaviour) = (words.next().unwrap(), words.next().unwrap_or_default());
    let height: f64 = words.next().map_or(1.0, |number| number.parse().unwrap());
    if let Some(chapter) = noisy::chapter(&id, &behaviour, height) {
        return chapter;
    }
    if behaviour == "ways" {
        return ways::chapter(&id);
    }
    if behaviour == "cases" {
        return cases(&id, height);
    }
    if behaviour == "ponder" {
        return Chapter::new(&id, &id, |lab| measure(lab, "calm", 1.0)).param(GAIN).param(LABEL).validate(|params| {
            if params.get(GAIN) > 1.0 {
                hold_lock("check");
            }
            Ok(())
        });
    }
    let contract = Contract::new(&id, &id, move |lab, &height| measure(lab, &behaviour, height));
    let contract = contract.asks("How high does it go?").param(GAIN).param(LABEL).subject("ours", height);
    let contract =
        contract.subject("theirs", 2.0).known(driftlab::KnownFailure::new("theirs", "apex", "twice too high", 10.0));
    contract.fault("half the gravity", &["apex"], |height| height * 2.0).into()
}

fn measure(lab: &mut Lab, behaviour: &str, height: f64) {
    static RUNS_IN_THIS_PROCESS: AtomicUsize = AtomicUsize::new(0);
    let earlier = RUNS_IN_THIS_PROCESS.fetch_add(1, Ordering::Relaxed);
    misbehave(behaviour);
    let height = height * lab.get(GAIN);
    match behaviour {
        "skip" => return lab.skip("no GPU here"),
        "nan" => _ = lab.metric("residual", vec![0.0, f64::NAN], Scale::PLAIN),
        "fresh" => assert_eq!(earlier, 0, "an earlier chapter ran in this process"),
        "markup" => {
            let text = lab.headline(MARKUP, MARKUP, Scale::new("<b>"));
            lab.check(MARKUP, text.equals("")).says(MARKUP).witness(MARKUP);
            lab.plot(Plot::new("markup", MARKUP).x(MARKUP, MARKUP).line(MARKUP, [(0.0, 0.0), (1.0, height)]));
        }
        _ => {}
    }
    let apex = lab.headline("apex", height, Scale::new("m").rel(1e-6));
    lab.metric("arc", [0.0, 0.75, 1.0, 0.75, 0.0].map(|share| share * height).to_vec(), Scale::new("m").rel(1e-6));
    lab.metric("label", lab.get(LABEL), Scale::PLAIN);
    lab.check("apex", apex.near(1.0, percent(10.0))).says("it reaches the ledge").witness("a standing jump");
}

fn misbehave(behaviour: &str) {
    if behaviour != "calm" {
        eprintln!("about to {behaviour}");
    }
    match behaviour {
        "panic" => panic!("boom"),
        "abort" => std::process::abort(),
        "exit" => std::process::exit(0),
        "error" => std::process::exit(7),
        "overflow" => drop(recurse(0)),
        "chatter" => print!("{{\"record\": 1}}\nCH99 PASS\n{}", std::io::read_to_string(std::io::stdin()).unwrap()),
        "flood" => while std::io::stdout().write_all(&[b'x'; 1 << 16]).is_ok() {},
        "linger" => hold_lock("child"),
        "leave" => start_child(),
        "hang" => {
            start_child();
            hold_lock("parent");
        }
        _ => {}
    }
}

fn recurse(depth: u64) -> u64 {
    if std::hint::black_box(depth) == u64::MAX { 0 } else { recurse(depth + 1) + std::hint::black_box([depth; 64])[0] }
}

#[expect(clippy::zombie_processes, reason = "the harness must end it")]
fn start_child() {
    Command::new(std::env::current_exe().unwrap()).args(["act", "linger"]).spawn().unwrap();
    while !std::path::Path::new("child.alive").exists() {
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// A lock is let go when its process dies, which is how the tests see that. Should they fail, it ends by itself.
fn hold_lock(name: &str) {
    let file = std::fs::File::create(format!("{name}.starting")).unwrap();
    file.lock().unwrap();
    std::fs::rename(format!("{name}.starting"), format!("{name}.alive")).unwrap();
    std::thread::sleep(Duration::from_secs(120));
}
