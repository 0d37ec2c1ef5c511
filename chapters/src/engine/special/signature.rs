//! What a contract says about one operation, so that it can be given special inputs.

use std::fmt::Debug;
use std::marker::PhantomData;

use super::types::Type;
use crate::engine::form::{Form, spell};
use crate::engine::numbers::Numbers;
use crate::engine::op::{Name, Op, Reply};
use crate::engine::value::Value;

type Call = Box<dyn Fn(&Form, &[f64], &mut Vec<f64>) -> Reply<()>>;
type Domain = Box<dyn Fn(&Form, &[f64]) -> bool>;
type Meaning = Box<dyn Fn(&[f64], &[f64], &mut Vec<f64>)>;

/// An operation whose arguments and result are lists of numbers.
pub(super) struct Signature {
    pub name: Name,
    /// The types of the arguments. An operation that takes several shapes has a list for each.
    pub shapes: Vec<Vec<Type>>,
    pub call: Call,
    pub domain: Option<Domain>,
    pub meaning: Option<Meaning>,
    pub costly: bool,
    pub spell_arguments: fn(&[f64]) -> String,
    pub spell_result: fn(&[f64]) -> String,
}

/// The signatures of a contract's operations.
#[derive(Default)]
pub(crate) struct Signatures(pub(super) Vec<Signature>);

/// A signature that has just been added, with the types of its operation.
pub(crate) struct Added<'a, A, R>(&'a mut Signature, PhantomData<fn(A) -> R>);

/// An argument or a result that special inputs can be made of.
pub(crate) trait Plain: Value<Single: Debug> + Debug + Numbers {}

impl<T: Value<Single: Debug> + Debug + Numbers> Plain for T {}

fn spelled<T: Plain>(numbers: &[f64]) -> String {
    spell(T::of(numbers))
}

fn owned(types: &[&Type]) -> Vec<Type> {
    types.iter().map(|&kind| kind.clone()).collect()
}

impl Signatures {
    #[cfg(test)]
    pub(crate) fn names(&self) -> Vec<&'static str> {
        self.0.iter().map(|signature| signature.name.text).collect()
    }

    /// Gives `op` the special inputs of `types`, whose numbers make up its arguments in order.
    pub(crate) fn add<A: Plain, R: Plain>(&mut self, op: Op<A, R>, types: &[&Type]) -> Added<'_, A, R> {
        self.add_part(op, types, |result| result)
    }

    /// Works like [`add`](Self::add), where only a `part` of the result is judged.
    pub(crate) fn add_part<A: Plain, R: Value, P: Plain>(
        &mut self,
        op: Op<A, R>,
        types: &[&Type],
        part: fn(R) -> P,
    ) -> Added<'_, A, P> {
        let call: Call = Box::new(move |form, arguments, result| {
            part(form.call_quietly(op, A::of(arguments))?).put(result);
            Ok(())
        });
        Added(self.push(op.name, types, call, [spelled::<A>, spelled::<P>]), PhantomData)
    }

    fn push(&mut self, name: Name, types: &[&Type], call: Call, spell: [fn(&[f64]) -> String; 2]) -> &mut Signature {
        let ([spell_arguments, spell_result], shapes) = (spell, vec![owned(types)]);
        self.0.push(Signature {
            name,
            shapes,
            call,
            domain: None,
            meaning: None,
            costly: false,
            spell_arguments,
            spell_result,
        });
        self.0.last_mut().expect("one was just added")
    }
}

impl<A: Numbers, R: Numbers> Added<'_, A, R> {
    /// Adds another shape of the arguments.
    pub(crate) fn or(self, types: &[&Type]) -> Self {
        self.0.shapes.push(owned(types));
        self
    }

    /// Leaves out the arguments for which neither mathematics nor the form's promises give an answer. The test must
    /// have a margin, since it also sees the neighbours of such arguments.
    pub(crate) fn only(self, is_asked: impl Fn(&Form, A) -> bool + 'static) -> Self {
        self.0.domain = Some(Box::new(move |form, arguments| is_asked(form, A::of(arguments))));
        self
    }

    /// Says what a result stands for, where several results are right. It must be the same for all of those, and NaN
    /// for a NaN.
    pub(crate) fn means<M: Numbers>(self, meaning: impl Fn(A, R) -> M + 'static) -> Self {
        self.0.meaning =
            Some(Box::new(move |arguments, result, numbers| meaning(A::of(arguments), R::of(result)).put(numbers)));
        self
    }

    /// Marks an operation that searches or integrates. It gets one condition at a time.
    pub(crate) fn costly(self) -> Self {
        self.0.costly = true;
        self
    }
}
