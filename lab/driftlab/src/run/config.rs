//! `lab.toml`: declares chapters that are commands.

use std::ops::{Bound, Range};
use std::path::Path;
use std::time::Duration;

use indexmap::IndexMap;
use serde::Deserialize;
use toml::Spanned;

use super::anchors::AnchorFile;
use super::arguments::Argument;
use super::checks::Checks;
use super::command::{CommandChapter, OUT_VARIABLE};
use super::log::Forbidden;
use super::outputs::{Outputs, Stdout};
use super::subject_config::SubjectEntry;
use super::{Catalogue, DEFAULT_TIMEOUT, timeout_from};
use crate::chapter::{Chapter, ParamSpec, Precision};
use crate::error::{Error, Result};
use crate::read::{ReadAs, decode};
use crate::record::{Condition, Declared, Gate, Limit, Rules, Value};
use crate::store::read_file;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Config {
    mask: Option<Spanned<Value>>,
    #[serde(default)]
    read_as: ReadAs,
    #[serde(default)]
    metrics: IndexMap<String, Declared>,
    #[serde(default)]
    chapters: IndexMap<Spanned<String>, Entry>,
    #[serde(default)]
    subjects: IndexMap<Spanned<String>, SubjectEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table, as in [chapters.jump]")]
struct Entry {
    command: Spanned<Value>,
    #[serde(default)]
    args: Vec<Spanned<Value>>,
    #[serde(default)]
    outputs: Vec<Spanned<String>>,
    stdout: Option<Stdout>,
    read_as: Option<Spanned<ReadAs>>,
    mask: Option<Spanned<Value>>,
    anchors: Option<Spanned<String>>,
    #[serde(default)]
    snapshot_only: bool,
    timeout_s: Option<Spanned<f64>>,
    #[serde(default)]
    env: IndexMap<String, String>,
    #[serde(default)]
    optional: bool,
    #[serde(default)]
    fail_on_log: Vec<Spanned<String>>,
    #[serde(default)]
    precision: Precision,
    #[serde(default)]
    question: String,
    #[serde(default)]
    params: IndexMap<Spanned<String>, Value>,
    #[serde(default)]
    cases: IndexMap<Spanned<String>, Value>,
    #[serde(default)]
    metrics: IndexMap<String, Declared>,
    #[serde(default)]
    gates: IndexMap<Spanned<String>, IndexMap<String, Value>>,
    #[serde(default)]
    faults: IndexMap<Spanned<String>, FaultEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FaultEntry {
    set: IndexMap<String, Value>,
    #[serde(default)]
    trips: Vec<String>,
}

/// A byte range in the file, and what is wrong there.
type Mistake = (Range<usize>, String);

/// What the top of a config file says about all results.
#[derive(Default)]
pub(crate) struct Shared {
    pub rules: Rules,
    pub read_as: ReadAs,
}

/// Reads the `[metrics]` table of `file`, and its keys `mask` and `read_as`.
pub(crate) fn read_shared(file: &Path) -> Result<Shared> {
    with_config(file, |config, _| config.shared())
}

impl Config {
    fn shared(&self) -> Result<Shared, Mistake> {
        let mut rules = Rules::default();
        add_mask(&mut rules, self.mask.as_ref())?;
        self.metrics.iter().for_each(|(key, declared)| rules.add_shared(key, declared.clone()));
        Ok(Shared { rules, read_as: self.read_as.clone() })
    }
}

/// The key `mask` is short for the rule `"*"` with that mask.
fn add_mask(rules: &mut Rules, mask: Option<&Spanned<Value>>) -> Result<(), Mistake> {
    if let Some(mask) = mask {
        rules.add_shared("*", Declared::of_mask(mask.get_ref().item()).map_err(|why| (mask.span(), why))?);
    }
    Ok(())
}

/// Parses `file`, and calls `take` with its contents and its folder. It adds the line and column to any error.
fn with_config<T>(file: &Path, take: impl FnOnce(Config, &Path) -> Result<T, Mistake>) -> Result<T> {
    let in_file = |why: String| Error::new(format!("{}: {why}", file.display()));
    let bytes = read_file(file)?;
    let bytes = decode(&bytes).map_err(in_file)?;
    let locate = |(span, why): Mistake| {
        let before = String::from_utf8_lossy(&bytes[..span.start.min(bytes.len())]);
        let (line, start) = before.split('\n').enumerate().last().unwrap_or_default();
        let text = String::from_utf8_lossy(bytes.split(|&byte| byte == b'\n').nth(line).unwrap_or_default());
        let text: String = text.trim().chars().take(160).collect();
        in_file(format!("line {}, column {}: {why}\n    {text}", line + 1, start.chars().count() + 1))
    };
    let text = str::from_utf8(&bytes)
        .map_err(|error| locate((error.valid_up_to()..0, "this is not UTF-8; save it as UTF-8".into())))?;
    let config: Config = toml::from_str(text)
        .map_err(|error| locate((error.span().unwrap_or_default(), with_remedy(error.message()))))?;
    let file = std::path::absolute(file).map_err(|error| in_file(error.to_string()))?;
    take(config, file.parent().unwrap_or(&file)).map_err(locate)
}

/// Adds what to do to those of TOML's messages that do not say it.
fn with_remedy(message: &str) -> String {
    let remedy = if message.contains("unicode value") || message.contains("escaped value") {
        "; write a Windows path with `/`, or in single quotes"
    } else if message.contains("expected a sequence") {
        r#"; write a list in brackets, as in ["run.csv"]"#
    } else if message.contains("mantissa") {
        "; write a digit on each side of the point, as in 0.8"
    } else {
        ""
    };
    format!("{message}{remedy}")
}

/// Adds the chapters of `file` to `catalogue`. `timeout` overrides their own timeouts.
pub(crate) fn read_config(file: &Path, timeout: Option<Duration>, catalogue: &mut Catalogue) -> Result<()> {
    with_config(file, |config, folder| add_all(config, folder, timeout, catalogue))
}

fn add_all(config: Config, folder: &Path, timeout: Option<Duration>, catalogue: &mut Catalogue) -> Result<(), Mistake> {
    let shared = config.shared()?;
    for (id, entry) in config.chapters {
        let is_missing = |program: String| super::program::is_not_installed(&program, folder, &entry.env);
        let program = entry.command.get_ref().items().next().map(|word| word.to_plain_text());
        let will_skip = entry.optional && program.is_some_and(is_missing);
        let chapter = entry.into_chapter(id.get_ref(), folder, timeout, &shared)?;
        let added = catalogue.add(&chapter).map_err(|why| (id.span(), why))?;
        let skipping: Vec<_> = added.iter().filter(|_| will_skip).map(|case| case.id.clone()).collect();
        catalogue.not_installed.extend(skipping);
    }
    for (name, entry) in config.subjects {
        entry.add_to(catalogue, &name, folder, timeout)?;
    }
    Ok(())
}

impl Entry {
    fn into_chapter(
        self,
        id: &str,
        folder: &Path,
        timeout: Option<Duration>,
        shared: &Shared,
    ) -> Result<Chapter, Mistake> {
        let outputs = self.outputs(&shared.read_as)?;
        let words = self.command.get_ref().items().map(|word| word.is_scalar().then(|| word.to_plain_text()));
        let words = words.collect::<Option<Vec<_>>>().unwrap_or_default();
        let Some((program, arguments)) = words.split_first().filter(|(program, _)| !program.is_empty()) else {
            let why = r#"`command` is a list of a program and its arguments, as in ["python3", "jump.py"]; no shell reads it"#;
            return Err((self.command.span(), why.into()));
        };
        let own_timeout =
            self.timeout_s.map(|seconds| timeout_from(*seconds.get_ref()).map_err(|why| (seconds.span(), why)));
        let gates = self
            .gates
            .into_iter()
            .map(|(name, keys)| Ok((name.get_ref().clone(), gate(keys).map_err(|why| (name.span(), why))?)));
        let mut params = Vec::new();
        for (name, default) in self.params {
            params.push(param(name.get_ref(), default, &params).map_err(|why| (name.span(), why))?);
        }
        let args = self.args.iter().map(|word| argument(word.get_ref(), &params).map_err(|why| (word.span(), why)));
        let fail_on_log =
            self.fail_on_log.iter().map(|text| Forbidden::new(text.get_ref()).map_err(|why| (text.span(), why)));
        let mut rules = shared.rules.clone();
        add_mask(&mut rules, self.mask.as_ref())?;
        self.metrics.into_iter().for_each(|(key, declared)| rules.add(&key, declared));
        let anchors =
            self.anchors.map(|name| AnchorFile::new(name.get_ref(), &outputs.files).map_err(|why| (name.span(), why)));
        let command = CommandChapter {
            anchors: anchors.transpose()?,
            precision: self.precision,
            program: program.clone(),
            arguments: arguments.to_vec(),
            args: args.collect::<Result<_, _>>()?,
            folder: folder.into(),
            env: self.env,
            timeout: timeout.or(own_timeout.transpose()?).unwrap_or(DEFAULT_TIMEOUT),
            optional: self.optional,
            fail_on_log: fail_on_log.collect::<Result<_, _>>()?,
            outputs,
            checks: Checks { rules, gates: gates.collect::<Result<_, _>>()? },
        };
        let mut chapter = Chapter::new(id, id, move |lab| command.run(lab)).asks(self.question);
        chapter.external = true;
        chapter.precision = Some(self.precision);
        chapter.params = params;
        chapter.snapshot_only = self.snapshot_only;
        for (name, FaultEntry { set, trips }) in self.faults {
            let settings = settings(&set);
            chapter.resolve_strictly(&settings).map_err(|why| (name.span(), why.to_string()))?;
            let [trips, settings] =
                [&trips, &settings].map(|texts| texts.iter().map(String::as_str).collect::<Vec<_>>());
            chapter = chapter.param_fault(name.into_inner(), &trips, &settings);
        }
        for (name, set) in self.cases {
            let Value::Object(set) = set else {
                return Err((
                    name.span(),
                    "a case is a table of parameter values, as in cases.soft = { k = 12e3 }".into(),
                ));
            };
            let settings = settings(&set);
            let settings: Vec<_> = settings.iter().map(String::as_str).collect();
            chapter = chapter.case(name.get_ref(), &settings);
            chapter.check_last_case().map_err(|why| (name.span(), why.to_string()))?;
        }
        Ok(chapter)
    }

    fn outputs(&self, shared: &ReadAs) -> Result<Outputs, Mistake> {
        let stdout = self.stdout.or(self.outputs.is_empty().then_some(Stdout::Json));
        let mut outputs = Outputs { stdout, files: Vec::new(), readers: Default::default() };
        for name in &self.outputs {
            if self.env.contains_key(OUT_VARIABLE) {
                let why = format!("outputs are read from a fresh folder, so take {OUT_VARIABLE} out of `env`");
                return Err((name.span(), why));
            }
            outputs.add_file(name.get_ref()).map_err(|why| (name.span(), why))?;
        }
        let own = self.read_as.clone().unwrap_or_else(|| Spanned::new(0..0, ReadAs::default()));
        outputs.choose_readers(own.get_ref(), shared).map_err(|why| (own.span(), why))?;
        Ok(outputs)
    }
}

/// Formats parameter values as `NAME=VALUE`, as for `--set`.
fn settings(values: &IndexMap<String, Value>) -> Vec<String> {
    values.iter().map(|(name, value)| format!("{name}={}", value.to_plain_text())).collect()
}

fn argument(word: &Value, params: &[ParamSpec]) -> Result<Argument, String> {
    if !word.is_scalar() {
        return Err(r#"each of `args` is one word, as in ["--stiffness", "{k}"]"#.into());
    }
    Argument::parse(&word.to_plain_text(), params)
}

/// Parses a gate and its description. The keys are those of a gate in a record, without the result, plus `says`.
fn gate(mut keys: IndexMap<String, Value>) -> Result<(Gate, String), String> {
    const KEYS: [&str; 9] = ["metric", "below", "above", "between", "equals", "near", "abs", "rel", "says"];
    if let Some(unknown) = keys.keys().find(|key| !KEYS.contains(&key.as_str())) {
        return Err(Error::unknown("key", unknown, KEYS).to_string());
    }
    let says = keys.swap_remove("says").map(|says| says.to_plain_text()).unwrap_or_default();
    let gate = Gate::from_keys(Value::Object(Box::new(keys)).item())?;
    let constant = |limit: &Limit| match limit {
        Limit::Constant(value) => value
            .as_f64()
            .filter(|x| x.is_finite())
            .map(Some)
            .ok_or(format!("the bound {value} must be a finite number")),
        Limit::Multiple { .. } => Ok(None),
    };
    if !matches!(gate.condition, Condition::Equals(_))
        && let Condition::Between(Some(low), Some(high)) = gate.condition.try_map(constant)?
        && low > high
    {
        return Err("nothing is between these bounds; put the lower first".into());
    }
    Ok((gate, says))
}

/// Parses a parameter: either a single value, or a table of `default`, `min`, `max`, `unit`, `about` and `jitter`.
fn param(name: &str, value: Value, others: &[ParamSpec]) -> Result<ParamSpec, String> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Keys {
        default: Value,
        min: Option<f64>,
        max: Option<f64>,
        unit: Option<String>,
        about: Option<String>,
        jitter: Option<bool>,
    }

    let fits_a_variable = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !fits_a_variable || others.iter().any(|other| other.name.eq_ignore_ascii_case(name)) {
        return Err(format!(
            "the parameter {name:?} needs a unique name in letters, digits and `_` (letter case is ignored)"
        ));
    }
    let keys = match value {
        Value::Object(_) => {
            serde_json::to_value(value).and_then(serde_json::from_value).map_err(|error| error.to_string())?
        }
        default => Keys { default, min: None, max: None, unit: None, about: None, jitter: None },
    };
    let [low, high] = [keys.min, keys.max].map(|end| end.map_or(Bound::Unbounded, Bound::Included));
    let (unit, about) = (keys.unit.unwrap_or_default(), keys.about.unwrap_or_default());
    let spec = ParamSpec {
        name: name.into(),
        default: keys.default,
        range: (low, high),
        unit,
        about,
        jitter: keys.jitter.unwrap_or(true),
    };
    spec.admit(&spec.default).map(|_| spec)
}
