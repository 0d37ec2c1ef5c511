//! Files that NumPy, SciPy and pandas wrote, with `fixtures/numpy/make.py`.

use driftlab_rig::Project;

use crate::RIG;

fn fixtures() -> Project {
    let project = Project::new(RIG);
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/fixtures/numpy")).unwrap().flatten()
    {
        project.write(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap_or_default());
    }
    project
}

#[test]
fn each_file_holds_the_values_that_were_saved() {
    let grid = "[[0, 1.5, -2.25], [0.5, NaN, 1e-300]]";
    let table = r#"{"t": [0, 0.5], "x": [1.5, NaN], "y": [-2.25, 1e-300]}"#;
    let kinds = r#"{"names": ["ball", "π"], "code": "csr", "half": [0.5, -2], "turn": [0, 1], "hit": [true, false],
                    "none": []}"#;
    let sparse = r#"{"format": "csr", "shape": [2, 2], "data": [1.5, 2.5], "indices": [1, 0], "indptr": [0, 1, 2],
                     "_is_array": true}"#;
    let project = fixtures();
    project.write("savetxt.csv", project.read("savetxt.txt"));
    for (file, values) in [
        ("grid.npy", grid),
        ("grid_fortran.npy", grid),
        ("wave.npy", "[[3, 4], [100, 0.001]]"),
        ("kinds.npz", kinds),
        ("sparse.npz", sparse),
        ("savetxt.csv", table),
        ("frame.csv", table),
        ("frame_german.csv", table),
        ("frame.jsonl", &table.replace("NaN", "null")),
        ("no_rows.csv", "[]"),
    ] {
        project.write("values.json", values).run(&format!("diff values.json {file}")).exits(0);
    }
}

#[test]
fn complex_numbers_are_compared_by_distance() {
    // The second number moves by 0.005, which is 5e-5 of its size, while its imaginary part grows fivefold.
    let project = fixtures();
    project.run("diff wave.npy wave_moved.npy --rel 5.1e-5").exits(0);
    project.run("diff wave.npy wave_moved.npy --rel 4.9e-5").exits(3).says("[1]").says("by 0.005");
}

#[test]
fn the_shape_is_compared_even_without_items() {
    let project = fixtures();
    project.run("diff grid.npy grid_reshaped.npy").exits(3);
    project.run("diff none_by_3.npy none_by_3.npy").exits(0);
    project.run("diff none_by_3.npy none_by_4.npy").exits(3).says("[0, 4]");
}
