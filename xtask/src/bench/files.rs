//! Diffs of large files in each format, for us and for their peers.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::cmd;

use super::measure::{Cost, faster, in_turn, is_installed, leaner, scales, slower, verdict};
use super::work::Workshop;

/// Writes a file of this many values, each passed through the function.
type Writer = fn(&mut dyn Write, u32, fn(f64) -> f64) -> io::Result<()>;

const MILLION: u32 = 1_000_000;
const COLUMNS: [&str; 10] = ["t", "a", "b", "c", "d", "e", "f", "g", "h", "i"];

/// Two files that agree within the default tolerance. They are removed when this is dropped.
struct Pair {
    old: PathBuf,
    new: PathBuf,
    values: u32,
}

impl Workshop<'_> {
    pub(super) fn diff(&self) -> Result<()> {
        println!("diff of two files of 100 series of 10,000 numbers, each off by one ULP");
        let pair = self.pair("json", series, MILLION)?;
        let (ours, theirs) = self.beside_python(&pair, "orjson", 4.0)?;
        theirs.into_iter().for_each(|theirs| leaner(ours, theirs, 0.5));
        drop(pair);
        self.at_ten_times(ours, "json", series, 10 * MILLION)
    }

    pub(super) fn files(&self) -> Result<()> {
        let tables: [(_, _, Writer, _); 3] = [
            ("CSV", "csv", csv, "polars"),
            ("JSON arrays of objects", "json", json_rows, "orjson"),
            ("JSON Lines", "jsonl", json_lines, "orjson"),
        ];
        for (what, extension, writer, peer) in tables {
            println!("diff of two files of 100,000 rows by 10 columns, each value off by one ULP: {what}");
            let (ours, _) = self.beside_python(&self.pair(extension, writer, MILLION)?, peer, 4.0)?;
            self.at_ten_times(ours, extension, writer, 10 * MILLION)?;
        }

        println!("diff of two .npy files of 10 million f64, each off by one ULP");
        self.beside_python(&self.pair("npy", npy, 10 * MILLION)?, "numpy", 4.0)?;
        println!("  ten times that is past the size limit, so 3 and 30 million are timed");
        self.at_ten_times(self.alone(&self.pair("npy", npy, 3 * MILLION)?, self.runs)?, "npy", npy, 30 * MILLION)?;

        for (what, extension, writer) in
            [("integers in JSON", "json", integers as Writer), ("numbers in a log", "log", log)]
        {
            println!("diff of two files of a million {what}");
            let ours = self.alone(&self.pair(extension, writer, MILLION)?, self.runs)?;
            self.at_ten_times(ours, extension, writer, 10 * MILLION)?;
        }
        self.bodies()?;
        self.grids()
    }

    fn bodies(&self) -> Result<()> {
        let Self { sh, lab, .. } = self;
        println!("diff of 500 bodies by 3,600 ticks, with --by");
        let Pair { old, new, .. } = &self.pair("csv", bodies, 3 * 500 * 3600)?;
        let by_id = || cmd!(sh, "{lab} diff {old} {new} --over tick --by id").into();
        let [ours, plain] = in_turn(self.runs, [&by_id, &|| cmd!(sh, "{lab} diff {old} {new}").into()])?;
        slower(ours, "with the rows in order", plain, 2.5);
        Ok(())
    }

    fn grids(&self) -> Result<()> {
        let Self { sh, scratch, lab, .. } = self;
        let rules = scratch.join("shift.toml");
        sh.write_file(&rules, "[metrics]\ny = { abs = 1e-6, shift = 0.01 }\n")?;
        let time = |samples: u32, delay: f64, runs| -> Result<Cost> {
            let pair = self.pair("csv", |file, samples, nudge| wave(file, samples, nudge, 0.0, 0.0), samples)?;
            let (Pair { old, new, .. }, other) = (&pair, scratch.join("other.csv"));
            write(&other, |file| wave(file, samples, f64::next_up, 0.4, delay))?;
            let one_grid = || cmd!(sh, "{lab} diff {old} {new}").into();
            let [ours, plain] =
                in_turn(runs, [&|| cmd!(sh, "{lab} diff {old} {other} --config {rules}").into(), &one_grid])?;
            slower(ours, "on one grid without shift", plain, 5.0);
            sh.remove_path(other)?;
            Ok(ours)
        };
        println!("diff of a million samples on different grids, with a shift of ten samples");
        time(MILLION, 0.0, self.runs)?;
        println!("  the same with a curve that is five samples late");
        time(MILLION, 0.005, self.runs)?;
        if self.tenfold {
            println!("  ten times that is past the size limit, so 500,000 and 5 million are timed");
            scales(time(MILLION / 2, 0.0, self.runs)?, time(5 * MILLION, 0.0, self.runs.min(3))?);
        }
        Ok(())
    }

    fn pair(&self, extension: &str, writer: Writer, values: u32) -> Result<Pair> {
        let [old, new] = ["old", "new"].map(|side| self.scratch.join(side).with_extension(extension));
        write(&old, |file| writer(file, values, |x| x))?;
        write(&new, |file| writer(file, values, f64::next_up))?;
        Ok(Pair { old, new, values })
    }

    /// Times us, and the peer that reads the files with `module` if that is installed.
    fn beside_python(&self, pair: &Pair, module: &str, target: f64) -> Result<(Cost, Option<Cost>)> {
        let (Self { sh, lab, .. }, Pair { old, new, .. }) = (self, pair);
        let import = format!("import numpy, {module}");
        if !is_installed(cmd!(sh, "python3 -c {import}"), &format!("pip install numpy {module}")) {
            return Ok((self.alone(pair, self.runs)?, None));
        }
        let peer = || cmd!(sh, "python3 xtask/peers/numpy_diff.py {old} {new}").into();
        let [ours, theirs] = in_turn(self.runs, [&|| cmd!(sh, "{lab} diff {old} {new}").into(), &peer])?;
        faster(ours, &format!("Python with {module}"), theirs, target);
        pair.check_memory(ours)?;
        Ok((ours, Some(theirs)))
    }

    fn alone(&self, pair: &Pair, runs: usize) -> Result<Cost> {
        let (Self { sh, lab, .. }, Pair { old, new, .. }) = (self, pair);
        let [ours] = in_turn(runs, [&|| cmd!(sh, "{lab} diff {old} {new}").into()])?;
        println!("  {} values: {ours}", pair.values);
        pair.check_memory(ours)?;
        Ok(ours)
    }

    fn at_ten_times(&self, small: Cost, extension: &str, writer: Writer, values: u32) -> Result<()> {
        if self.tenfold {
            scales(small, self.alone(&self.pair(extension, writer, values)?, self.runs.min(3))?);
        }
        Ok(())
    }
}

