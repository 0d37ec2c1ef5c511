//! The code under test.

use std::any::Any;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use driftlab::protocol::{Answer, Program, WordReader, WordWriter};

use super::op::{Decline, Name, Op, Promise, Reply, Setting, short};
use super::precision::Precision;
use super::value::{Value, round};

type Closure<A, R> = Box<dyn Fn(A) -> Reply<R> + Send + Sync>;

#[derive(Clone)]
enum Code {
    /// The operation's [`Closure`].
    Rust(Arc<dyn Any + Send + Sync>),
    Program(Program),
}

#[derive(Clone)]
struct Function {
    code: Code,
    /// Whether it comes from `driftlab-math`, because the subject lacks it.
    borrowed: bool,
}

/// The code under test: the operations that a library has, and what its documentation promises.
///
/// Give only the operations that you have. The gates of the others are unsupported, not failed. One subject may hold
/// the operations of several chapters.
///
/// ```
/// use driftlab::Chapter;
/// use driftlab_chapters::ops::interpolation as ops;
/// use driftlab_chapters::{Subject, interpolation};
/// use glam::DQuat;
///
/// let mine = Subject::f64()
///     .op(ops::SLERP, |(a, b, t)| DQuat::from_array(a).slerp(DQuat::from_array(b), t).to_array())
///     .promise(ops::SLERP_EXTRAPOLATES, false);
/// let chapter: Chapter = interpolation::newest().subject("mine", mine).into();
/// assert!(chapter.run(&[])?.passed());
/// # Ok::<(), driftlab::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Subject {
    pub(super) precision: Precision,
    functions: BTreeMap<Name, Function>,
    /// Each promise as a greeting writes it.
    pub(crate) promises: BTreeMap<Name, String>,
    pub(super) forms: Vec<(String, Subject)>,
    /// Whether this is the subject of the lab's default run, which also shows the chapter's own experiments.
    pub(super) showcase: bool,
    /// Whether this is the sound subject itself, which special inputs would only compare with itself.
    pub(super) is_oracle: bool,
    /// Whether it has the fault that proves the gates on special inputs: each answer is that of the case before.
    pub(super) is_stale: bool,
}

impl Subject {
    /// Returns a subject in `f32` with no operation yet.
    pub fn f32() -> Self {
        Self::new(Precision::F32)
    }

    /// Returns a subject in `f64` with no operation yet. Its bounds allow the same
    /// number of roundings as in `f32`, and its inputs are scaled to the range of `f64`.
    pub fn f64() -> Self {
        Self::new(Precision::F64)
    }

    pub(crate) fn new(precision: Precision) -> Self {
        let (functions, promises, forms) = Default::default();
        Self { precision, functions, promises, forms, showcase: false, is_oracle: false, is_stale: false }
    }

    /// Gives an operation, in place of any that was given before. Several arguments come as a tuple.
    ///
    /// For a subject in `f32`, the arguments are `f32` values and the result is rounded to `f32`.
    pub fn op<A: Value, R: Value>(self, op: Op<A, R>, function: impl Fn(A) -> R + Send + Sync + 'static) -> Self {
        self.insert(op, Box::new(move |arguments| Ok(function(arguments))))
    }

    /// Works like [`op`](Self::op), with `f32` in place of every `f64`.
    pub fn op_f32<A: Value, R: Value>(
        self,
        op: Op<A, R>,
        function: impl Fn(A::Single) -> R::Single + Send + Sync + 'static,
    ) -> Self {
        self.insert(op, Box::new(move |arguments: A| Ok(R::widen(function(arguments.narrow())))))
    }

    /// Works like [`op`](Self::op), for an operation that lacks some conventions or can report an error.
    pub fn try_op<A: Value, R: Value>(
        self,
        op: Op<A, R>,
        function: impl Fn(A) -> Reply<R> + Send + Sync + 'static,
    ) -> Self {
        self.insert(op, Box::new(function))
    }

    /// Works like [`try_op`](Self::try_op), with `f32` in place of every `f64`.
    pub fn try_op_f32<A: Value, R: Value>(
        self,
        op: Op<A, R>,
        function: impl Fn(A::Single) -> Reply<R::Single> + Send + Sync + 'static,
    ) -> Self {
        self.insert(op, Box::new(move |arguments: A| function(arguments.narrow()).map(R::widen)))
    }

    /// Says what the library's documentation promises, or does not.
    pub fn promise<T: Setting>(mut self, promise: Promise<T>, value: T) -> Self {
        self.promises.insert(promise.name, value.to_text());
        self
    }

