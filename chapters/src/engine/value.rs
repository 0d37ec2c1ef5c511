//! The arguments and results of operations: how they are rounded, and how they are written as words.

use std::fmt;

use driftlab::protocol::{WordReader, WordWriter};

use super::precision::Precision;

/// A quaternion as x, y, z, w.
pub type Quat = [f64; 4];

/// A square matrix as its columns, which multiplies column vectors.
pub type Matrix<const N: usize> = [[f64; N]; N];

/// An argument or a result of an [`Op`](crate::Op). Its numbers are `f64`, whatever the subject's precision.
///
/// Only this crate implements it.
pub trait Value: Sized + 'static {
    /// The same value with `f32` numbers, as [`Subject::op_f32`](crate::Subject::op_f32) sees it.
    type Single;

    #[doc(hidden)]
    fn narrow(self) -> Self::Single;

    #[doc(hidden)]
    fn widen(single: Self::Single) -> Self;

    /// Appends the value as the words of the line protocol.
    #[doc(hidden)]
    fn write(self, words: &mut WordWriter);

    /// Reads the value from the words of the line protocol. An error is the end of a sentence about those words.
    #[doc(hidden)]
    fn read(words: &mut WordReader) -> Result<Self, String>;

    /// Describes the words that make up the value, as in "3 numbers".
    #[doc(hidden)]
    fn shape() -> String;

    /// Returns what the answer `none` stands for, if the operation allows it.
    #[doc(hidden)]
    fn none() -> Option<Self> {
        None
    }

    /// Appends the conventions that this value selects, such as its handedness. A number has none.
    #[doc(hidden)]
    fn convention(&self, _: &mut Conventions) {}

    /// Returns how large the value's numbers are.
    #[doc(hidden)]
    fn extent(&self) -> Extent {
        Extent::default()
    }
}

/// How large the numbers of a value are. It tells a limit of range from a wrong answer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    largest: f64,
    /// Whether some vector among them is tiny. A tiny number alone, such as an angle, is nothing unusual.
    has_tiny: bool,
}

impl Extent {
    pub(crate) fn join(self, other: Self) -> Self {
        Self { largest: self.largest.max(other.largest), has_tiny: self.has_tiny || other.has_tiny }
    }

    fn of_vector<T: Value>(items: &[T]) -> Self {
        let all = items.iter().fold(Self::default(), |all, item| all.join(item.extent()));
        Self { has_tiny: all.has_tiny || (all.largest > 0.0 && all.largest < 9e-5), ..all }
    }

    pub(crate) fn is_extreme(self) -> bool {
        self.has_tiny || self.largest > 1e5
    }
}

/// The choices that an operation's arguments make, one byte for each. No operation has more than a few.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conventions(u128);

impl Conventions {
    pub(crate) fn add(&mut self, choice: u8) {
        self.0 = self.0 << 8 | u128::from(choice);
    }
}

/// Rounds every number in `value` to the subject's precision.
pub(crate) fn round<T: Value>(value: T) -> T {
    match Precision::current() {
        Precision::F32 => T::widen(value.narrow()),
        Precision::F64 => value,
    }
}

/// The items of [`Value`] for a type that is the same in every precision.
macro_rules! same_in_f32 {
    () => {
        type Single = Self;

        fn narrow(self) -> Self {
            self
        }

        fn widen(single: Self) -> Self {
            single
        }
    };
}

impl Value for f64 {
    type Single = f32;

    fn narrow(self) -> f32 {
        self as f32
    }

    fn widen(single: f32) -> Self {
        single.into()
    }

    fn write(self, words: &mut WordWriter) {
        words.number(self);
    }

    fn read(words: &mut WordReader) -> Result<Self, String> {
        words.number()
    }

    fn shape() -> String {
        "number".into()
    }

    fn extent(&self) -> Extent {
        Extent { largest: if self.is_finite() { self.abs() } else { 0.0 }, has_tiny: false }
    }
}

