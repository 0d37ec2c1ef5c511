//! Spells all the bands of a record as one text, in about one character for each value.
//!
//! The columns come in the order of their ids, with `|` between them. Their names are left out, as they would take more
//! room than the bands. A letter is a width, as the change of its exponent from the width before: `a` to `z` are 0 to 25,
//! and `A` to `Z` are -1 to -26. Each `>` or `<` before it adds or takes away 52, and a `!` marks it as exempt from the
//! limit. A `.` is no band. A number says how many times in all the last width occurs.

use std::fmt::Write;

use xxhash_rust::xxh64::Xxh64;

use super::{Column, Item, Record, Width};

const JUMP: i32 = 52;

/// The columns that can have a band, in the order of the text.
pub(super) struct Order {
    /// The id of each, and the most widths that it can have.
    pub columns: Vec<(String, usize)>,
}

impl Order {
    pub(super) fn of(record: &Record) -> Self {
        // A line of text has fewer numbers than characters.
        let most = |column: &Column| match column.array() {
            Some(array) if array.float_bits().is_some() => array.len(),
            _ => column.items().map(|item| if let Item::Text(text) = item { text.len() + 1 } else { 1 }).sum(),
        };
        let mut columns: Vec<_> = record.columns().map(|column| (column.id(), most(&column))).collect();
        columns.sort();
        Self { columns }
    }

    /// Returns a short hash of the columns. It shows whether a text belongs to them.
    pub(super) fn hash(&self) -> String {
        let mut hash = Xxh64::new(0);
        self.columns.iter().for_each(|(id, most)| hash.update(format!("{id}\n{most}\n").as_bytes()));
        format!("{:08x}", hash.digest() >> 32)
    }
}

pub(super) fn write<'a>(columns: impl Iterator<Item = &'a [Width]>) -> String {
    let (mut text, mut last) = (String::new(), 0);
    for widths in columns {
        for run in widths.chunk_by(PartialEq::eq) {
            push(&mut text, run[0], &mut last);
            if run.len() > 1 {
                write!(text, "{}", run.len()).expect("a String takes any write");
            }
        }
        text.push('|');
    }
    text.truncate(text.trim_end_matches('|').len());
    text
}

fn push(text: &mut String, width: Width, last: &mut i32) {
    let Some(exponent) = width.exponent.map(i32::from) else { return text.push('.') };
    let step = exponent - std::mem::replace(last, exponent);
    let jumps = (step + JUMP / 2).div_euclid(JUMP);
    text.extend(std::iter::repeat_n(if jumps > 0 { '>' } else { '<' }, jumps.unsigned_abs() as usize));
    text.extend(width.is_exempt.then_some('!'));
    let rest = step - jumps * JUMP;
    text.push(char::from(if rest < 0 { b'A' + (-1 - rest) as u8 } else { b'a' + rest as u8 }));
}

/// Returns the widths of each column, or `None` if `text` is not a text of bands for `order`.
pub(super) fn read(text: &str, order: &Order) -> Option<Vec<Vec<Width>>> {
    let (mut columns, mut exponent) = (Vec::new(), 0_i32);
    for part in text.split('|') {
        let (most, mut widths) = (order.columns.get(columns.len())?.1, Vec::new());
        let (mut bytes, mut is_exempt) = (part.bytes().peekable(), false);
        while let Some(byte) = bytes.next() {
            exponent = exponent.checked_add(match byte {
                b'>' => JUMP,
                b'<' => -JUMP,
                b'a'..=b'z' => i32::from(byte - b'a'),
                b'A'..=b'Z' => -1 - i32::from(byte - b'A'),
                b'!' | b'.' => 0,
                _ => return None,
            })?;
            let width = match byte {
                b'>' | b'<' | b'!' => {
                    is_exempt |= byte == b'!';
                    continue;
                }
                b'.' => Width::default(),
                _ if Width::EXPONENTS.contains(&exponent) => Width { exponent: Some(exponent as i16), is_exempt },
                _ => return None,
            };
            let mut count = 0_usize;
            while let Some(digit) = bytes.next_if(u8::is_ascii_digit) {
                count = count.checked_mul(10)?.checked_add(usize::from(digit - b'0'))?;
            }
            widths.resize(widths.len().checked_add(count.max(1)).filter(|len| *len <= most)?, width);
            is_exempt = false;
        }
        columns.push(widths);
    }
    Some(columns)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_width_is_the_next_power_of_two_and_takes_one_letter() {
        let widths = [0.3, 0.5, 0.0, 0.51, 1e-16].map(|width| Width::at_least(width, width < 1e-9));
        assert_eq!(widths.map(Width::get), [0.5, 0.5, 0.0, 1.0, 2f64.powi(-53)]);
        assert_eq!(write([&widths[..], &[], &widths[..1], &[]].into_iter()), "A2.b<!A||>a");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(128))]

        #[test]
        fn any_widths_are_read_back(runs in prop::collection::vec((any::<u64>(), any::<bool>(), 1..30_usize), 1..12)) {
            let width = |bits: u64, is_exempt| Width::at_least(f64::from_bits(bits).abs(), is_exempt);
            let widths: Vec<_> = runs.iter().flat_map(|&(bits, is_exempt, count)| vec![width(bits, is_exempt); count]).collect();
            let order = |most| Order { columns: vec![(String::new(), most); 2] };
            let text = write([&widths[..], &widths[..]].into_iter());
            prop_assert_eq!(read(&text, &order(widths.len() - 1)), None);
            prop_assert_eq!(read(&text, &order(widths.len())), Some(vec![widths.clone(), widths]));
        }
    }
}
