//! How the adapter gives an operation in `f64`.

use crate::{Op, Reply, Subject, Value};

pub(super) type Float = f64;

/// Returns a subject with no operation yet.
pub(super) fn empty() -> Subject {
    Subject::f64()
}

/// [`Subject::op`] and [`Subject::try_op`], under names that are the same in both precisions.
pub(super) trait Give: Sized {
    fn try_give<A: Value, R: Value>(
        self,
        op: Op<A, R>,
        function: impl Fn(A) -> Reply<R> + Send + Sync + 'static,
    ) -> Self;

    fn give<A: Value, R: Value>(self, op: Op<A, R>, function: impl Fn(A) -> R + Send + Sync + 'static) -> Self {
        self.try_give(op, move |arguments| Ok(function(arguments)))
    }
}

impl Give for Subject {
    fn try_give<A: Value, R: Value>(
        self,
        op: Op<A, R>,
        function: impl Fn(A) -> Reply<R> + Send + Sync + 'static,
    ) -> Self {
        self.try_op(op, function)
    }
}
