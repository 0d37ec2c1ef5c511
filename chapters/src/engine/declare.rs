//! How a chapter lists its operations and promises.

use driftlab::protocol::{self, WordReader, WordWriter};

use super::op::{Decline, Op, Promise, Reply, Setting};
use super::subject::Subject;
use super::value::Value;

/// An operation or a promise without its type.
pub(crate) struct Entry {
    pub name: &'static str,
    pub about: &'static str,
    pub kind: Kind,
}

pub(crate) enum Kind {
    Operation {
        /// The name and the words of each argument.
        arguments: fn() -> Vec<(&'static str, String)>,
        result: fn() -> String,
        /// The arguments of one request.
        example: &'static str,
        /// What a subject answers to the arguments of a request.
        answer: fn(&Subject, &str) -> Reply<String>,
    },
    Promise {
        values: fn() -> String,
        /// The value of a subject that does not give one.
        assumed: fn() -> String,
        check: fn(&str) -> Result<(), String>,
    },
}

impl<A: Value, R: Value> Op<A, R> {
    pub(crate) fn answer(self, subject: &Subject, arguments: &str) -> Reply<String> {
        let mut words = WordReader::new(arguments, protocol::Precision::F64);
        let arguments = match A::read(&mut words) {
            Ok(arguments) if words.remaining() == 0 => arguments,
            Ok(_) => return Err(Decline::Error("there are too many words".into())),
            Err(why) => return Err(Decline::Error(why)),
        };
        let mut answer = WordWriter::new();
        subject.call(self, arguments)?.write(&mut answer);
        Ok(answer.to_string())
    }
}

impl<T: Setting> Promise<T> {
    pub(crate) fn assumed_text(self) -> String {
        (self.assumed)().to_text()
    }
}

/// Declares a chapter's operations and promises: a constant for each, and `ENTRIES`, which lists them all.
///
/// The doc comments are also what `lab operations` prints.
macro_rules! declare {
    (
        chapter $chapter:literal;
        operations {$(
            $(#[doc = $doc:literal])+
            $OP:ident = $op:ident($($argument:ident: $type:ty),+) -> $result:ty,
            example $example:literal;
        )+}
        promises {$(
            $(#[doc = $why:literal])+
            $PROMISE:ident = $promise:ident: $setting:ty, assuming $assumed:expr;
        )*}
    ) => {
        $(
            $(#[doc = $doc])+
            #[doc = concat!("\n\nArguments: `", stringify!($($argument),+), "`.")]
            #[allow(unused_parens, clippy::type_complexity, reason = "the type is the operation's signature")]
            pub const $OP: $crate::engine::Op<($($type),+), $result> =
                $crate::engine::Op::new(concat!($chapter, ".", stringify!($op)));
        )+
        $(
            $(#[doc = $why])+
            pub const $PROMISE: $crate::engine::Promise<$setting> =
                $crate::engine::Promise::new(concat!($chapter, ".", stringify!($promise)), || $assumed);
        )*

        pub(crate) const ENTRIES: &[$crate::engine::declare::Entry] = &[
            $($crate::engine::declare::Entry {
                name: $OP.name(),
                about: concat!($($doc),+),
                kind: $crate::engine::declare::Kind::Operation {
                    arguments: || vec![$((stringify!($argument), <$type as $crate::engine::Value>::shape())),+],
                    result: <$result as $crate::engine::Value>::shape,
                    example: $example,
                    answer: |subject, arguments| $OP.answer(subject, arguments),
                },
            },)+
            $($crate::engine::declare::Entry {
                name: concat!($chapter, ".", stringify!($promise)),
                about: concat!($($why),+),
                kind: $crate::engine::declare::Kind::Promise {
                    values: <$setting as $crate::engine::Setting>::values,
                    assumed: || $PROMISE.assumed_text(),
                    check: |text| <$setting as $crate::engine::Setting>::from_text(text).map(drop),
                },
            },)*
        ];
    };
}