impl Value for u32 {
    same_in_f32!();

    fn write(self, words: &mut WordWriter) {
        words.word(self);
    }

    fn read(words: &mut WordReader) -> Result<Self, String> {
        let word = words.word()?;
        word.parse().ok().ok_or_else(|| format!("`{word}` is not a whole number"))
    }

    fn shape() -> String {
        "whole number".into()
    }
}

/// A value that is one of a few names, such as a handedness. Each name is a convention that a subject may lack.
pub trait Named: Copy + PartialEq + 'static {
    /// Each value, with its word.
    const NAMES: &[(Self, &str)];

    /// Returns the place of this value in `NAMES`.
    fn place(self) -> usize {
        Self::NAMES.iter().position(|(value, _)| *value == self).expect("every value has a name")
    }
}

impl Value for bool {
    same_in_f32!();

    fn write(self, words: &mut WordWriter) {
        words.flag(self);
    }

    fn read(words: &mut WordReader) -> Result<Self, String> {
        words.flag()
    }

    fn shape() -> String {
        "0 or 1".into()
    }
}

impl<T: Named> Value for T {
    same_in_f32!();

    fn write(self, words: &mut WordWriter) {
        words.word(T::NAMES[self.place()].1);
    }

    fn read(words: &mut WordReader) -> Result<Self, String> {
        let word = words.word()?;
        let found = T::NAMES.iter().find(|(_, name)| *name == word);
        found.map(|(value, _)| *value).ok_or_else(|| format!("`{word}` is not {}", Self::shape()))
    }

    fn shape() -> String {
        let names: Vec<_> = T::NAMES.iter().map(|(_, name)| *name).collect();
        format!("one of {}", names.join("|"))
    }

    fn convention(&self, key: &mut Conventions) {
        key.add(self.place() as u8);
    }
}

impl<T: Value, const N: usize> Value for [T; N] {
    type Single = [T::Single; N];

    fn narrow(self) -> Self::Single {
        self.map(T::narrow)
    }

    fn widen(single: Self::Single) -> Self {
        single.map(T::widen)
    }

    fn write(self, words: &mut WordWriter) {
        self.into_iter().for_each(|item| item.write(words));
    }

    fn read(words: &mut WordReader) -> Result<Self, String> {
        Ok(read_items(words, N)?.try_into().ok().expect("N items were read"))
    }

    fn shape() -> String {
        let item = T::shape();
        if item == f64::shape() { format!("{N} numbers") } else { format!("{N} times {item}") }
    }

    fn extent(&self) -> Extent {
        Extent::of_vector(self)
    }
}

fn read_items<T: Value>(words: &mut WordReader, count: usize) -> Result<Vec<T>, String> {
    let mut items = Vec::new();
    for _ in 0..count {
        items.push(T::read(words)?);
    }
    Ok(items)
}

/// A list is its count, then its items.
impl<T: Value> Value for Vec<T> {
    type Single = Vec<T::Single>;

    fn narrow(self) -> Self::Single {
        self.into_iter().map(T::narrow).collect()
    }

    fn widen(single: Self::Single) -> Self {
        single.into_iter().map(T::widen).collect()
    }

    fn write(self, words: &mut WordWriter) {
        words.word(self.len());
        self.into_iter().for_each(|item| item.write(words));
    }

    fn read(words: &mut WordReader) -> Result<Self, String> {
        let count = words.count()?;
        read_items(words, count)
    }

    fn shape() -> String {
        format!("a count, then for each item: {}", T::shape())
    }

    fn extent(&self) -> Extent {
        Extent::of_vector(self)
    }
}

/// `None` is a miss, or a refusal that the operation allows. It never means that something is unsupported.
impl<T: Value> Value for Option<T> {
    type Single = Option<T::Single>;

    fn narrow(self) -> Self::Single {
        self.map(T::narrow)
    }

    fn widen(single: Self::Single) -> Self {
        single.map(T::widen)
    }

