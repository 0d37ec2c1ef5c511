//! Reads NumPy's `.npy` arrays, and `.npz` archives of them.

use std::io::{self, BufReader, Cursor, Read};

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};
use zip::ZipArchive;

use super::{Budget, MAX_FILE_BYTES, ReadError, table};
use crate::record::{Array, Declared, Item, ROOT_KEY, Record, Shape, Value};

/// The header of a plain array is far shorter than this, even with the 64 dimensions that NumPy allows.
const MAX_HEADER_BYTES: u64 = 4096;
const MAX_DIMENSIONS: usize = 64;

/// Reads a `.npy` file of `size` bytes as it comes, so that its bytes and its values are never both in memory.
pub(crate) fn read_array(mut file: impl Read, size: u64) -> Result<Record, ReadError> {
    let mut record = Record::default();
    add_array(&mut record, ROOT_KEY, &mut file, size, &mut Budget::default())?;
    Ok(record)
}

pub(super) fn read_archive(bytes: &[u8]) -> Result<Record, ReadError> {
    let broken = |error: &dyn std::fmt::Display| format!("cannot unpack it ({error}); write it again with numpy.savez");
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| broken(&error))?;
    let mut size: u64 = 0;
    for index in 0..archive.len() {
        size = size.saturating_add(archive.by_index_raw(index).map_err(|error| broken(&error))?.size());
    }
    if size > MAX_FILE_BYTES {
        let (size, limit) = (size.div_ceil(1 << 20), MAX_FILE_BYTES >> 20);
        return Err(
            format!("it unpacks to {size} MiB, which is past the limit of {limit} MiB for a file; split it").into()
        );
    }
    let (mut record, mut budget) = (Record::default(), Budget::default());
    for index in 0..archive.len() {
        let mut member = archive.by_index(index).map_err(|error| broken(&error))?;
        let (name, size) = (member.name().to_owned(), member.size());
        let name = name.strip_suffix(".npy").unwrap_or(&name);
        let key = table::metric_name(name.into());
        if record.metrics.contains_key(&key) {
            return Err(format!("two arrays are called {name:?}; rename one").into());
        }
        let added = add_array(&mut record, &key, &mut member, size, &mut budget);
        added.map_err(|cause| format!("array {name:?}: {cause}"))?;
        // The checksum is tested on reaching the end.
        if member.read(&mut [0]).map_err(|error| broken(&error))? > 0 {
            return Err(broken(&format!("{name:?} is larger than the archive says")).into());
        }
    }
    Ok(record)
}

fn add_array(
    record: &mut Record,
    key: &str,
    file: &mut dyn Read,
    size: u64,
    budget: &mut Budget,
) -> Result<(), String> {
    let unreadable = |error: io::Error| format!("cannot read it ({error}); write it again");
    let (mut file, mut start) = (file.take(size), Vec::new());
    file.by_ref().take(MAX_HEADER_BYTES).read_to_end(&mut start).map_err(unreadable)?;
    check_header(&start)?;
    let mut after_header = &start[..];
    let header = NpyHeader::from_reader(&mut after_header).map_err(|_| BROKEN_HEADER)?;
    let size = after_header.len() as u64 + file.limit();
    let DType::Plain(dtype) = header.dtype() else { return Err(STRUCTURED.into()) };
    let (kind, width) = (dtype.type_char(), dtype.num_bytes().unwrap_or(0));
    let remedy = match (kind, width) {
        (TypeChar::Float, 2 | 4 | 8) | (TypeChar::Int | TypeChar::Uint, 1 | 2 | 4 | 8) | (TypeChar::Bool, 1) => None,
        (TypeChar::Complex, 8 | 16) | (TypeChar::ByteStr | TypeChar::UnicodeStr, 1..) => None,
        (TypeChar::Object, _) => Some("Python objects, which only pickle can read; save arrays of numbers or texts"),
        (TypeChar::Float | TypeChar::Complex, _) => {
            Some("long doubles, whose layout depends on the machine; save them as float64 or complex128")
        }
        _ => Some("neither numbers, booleans nor texts; convert it with astype, or leave it out"),
    };
    if let Some(remedy) = remedy {
        return Err(format!("its type is {dtype}, so it holds {remedy}"));
    }
    if header.shape().len() > MAX_DIMENSIONS {
        return Err(BROKEN_HEADER.into());
    }
    let expected = header.len().saturating_mul(width as u64);
    if size < expected {
        return Err(format!("it is cut off after {size} of {expected} bytes of data; write it again in full"));
    }
    if size > expected {
        return Err("more data follows the array; save one array per file, or several with numpy.savez".into());
    }
    if header.shape().contains(&0) && header.shape().len() > 1 {
        // Empty lists could not tell the shape (0, 3) from (0, 4).
        record.metrics.insert(key.into(), Value::Text(format!("no items, shape {:?}", header.shape())));
        return Ok(());
    }
    let mut shape: Vec<_> = header.shape().iter().map(|&len| len as usize).collect();
    let mut bytes: Box<dyn Read> = Box::new(BufReader::new(after_header.chain(file)));
    if header.order() == Order::Fortran {
        bytes = Box::new(Cursor::new(to_c_order(&mut bytes, &header, width).map_err(unreadable)?));
    }
    let mut data = Data { bytes, kind, width, is_big_endian: dtype.endianness() == Endianness::Big };
    if kind == TypeChar::Complex {
        // A complex number is the point [real, imaginary].
        (data.kind, data.width) = (TypeChar::Float, width / 2);
        shape.push(2);
        record.rules.add_exact(key, &Declared { shape: Some(Shape::Point), ..Declared::default() });
    }
    let mut cells = 1;
    budget.add_series(0, 0)?;
    for (depth, len) in shape.iter().enumerate() {
        cells *= len;
        budget.add_values(cells)?;
        budget.add_series(0, depth)?;
    }
    let is_f32 = data.kind == TypeChar::Float && data.width < 8;
    let mut array = data.read(cells).map_err(unreadable)?;
    for depth in (0..shape.len()).rev() {
        array = array.into_lists(shape[..depth].iter().product());
    }
    let mut value = array.into_only();
    if let Value::Array(array) = &mut value {
        array.is_f32 = is_f32;
    }
    record.metrics.insert(key.into(), value);
    Ok(())
}

