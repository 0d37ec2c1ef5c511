//! Reads the `_lab` object.

use indexmap::IndexMap;

use super::band_text::{self, Order};
use super::{
    Calibration, Declared, Gate, Item, Keys, META_KEY, Meta, Record, Status, StoredRules, Value, declared, migrate,
};

/// The record format that this version writes.
pub(super) const FORMAT: i128 = 3;

const KEYS: &str = "format status params metrics gates patterns ignored f32 sampled anchored anchored_to noise_runs noise noise_builds noise_for noise_wide noise_cut";

impl Record {
    /// Makes one of our records from the metrics and the `_lab` object of its file.
    pub(crate) fn with_meta(metrics: IndexMap<String, Value>, meta: &Value) -> Result<Self, String> {
        let record = match meta.item().as_object().and_then(|keys| keys.get("format")) {
            Some(Item::Integer(format)) if format > FORMAT => {
                return Err(format!(
                    "record format {format} is newer than format {FORMAT}, the last that this version reads; upgrade driftlab"
                ));
            }
            Some(Item::Integer(format @ 1..)) => Keys::of(meta.item(), KEYS).and_then(|keys| {
                let mut record = read(metrics, keys)?;
                if format == FORMAT { read_bands(&mut record, keys) } else { migrate::upgrade(&mut record, keys) }?;
                Ok(record)
            }),
            _ => Err("`format` must be a whole number from 1".into()),
        };
        record.map_err(|cause| format!("`{META_KEY}` is broken: {cause}; restore the file, or write it again"))
    }
}

fn read(mut metrics: IndexMap<String, Value>, keys: Keys) -> Result<Record, String> {
    let status = [Status::Pass, Status::Fail, Status::Skip]
        .into_iter()
        .find(|status| keys.item("status") == Some(Item::Text(&status.word().to_lowercase())))
        .ok_or(r#"`status` must be "pass", "fail" or "skip""#)?;
    let mut meta = Meta { status, ..Meta::default() };
    for (name, value) in keys.table("params")? {
        meta.params.insert(name.into(), value.to_value());
    }
    for (name, gate) in keys.table("gates")? {
        meta.gates.insert(name.into(), Gate::from_keys(gate).map_err(|why| format!("{name}: {why}"))?);
    }
    meta.ignored.extend(keys.texts("ignored")?);
    meta.sampled.extend(keys.texts("sampled")?);
    meta.anchored.extend(keys.texts("anchored")?);
    meta.anchored_to = keys.text("anchored_to")?;
    meta.calibration = read_calibration(keys)?;
    for key in keys.texts("f32")? {
        let Some(Value::Array(array)) = metrics.get_mut(&key) else { continue };
        if array.any(&|item| matches!(item, Item::Number(x) if x.is_finite() && (x as f32).is_infinite())) {
            return Err(format!("{key} is listed under `f32`, and holds a number too large for that"));
        }
        array.replace_with_numbers(&|item| if let Item::Number(x) = item { Some((x as f32).into()) } else { None });
        array.is_f32 = true;
    }
    Ok(Record { metrics, rules: read_rules(keys)?, meta: Some(meta) })
}

fn read_rules(keys: Keys) -> Result<StoredRules, String> {
    let mut rules = StoredRules::default();
    for (name, rule) in keys.table("metrics")? {
        rules.add_exact(name, &Declared::from_keys(rule).map_err(|why| format!("{name}: {why}"))?);
    }
    for rule in keys.list("patterns")? {
        let rule = Keys::of(rule, &format!("match {}", declared::KEYS))?;
        let pattern = rule.text("match")?.ok_or("a pattern has no `match`")?;
        let declared = Declared::read(rule).map_err(|why| format!("{pattern}: {why}"))?;
        rules.patterns.push((pattern, declared));
    }
    Ok(rules)
}

fn read_calibration(keys: Keys) -> Result<Calibration, String> {
    let runs = keys.count("noise_runs")?.unwrap_or(0) as usize;
    if runs > Calibration::MOST_RUNS {
        return Err(format!("`noise_runs` must be at most {}", Calibration::MOST_RUNS));
    }
    let (wide_share, is_cut) = (keys.number("noise_wide")?.unwrap_or(0.0), keys.flag("noise_cut")? == Some(true));
    Ok(Calibration { runs, wide_share, is_cut, ..Calibration::default() })
}

fn read_bands(record: &mut Record, keys: Keys) -> Result<(), String> {
    let texts = [keys.text("noise")?, keys.text("noise_builds")?];
    if texts == [None, None] {
        return Ok(());
    }
    let order = Order::of(record);
    let calibration = &mut record.meta.get_or_insert_default().calibration;
    if keys.text("noise_for")? != Some(order.hash()) {
        calibration.is_stale = true;
        return Ok(());
    }
    for (text, is_of_builds) in texts.iter().zip([false, true]) {
        let Some(text) = text else { continue };
        let columns = band_text::read(text, &order).ok_or("the noise bands cannot be read")?;
        for ((id, _), widths) in order.columns.iter().zip(columns).filter(|(_, widths)| !widths.is_empty()) {
            let band = calibration.bands.entry(id.clone()).or_default();
            *if is_of_builds { &mut band.builds } else { &mut band.jitter } = widths;
        }
    }
    Ok(())
}
