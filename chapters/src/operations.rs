//! The shape of a subject that implements only the operations that it has.

/// Declares a struct of optional functions, with a builder method for each.
///
/// The fields are private to this crate, so operations can be added without breaking anyone.
macro_rules! operations {
    ($(#[$doc:meta])* pub struct $name:ident { $($(#[$op_doc:meta])* $op:ident: $function:ty,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default)]
        #[must_use]
        pub struct $name {
            $(pub(crate) $op: Option<$function>,)+
        }

        impl $name {
            /// No operation yet. The gates of an operation that is never given are unsupported, not failed.
            pub fn new() -> Self {
                Self::default()
            }

            /// These operations, and those of `other` where one is missing.
            pub fn or(self, other: Self) -> Self {
                Self { $($op: self.$op.or(other.$op),)+ }
            }

            $(
                $(#[$op_doc])*
                pub fn $op(mut self, function: $function) -> Self {
                    self.$op = Some(function);
                    self
                }
            )+
        }
    };
}