impl Pair {
    /// The target is three times the two files, or 8 bytes for each value if that is more, and 100 MiB.
    fn check_memory(&self, cost: Cost) -> Result<()> {
        let size = self.old.metadata()?.len() + self.new.metadata()?.len();
        let most = (3 * size).max(2 * 8 * u64::from(self.values)) as f64 / f64::from(1 << 20) + 100.0;
        if let Some(used) = cost.mebibytes {
            println!("  memory {used:.0} MiB, target at most {most:.0} MiB: {}", verdict(used <= most));
        }
        Ok(())
    }
}

impl Drop for Pair {
    fn drop(&mut self) {
        // What cannot be removed stays in the build folder.
        let _ = [&self.old, &self.new].map(std::fs::remove_file);
    }
}

fn write(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    contents(&mut file)?;
    // Otherwise the disk would still be busy while the programs are timed.
    Ok(file.into_inner()?.sync_all()?)
}

fn value(index: u32) -> f64 {
    f64::from(index + 1).sin()
}

/// Returns the cells of a row, whose first is a time.
fn row(index: u32, nudge: fn(f64) -> f64) -> [String; 10] {
    std::array::from_fn(|column| match column {
        0 => format!("{:?}", nudge(f64::from(index + 1) / 60.0)),
        _ => format!("{:?}", nudge(value(10 * index + column as u32))),
    })
}

