//! Arguments and results as plain lists of numbers, so that one piece of code can make and compare them all.

use super::value::{Named, Unrounded};

/// A value that can be laid out as numbers, in the order of the line protocol. A name is its place among the names, and
/// whatever varies in length starts with that length.
pub(crate) trait Numbers: Sized + 'static {
    fn put(self, numbers: &mut Vec<f64>);

    /// Takes the value off the front of `numbers`.
    fn take(numbers: &mut &[f64]) -> Self;

    fn of(mut numbers: &[f64]) -> Self {
        Self::take(&mut numbers)
    }
}

impl Numbers for f64 {
    fn put(self, numbers: &mut Vec<f64>) {
        numbers.push(self);
    }

    fn take(numbers: &mut &[f64]) -> Self {
        *numbers.split_off_first().expect("a signature has a type for every argument")
    }
}

impl Numbers for u32 {
    fn put(self, numbers: &mut Vec<f64>) {
        numbers.push(self.into());
    }

    fn take(numbers: &mut &[f64]) -> Self {
        f64::take(numbers) as u32
    }
}

impl Numbers for bool {
    fn put(self, numbers: &mut Vec<f64>) {
        numbers.push(self.into());
    }

    fn take(numbers: &mut &[f64]) -> Self {
        f64::take(numbers) != 0.0
    }
}

impl<T: Named> Numbers for T {
    fn put(self, numbers: &mut Vec<f64>) {
        numbers.push(self.place() as f64);
    }

    fn take(numbers: &mut &[f64]) -> Self {
        T::NAMES[f64::take(numbers) as usize].0
    }
}

impl<T: Numbers, const N: usize> Numbers for [T; N] {
    fn put(self, numbers: &mut Vec<f64>) {
        for item in self {
            item.put(numbers);
        }
    }

    fn take(numbers: &mut &[f64]) -> Self {
        std::array::from_fn(|_| T::take(numbers))
    }
}

impl<T: Numbers> Numbers for Vec<T> {
    fn put(self, numbers: &mut Vec<f64>) {
        numbers.push(self.len() as f64);
        for item in self {
            item.put(numbers);
        }
    }

    fn take(numbers: &mut &[f64]) -> Self {
        (0..u32::take(numbers)).map(|_| T::take(numbers)).collect()
    }
}

impl<T: Numbers> Numbers for Option<T> {
    fn put(self, numbers: &mut Vec<f64>) {
        self.is_some().put(numbers);
        if let Some(value) = self {
            value.put(numbers);
        }
    }

    fn take(numbers: &mut &[f64]) -> Self {
        if bool::take(numbers) { Some(T::take(numbers)) } else { None }
    }
}

impl<T: Numbers> Numbers for Unrounded<T> {
    fn put(self, numbers: &mut Vec<f64>) {
        self.0.put(numbers);
    }

    fn take(numbers: &mut &[f64]) -> Self {
        Self(T::take(numbers))
    }
}

macro_rules! tuples {
    ($(($($T:ident $i:tt),+))+) => {$(
        impl<$($T: Numbers),+> Numbers for ($($T,)+) {
            fn put(self, numbers: &mut Vec<f64>) {
                $(self.$i.put(numbers);)+
            }

            fn take(numbers: &mut &[f64]) -> Self {
                ($($T::take(numbers),)+)
            }
        }
    )+};
}

tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4) (A 0, B 1, C 2, D 3, E 4, F 5));
