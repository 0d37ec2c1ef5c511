//! Opens the records of formats 1 and 2. Only this file knows how they differ from format 3.
//!
//! Format 2 added keys to format 1, and format 3 adds more. Two things changed their meaning.

use super::{Item, Keys, Record, SharedBand};

/// Completes a record of an older format from the `keys` of its `_lab` object.
pub(super) fn upgrade(record: &mut Record, keys: Keys) -> Result<(), String> {
    // A vector in a JSON file was split into its components, and one in a test's value never was.
    record.gather_vectors();
    // One band served a whole series.
    let meta = record.meta.get_or_insert_default();
    for (name, band) in keys.table("noise")? {
        meta.calibration.shared_bands.insert(name.into(), shared_band(band).map_err(|why| format!("{name}: {why}"))?);
    }
    Ok(())
}

fn shared_band(table: Item) -> Result<SharedBand, String> {
    let step = |pair: Item| {
        let pair = pair.as_list().filter(|pair| pair.len == 2)?;
        let (from, width) = (pair.get(0).as_f64()?, pair.get(1).as_f64()?);
        (from.is_finite() && width.is_finite() && width >= 0.0).then_some((from, width))
    };
    let keys = Keys::of(table, "jitter builds")?;
    let steps = |key: &str| {
        let steps = keys.list(key)?.into_iter().map(step).collect::<Option<Vec<_>>>();
        steps.ok_or("a noise band is pairs of a position and a width, which must be finite and not negative".to_owned())
    };
    Ok(SharedBand { jitter: steps("jitter")?, builds: steps("builds")? })
}
