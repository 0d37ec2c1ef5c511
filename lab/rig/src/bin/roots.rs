//! A lab with two small contracts that take programs, and a program for them.
//!
//! `roots serve BEHAVIOUR WORD..` greets with the words, answers its first request well, and then behaves as told.

use std::io::Write;
use std::process::{Command, ExitCode};
use std::time::Duration;

use driftlab::protocol::{Answer, Interface, Operation, Program, Promise, WordWriter};
use driftlab::{Chapter, Contract, Lab, Param, Scale, Worst};

const LARGEST: Param<usize> = Param::count("largest", 3).range(2, 100_000);

/// The forms of a program, or none for the built-in subject.
type Forms = Vec<(String, Program)>;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [verb, behaviour, greeting @ ..] = &arguments[..]
        && verb == "serve"
    {
        serve(behaviour, &greeting.join(" "));
        return ExitCode::SUCCESS;
    }
    let chapters = [contract("ch01", "squares", 2), contract("ch02", "cubes", 3)];
    if std::env::var_os("ROOTS_AS_TESTS").is_some() { driftlab::test(chapters) } else { driftlab::main(chapters) }
}

fn contract(id: &str, name: &str, power: i32) -> Chapter {
    let interface = move || {
        let root = Operation::new("root").arguments("x").result("a number").conventions("It is not negative.");
        Interface::new()
            .operation(root.example(2_i32.pow(power as u32).to_string(), "2"))
            .operation(Operation::new("power").arguments("x").result("a number"))
            .promise(Promise::new("exact", "true or false", "The root of a whole power is exact."))
    };
    let connect = |program: &Program| {
        program.flag("exact")?;
        Ok([vec![(String::new(), program.clone())], program.forms()].concat())
    };
    let body = move |lab: &mut Lab, forms: &Forms| {
        gate(lab, forms, "root", |x| (x.powi(power), x));
        gate(lab, forms, "power", |x| (x, x.powi(power)));
    };
    Contract::new(id, name, body).param(LARGEST).subject("nothing", Vec::new()).programs(interface, connect).into()
}

/// `case` makes an argument and its right answer from a whole number.
fn gate(lab: &mut Lab, forms: &Forms, operation: &str, case: impl Fn(f64) -> (f64, f64)) {
    let (mut all, mut each) = (Worst::new(), Vec::new());
    for (name, program) in forms.iter().filter(|(_, program)| program.has(operation)) {
        let mut worst = Worst::new();
        for (x, right) in (1..=lab.get(LARGEST)).map(|n| case(n as f64)) {
            let arguments = WordWriter::new().number(x).clone();
            let (error, remark) = match program.ask(operation, &arguments, |words| words.number()) {
                Answer::Value(value) => ((value - right).abs(), String::new()),
                Answer::Unsupported => return lab.unsupported(operation),
                Answer::None => (f64::NAN, ": none".into()),
                Answer::Error(message) => (f64::NAN, format!(": {message}")),
            };
            let witness = || program.request(operation, &arguments) + &remark;
            worst.see(error, witness);
            all.see(error, witness);
        }
        each.push((name, worst));
    }
    if each.is_empty() {
        return lab.unsupported(operation);
    }
    let error = lab.metric(operation, all, Scale::PLAIN);
    lab.check(operation, error.below(1e-9));
    lab.forms(operation, each);
}

fn serve(behaviour: &str, greeting: &str) {
    if behaviour == "linger" {
        // A lock is let go when its process dies, which is how the tests see that.
        let file = std::fs::File::create("child.starting").unwrap();
        file.lock().unwrap();
        std::fs::rename("child.starting", "child.alive").unwrap();
        return std::thread::sleep(Duration::from_secs(120));
    }
    print!("{greeting}\r\n");
    for (index, request) in std::io::stdin().lines().map_while(Result::ok).enumerate() {
        let (operation, x) = request.split_once(' ').unwrap();
        let power = if operation.starts_with("squares") { 2.0 } else { 3.0 };
        let x: f64 = x.parse().unwrap();
        let right = x.powf(if operation.contains("root") { 1.0 / power } else { power });
        // Only the squares go wrong, so that the tests can see the cubes go on.
        if index == 0 || power == 3.0 {
            println!("{right}");
        } else {
            answer(behaviour, operation, right);
        }
    }
    match behaviour {
        "leak" => {
            // A sanitizer takes its time over the report.
            std::thread::sleep(Duration::from_millis(1200));
            eprintln!("8 bytes leaked");
            std::process::exit(23);
        }
        "abort" => std::process::abort(),
        "stay" => std::thread::sleep(Duration::from_secs(120)),
        _ => {}
    }
}

fn answer(behaviour: &str, operation: &str, right: f64) {
    eprintln!("about to {behaviour}");
    match behaviour {
        "die" => std::process::exit(7),
        "flood" => while std::io::stdout().write_all(&[b'x'; 1 << 16]).is_ok() {},
        "hang" => {
            start_child();
            std::thread::sleep(Duration::from_secs(120));
        }
        "abandon" => {
            start_child();
            std::process::exit(0);
        }
        "say" => {
            let line = std::env::var("SAY").unwrap() + "\n";
            std::io::stdout().write_all(line.as_bytes()).unwrap();
        }
        "err" => {
            let variable = if operation.contains('@') { "FORM_ERROR" } else { "ERROR" };
            println!("{}", right + std::env::var(variable).map_or(0.0, |error| error.parse().unwrap()));
        }
        _ => println!("{right}"),
    }
}

#[expect(clippy::zombie_processes, reason = "the harness must end it")]
fn start_child() {
    Command::new(std::env::current_exe().unwrap()).args(["serve", "linger"]).spawn().unwrap();
    while !std::path::Path::new("child.alive").exists() {
        std::thread::sleep(Duration::from_millis(2));
    }
}