const BROKEN_HEADER: &str = "its header is broken; write it again with numpy.save";
const STRUCTURED: &str = "it is a structured array; save each field as an array of its own, with numpy.savez";

/// Refuses the headers on which npyz would run out of memory, time or stack, or overflow an integer.
fn check_header(bytes: &[u8]) -> Result<(), &'static str> {
    let (len, rest) = match bytes.strip_prefix(b"\x93NUMPY") {
        Some([1, _, a, b, rest @ ..]) => (u16::from_le_bytes([*a, *b]).into(), rest),
        Some([_, _, a, b, c, d, rest @ ..]) => (u32::from_le_bytes([*a, *b, *c, *d]) as usize, rest),
        _ => return Err("this is not a NumPy array; write it with numpy.save"),
    };
    let header = rest.get(..len).ok_or(BROKEN_HEADER)?;
    if header.windows(2).any(|pair| pair == b"[(") {
        return Err(STRUCTURED);
    }
    let brackets = header.iter().filter(|byte| b"{[(".contains(byte)).count();
    let mut numbers = header.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let product = numbers.try_fold(1_u64, |product, digits| {
        product.checked_mul(str::from_utf8(digits).ok()?.parse::<u64>().ok()?.max(1))
    });
    if brackets > 3 || product.is_none() { Err(BROKEN_HEADER) } else { Ok(()) }
}

/// Reorders the values so that the last index changes fastest.
fn to_c_order(file: &mut dyn Read, header: &NpyHeader, width: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; header.len() as usize * width];
    file.read_exact(&mut bytes)?;
    let mut ordered = Vec::with_capacity(bytes.len());
    for mut rest in 0..header.len() {
        let mut place = 0;
        for (len, stride) in header.shape().iter().zip(header.strides()).rev() {
            place += rest % len * stride;
            rest /= len;
        }
        ordered.extend_from_slice(&bytes[place as usize * width..][..width]);
    }
    Ok(ordered)
}

/// The values of an array that are still to be read, in C order.
struct Data<'a> {
    bytes: Box<dyn Read + 'a>,
    kind: TypeChar,
    width: usize,
    is_big_endian: bool,
}

impl Data<'_> {
    fn read(mut self, count: usize) -> io::Result<Array> {
        const CHUNK_VALUES: usize = 8192;
        let (mut array, mut chunk) = (Array::default(), Vec::new());
        array.reserve(count);
        for done in (0..count).step_by(CHUNK_VALUES) {
            chunk.resize(CHUNK_VALUES.min(count - done) * self.width, 0);
            self.bytes.read_exact(&mut chunk)?;
            if (self.kind, self.width, self.is_big_endian) == (TypeChar::Float, 8, false) {
                array.extend_numbers(chunk.as_chunks().0.iter().map(|&bytes| f64::from_le_bytes(bytes)));
            } else if matches!(self.kind, TypeChar::ByteStr | TypeChar::UnicodeStr) {
                chunk.chunks_exact(self.width).for_each(|bytes| array.push(Item::from_text(&self.text(bytes))));
            } else {
                chunk.chunks_exact(self.width).for_each(|bytes| array.push(self.item(bytes)));
            }
        }
        Ok(array)
    }

    fn bits(&self, bytes: &[u8]) -> u64 {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        if self.is_big_endian { bytes.iter().fold(0, append) } else { bytes.iter().rfold(0, append) }
    }

    /// NumPy pads a text with zeros. What is not a character is escaped, so that different texts stay different.
    fn text(&self, bytes: &[u8]) -> String {
        let mut text = String::new();
        for unit in bytes.chunks_exact(if self.kind == TypeChar::ByteStr { 1 } else { 4 }) {
            let code = self.bits(unit) as u32;
            match char::from_u32(code) {
                Some(c) if c.is_ascii() || self.kind == TypeChar::UnicodeStr => text.push(c),
                _ => text += &format!("\\x{code:x}"),
            }
        }
        text.trim_end_matches('\0').into()
    }

    fn item(&self, bytes: &[u8]) -> Item<'static> {
        let bits = self.bits(bytes);
        let unused = 64 - 8 * self.width;
        match (self.kind, self.width) {
            (TypeChar::Float, 2) => Item::Number(half(bits)),
            (TypeChar::Float, 4) => Item::Number(f32::from_bits(bits as u32).into()),
            (TypeChar::Float, _) => Item::Number(f64::from_bits(bits)),
            (TypeChar::Int, _) => Item::Integer(((bits << unused).cast_signed() >> unused).into()),
            (TypeChar::Bool, _) => Item::Bool(bits != 0),
            _ => Item::Integer(bits.into()),
        }
    }
}

/// Returns the value of an IEEE 754 binary16: a sign, 5 bits of exponent and 10 bits of fraction.
fn half(bits: u64) -> f64 {
    let (exponent, fraction) = ((bits >> 10 & 31) as i32, (bits & 1023) as f64);
    let magnitude = match exponent {
        0 => libm::scalbn(fraction, -24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => libm::scalbn(1024.0 + fraction, exponent - 25),
    };
    if bits >> 15 == 0 { magnitude } else { -magnitude }
}
