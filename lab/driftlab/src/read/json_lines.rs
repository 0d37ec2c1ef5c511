//! Reads JSON Lines as a table, with one metric for each field.

use indexmap::IndexMap;
use jiter::Peek;

use super::json::{Parser, Path, Stop, repeated, respell};
use super::{ReadError, decode, table};
use crate::record::{Array, Item, ROOT_KEY, Record, Value};

/// What a row has for a field that it lacks. It differs from `null`, which JavaScript writes for NaN.
const MISSING: Item = Item::Text("(missing)");

pub(super) fn read(bytes: &[u8]) -> Result<Record, ReadError> {
    let text = decode(bytes)?;
    let mut parser = Parser::new(&text);
    let mut rows = Rows { columns: IndexMap::new(), len: 0, gaps_left: (2 << 20) + text.len() / 4 };
    rows.read(&mut parser).map_err(|stop| parser.explain(stop))?;
    let mut record = table::record(rows.columns);
    record.metrics.values_mut().for_each(respell);
    Ok(record)
}

struct Rows {
    columns: IndexMap<String, Array>,
    len: usize,
    /// How many more fields may be missing. Gaps take memory, and take no room in the file.
    gaps_left: usize,
}

impl Rows {
    fn read(&mut self, parser: &mut Parser) -> Result<(), Stop> {
        let are_objects = !parser.is_at_end() && parser.json.peek()? == Peek::Object;
        while !parser.is_at_end() {
            let peek = parser.json.peek()?;
            if !are_objects {
                parser.push(self.columns.entry(ROOT_KEY.into()).or_default(), peek, Path::default())?;
            } else if peek == Peek::Object {
                self.read_object(parser)?;
            } else {
                return Err(Stop::Refused(
                    "this is not an object, as the first line is; write one object per line".into(),
                ));
            }
            self.len += 1;
        }
        for values in self.columns.values_mut() {
            fill(values, self.len, &mut self.gaps_left)?;
        }
        if are_objects {
            self.columns = self.columns.drain(..).map(|(key, values)| (Value::path_to("", &key), values)).collect();
        }
        Ok(())
    }

    fn read_object(&mut self, parser: &mut Parser) -> Result<(), Stop> {
        let mut index = 0;
        let mut next = parser.json.known_object()?;
        while let Some(key) = next {
            // Rows nearly always repeat the keys of the first row, in the same order.
            if self.columns.get_index(index).is_none_or(|(expected, _)| expected != key) {
                let known = self.columns.get_index_of(key);
                index = known.unwrap_or_else(|| self.columns.insert_full(key.into(), Array::default()).0);
            }
            let values = &mut self.columns[index];
            if values.len() > self.len {
                return Err(repeated(key));
            }
            let path = Path::default().inside(key.len())?;
            if values.len() == 0 {
                parser.add_series(path)?;
            }
            fill(values, self.len, &mut self.gaps_left)?;
            let peek = parser.json.peek()?;
            parser.push(values, peek, path)?;
            index += 1;
            next = parser.json.next_key()?;
        }
        Ok(())
    }
}

/// Marks the field as missing in the rows that have passed since its last value.
fn fill(values: &mut Array, rows: usize, gaps_left: &mut usize) -> Result<(), Stop> {
    let too_many = "most rows lack most fields, so the table would take far more memory than the file; give the rows \
                    the same fields, or write each kind of row to its own file";
    *gaps_left = gaps_left.checked_sub(rows - values.len()).ok_or_else(|| Stop::Refused(too_many.into()))?;
    (values.len()..rows).for_each(|_| values.push(MISSING));
    Ok(())
}