    /// Adds the same operations in another form, such as a SIMD type or a method that works in place.
    ///
    /// Every form goes through every gate, and the worst counts. A form makes its own promises, and has the precision
    /// of this subject.
    pub fn form(mut self, name: impl Into<String>, mut form: Self) -> Self {
        let nested = std::mem::take(&mut form.forms);
        self.forms.push((name.into(), form));
        self.forms.extend(nested);
        self
    }

    /// Adds those operations, promises and forms of `other` that this subject lacks. Two forms of one name become one.
    pub fn or(mut self, mut other: Self) -> Self {
        // Of two entries with one name, `append` keeps the one that it is given.
        other.functions.append(&mut self.functions);
        other.promises.append(&mut self.promises);
        (self.functions, self.promises) = (other.functions, other.promises);
        let own = self.forms.len();
        for (name, form) in other.forms {
            match self.forms[..own].iter_mut().find(|(known, _)| *known == name) {
                Some((_, known)) => *known = known.clone().or(form),
                None => self.forms.push((name, form)),
            }
        }
        self
    }

    /// Works like [`or`](Self::or), and marks the operations from `other` as borrowed so that a run can report them.
    pub(crate) fn borrowing(self, mut other: Self) -> Self {
        other.functions.values_mut().for_each(|function| function.borrowed = true);
        self.or(other)
    }

    /// Returns the same operations, judged at another precision.
    #[cfg(test)]
    pub(crate) fn at(self, precision: Precision) -> Self {
        Self { precision, ..self }
    }

    /// Makes this the subject of the lab's default run.
    pub(crate) fn showcase(self) -> Self {
        Self { showcase: true, ..self }
    }

    fn insert<A: Value, R: Value>(self, op: Op<A, R>, closure: Closure<A, R>) -> Self {
        self.with_code(op.name, Code::Rust(Arc::new(closure)))
    }

    pub(super) fn answered_by(self, name: Name, program: &Program) -> Self {
        self.with_code(name, Code::Program(program.clone()))
    }

    fn with_code(mut self, name: Name, code: Code) -> Self {
        self.functions.insert(name, Function { code, borrowed: false });
        self
    }

    /// Returns whether this form gives the operation or the promise called `name`.
    pub(crate) fn has(&self, name: Name) -> bool {
        self.functions.contains_key(&name) || self.promises.contains_key(&name)
    }

    /// Returns whether the operation called `name` was [borrowed](Self::borrowing).
    pub(super) fn has_borrowed(&self, name: Name) -> bool {
        self.functions.get(&name).is_some_and(|function| function.borrowed)
    }

    /// Returns whether this form lacks the operation called `name`, or has the very function that `sound` has.
    pub(super) fn adds_nothing_to(&self, sound: &Self, name: Name) -> bool {
        match (self.code(name), sound.code(name)) {
            (None, _) => true,
            (Some(Code::Rust(own)), Some(Code::Rust(other))) => Arc::ptr_eq(own, other) && !self.is_stale,
            _ => false,
        }
    }

    /// Calls an operation of this form, and rounds its result to the subject's precision.
    pub(crate) fn call<A: Value, R: Value>(&self, op: Op<A, R>, arguments: A) -> Reply<R> {
        let result = match self.code(op.name) {
            None => return Err(Decline::Unsupported),
            Some(Code::Rust(closure)) => match closure.downcast_ref::<Closure<A, R>>() {
                Some(closure) => closure(arguments)?,
                None => unreachable!("a name has one signature"),
            },
            Some(Code::Program(program)) => {
                let (mut words, mut result) = (WordWriter::new(), R::none());
                arguments.write(&mut words);
                ask(program, op.name, &words, result.is_some(), &mut |answer| {
                    result = Some(R::read(answer)?);
                    Ok(())
                })?;
                result.expect("the answer was read, or it was an allowed `none`")
            }
        };
        Ok(round(result))
    }

    fn code(&self, name: Name) -> Option<&Code> {
        self.functions.get(&name).map(|function| &function.code)
    }
}

/// Sends one request, and hands a result to `read`. It is not generic, so that it is compiled once for all operations.
fn ask(
    program: &Program,
    name: Name,
    arguments: &WordWriter,
    allows_none: bool,
    read: &mut dyn FnMut(&mut WordReader) -> Result<(), String>,
) -> Reply<()> {
    match program.ask(short(name.text), arguments, read) {
        Answer::Value(()) => Ok(()),
        Answer::None if allows_none => Ok(()),
        Answer::None => Err(Decline::Error("this operation does not allow the answer `none`".into())),
        Answer::Unsupported => Err(Decline::Unsupported),
        Answer::Error(message) => Err(Decline::Error(message)),
    }
}

impl fmt::Debug for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Subject")
            .field("precision", &self.precision)
            .field("operations", &self.functions.keys())
            .field("promises", &self.promises)
            .field("forms", &self.forms)
            .finish()
    }
}
