//! The line protocol, which lets a program in any language be the subject of a [`Contract`](crate::Contract).
//!
//! The program prints a greeting that lists its operations. It then reads one request per line, and prints one answer
//! for each. This module only reads and writes the words. Each contract describes their meaning in an [`Interface`].
//!
//! ```
//! use driftlab::protocol::{Answer, Interface, Operation, Program, WordWriter};
//! use driftlab::{Chapter, Contract, Lab, Scale};
//!
//! type Root = Box<dyn Fn(f64) -> f64 + Send + Sync>;
//!
//! fn run(lab: &mut Lab, root: &Root) {
//!     let three = lab.metric("root_of_9", root(9.0), Scale::PLAIN);
//!     lab.check("exact", three.equals(3.0));
//! }
//!
//! fn interface() -> Interface {
//!     Interface::new().operation(Operation::new("sqrt").arguments("x").result("a number").example("4", "2"))
//! }
//!
//! fn connect(program: &Program) -> Result<Root, String> {
//!     let program = program.clone();
//!     Ok(Box::new(move |x| match program.ask("sqrt", WordWriter::new().number(x), |words| words.number()) {
//!         Answer::Value(root) => root,
//!         _ => f64::NAN,
//!     }))
//! }
//!
//! let chapter: Chapter = Contract::new("ch01", "roots", run).programs(interface, connect).into();
//! let outcome = chapter.run_program("driftlab protocol=1 precision=f64 roots.sqrt", |request| {
//!     assert_eq!(request, "roots.sqrt 9");
//!     "3".to_owned()
//! })?;
//! assert!(outcome.passed());
//! # Ok::<(), driftlab::Error>(())
//! ```

mod greeting;
mod interface;
mod program;
mod words;

pub(crate) use greeting::Greeting;
pub use greeting::Precision;
pub use interface::{Interface, Operation, Promise};
pub(crate) use program::Exchange;
pub use program::{Answer, Program};
pub use words::{WordReader, WordWriter};

/// Shortens a long line so that it can be quoted in a message.
pub(crate) fn excerpt(line: &str) -> String {
    const MOST_CHARACTERS: usize = 2000;
    match line.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line.to_owned(),
    }
}