fn object(index: u32, nudge: fn(f64) -> f64) -> String {
    let fields: Vec<_> =
        COLUMNS.iter().zip(row(index, nudge)).map(|(name, cell)| format!("\"{name}\":{cell}")).collect();
    format!("{{{}}}", fields.join(","))
}

/// Series of 10,000 numbers, about 230 KB each.
fn series(file: &mut dyn Write, values: u32, nudge: fn(f64) -> f64) -> io::Result<()> {
    for index in 0..values / 10_000 {
        let numbers: Vec<_> = (0..10_000).map(|step| format!("   {:?}", nudge(value(index * 10_000 + step)))).collect();
        write!(file, "{}\"series{index}\": [{}]", if index == 0 { "{\n" } else { ",\n" }, numbers.join(","))?;
    }
    file.write_all(b"\n}\n")
}

fn csv(file: &mut dyn Write, values: u32, nudge: fn(f64) -> f64) -> io::Result<()> {
    writeln!(file, "{}", COLUMNS.join(","))?;
    (0..values / 10).try_for_each(|index| writeln!(file, "{}", row(index, nudge).join(",")))
}

fn bodies(file: &mut dyn Write, values: u32, nudge: fn(f64) -> f64) -> io::Result<()> {
    writeln!(file, "tick,id,x,y,z")?;
    (0..values / 3).try_for_each(|index| {
        let [x, y, z] = [0, 1, 2].map(|axis| nudge(value(3 * index + axis)));
        writeln!(file, "{},{},{x:?},{y:?},{z:?}", index / 500, index % 500)
    })
}

fn json_rows(file: &mut dyn Write, values: u32, nudge: fn(f64) -> f64) -> io::Result<()> {
    for index in 0..values / 10 {
        write!(file, "{}{}", if index == 0 { "[" } else { "," }, object(index, nudge))?;
    }
    file.write_all(b"]\n")
}

fn json_lines(file: &mut dyn Write, values: u32, nudge: fn(f64) -> f64) -> io::Result<()> {
    (0..values / 10).try_for_each(|index| writeln!(file, "{}", object(index, nudge)))
}

fn npy(file: &mut dyn Write, values: u32, nudge: fn(f64) -> f64) -> io::Result<()> {
    let header = format!("{{'descr': '<f8', 'fortran_order': False, 'shape': ({values},), }}");
    // The header is padded to 118 bytes, which is 0x76, so that the data starts at byte 128.
    file.write_all(b"\x93NUMPY\x01\x00\x76\x00")?;
    writeln!(file, "{header:117}")?;
    (0..values).try_for_each(|index| file.write_all(&nudge(value(index)).to_le_bytes()))
}

/// Writes single digits, which take the most memory for the size of their file.
fn integers(file: &mut dyn Write, values: u32, _: fn(f64) -> f64) -> io::Result<()> {
    (0..values).try_for_each(|index| write!(file, "{}{}", if index == 0 { "[" } else { "," }, index % 10))?;
    file.write_all(b"]\n")
}

fn log(file: &mut dyn Write, values: u32, nudge: fn(f64) -> f64) -> io::Result<()> {
    (0..values / 10).try_for_each(|index| writeln!(file, "step {index}: {} ok", row(index, nudge).join(" ")))
}

/// Writes a sine at steps of a thousandth. Each time but the first and the last is late by the share `late` of a step.
/// The sine itself is late by `delay`, and is flat at both ends so that a late one still agrees there.
fn wave(file: &mut dyn Write, samples: u32, nudge: fn(f64) -> f64, late: f64, delay: f64) -> io::Result<()> {
    writeln!(file, "t,y")?;
    (1..=samples).try_for_each(|index| {
        let time = (f64::from(index) + if index == 1 || index == samples { 0.0 } else { late }) / 1000.0;
        writeln!(file, "{time:?},{:?}", nudge((time - delay).clamp(1.0, f64::from(samples) / 1000.0 - 1.0).sin()))
    })
}
