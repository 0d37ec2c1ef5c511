//! How the adapter gives an operation in `f32`.

use crate::{Op, Reply, Subject, Value};

pub(super) type Float = f32;

/// Returns a subject with no operation yet.
pub(super) fn empty() -> Subject {
    Subject::f32()
}

/// [`Subject::op_f32`] and [`Subject::try_op_f32`], under names that are the same in both precisions.
pub(super) trait Give: Sized {
    fn try_give<A: Value, R: Value>(
        self,
        op: Op<A, R>,
        function: impl Fn(A::Single) -> Reply<R::Single> + Send + Sync + 'static,
    ) -> Self;

    fn give<A: Value, R: Value>(
        self,
        op: Op<A, R>,
        function: impl Fn(A::Single) -> R::Single + Send + Sync + 'static,
    ) -> Self {
        self.try_give(op, move |arguments| Ok(function(arguments)))
    }
}

impl Give for Subject {
    fn try_give<A: Value, R: Value>(
        self,
        op: Op<A, R>,
        function: impl Fn(A::Single) -> Reply<R::Single> + Send + Sync + 'static,
    ) -> Self {
        self.try_op_f32(op, function)
    }
}
