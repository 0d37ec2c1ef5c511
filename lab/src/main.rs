//! The game-math-lab chapters behind the driftlab command line.

fn main() {
    for chapter in driftlab_chapters::all() {
        print!("{}", chapter.run(&[]).expect("defaults are in range").to_json());
    }
}