    fn write(self, words: &mut WordWriter) {
        match self {
            Some(value) => value.write(words),
            None => _ = words.word("none"),
        }
    }

    fn read(words: &mut WordReader) -> Result<Self, String> {
        T::read(words).map(Some)
    }

    fn none() -> Option<Self> {
        Some(None)
    }

    fn shape() -> String {
        format!("{}; or none", T::shape())
    }
}

/// An argument that stays `f64` for a subject in `f32`, such as a position in a large world.
#[derive(Clone, Copy, PartialEq)]
pub struct Unrounded<T>(pub T);

impl<T: fmt::Debug> fmt::Debug for Unrounded<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: Value> Value for Unrounded<T> {
    type Single = T;

    fn narrow(self) -> T {
        self.0
    }

    fn widen(single: T) -> Self {
        Self(single)
    }

    fn write(self, words: &mut WordWriter) {
        self.0.write(words);
    }

    fn read(words: &mut WordReader) -> Result<Self, String> {
        T::read(words).map(Self)
    }

    fn shape() -> String {
        format!("{} in f64", T::shape())
    }
}

macro_rules! tuples {
    ($(($($T:ident $i:tt),+))+) => {$(
        impl<$($T: Value),+> Value for ($($T,)+) {
            type Single = ($($T::Single,)+);

            fn narrow(self) -> Self::Single {
                ($(self.$i.narrow(),)+)
            }

            fn widen(single: Self::Single) -> Self {
                ($($T::widen(single.$i),)+)
            }

            fn write(self, words: &mut WordWriter) {
                $(self.$i.write(words);)+
            }

            fn read(words: &mut WordReader) -> Result<Self, String> {
                Ok(($($T::read(words)?,)+))
            }

            fn shape() -> String {
                [$($T::shape()),+].join(", ")
            }

            fn convention(&self, key: &mut Conventions) {
                $(self.$i.convention(key);)+
            }

            fn extent(&self) -> Extent {
                Extent::default()$(.join(self.$i.extent()))+
            }
        }
    )+};
}

tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4) (A 0, B 1, C 2, D 3, E 4, F 5));

/// Makes a struct a [`Value`] whose words are those of its fields, in the order given here.
///
/// The struct is `Name<F = f64>`, or it is given with the type that stands for it in `f32`, as `Name => Name`. A
/// function after the fields says which of them are conventions.
macro_rules! record {
    ($name:ident { $($fields:tt)+ } $($convention:item)?) => {
        record!($name => $name<f32> { $($fields)+ } $($convention)?);
    };
    ($name:ident => $single:ty { $($field:ident: $type:ty),+ $(,)? } $($convention:item)?) => {
        impl $crate::engine::Value for $name {
            type Single = $single;

            fn narrow(self) -> $single {
                $name { $($field: <$type>::narrow(self.$field)),+ }
            }

            fn widen(single: $single) -> Self {
                Self { $($field: <$type>::widen(single.$field)),+ }
            }

            fn write(self, words: &mut driftlab::protocol::WordWriter) {
                $(self.$field.write(words);)+
            }

            fn read(words: &mut driftlab::protocol::WordReader) -> Result<Self, String> {
                Ok(Self { $($field: <$type>::read(words)?),+ })
            }

            fn shape() -> String {
                [$(format!("{} ({})", stringify!($field), <$type>::shape())),+].join(", ")
            }

            fn extent(&self) -> $crate::engine::value::Extent {
                $crate::engine::value::Extent::default()$(.join(self.$field.extent()))+
            }

            $($convention)?
        }

        impl $crate::engine::Numbers for $name {
            fn put(self, numbers: &mut Vec<f64>) {
                $(self.$field.put(numbers);)+
            }

            fn take(numbers: &mut &[f64]) -> Self {
                Self { $($field: <$type as $crate::engine::Numbers>::take(numbers)),+ }
            }
        }
    };
}
