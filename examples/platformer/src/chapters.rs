//! One list, for `cargo test` and for the command line.

use driftlab::{Chapter, Lab, Param, Plot, Scale, stats};
use driftlab_chapters::ops::interpolation as ops;
use driftlab_chapters::{Subject, interpolation};
use glam::Quat;

/// Every chapter of this game.
pub fn all() -> Vec<Chapter> {
    let jump = Chapter::new("jump", "jump", jump)
        .asks("Can the player still make the jumps that the levels are built around?")
        .param(DT)
        .param_fault("physics at 10 Hz", &["clears_the_ledge"], &["dt=0.1"])
        .param_fault("physics at 3 Hz", &["crosses_the_pit"], &["dt=0.3"]);
    let slerp = Subject::f32()
        .op_f32(ops::SLERP, |(a, b, t)| crate::slerp(Quat::from_array(a), Quat::from_array(b), t).to_array());
    vec![jump, interpolation::newest().subject("platformer", slerp).into()]
}

const DT: Param<f64> = Param::number("dt", 1.0 / 60.0).range(1e-4, 0.5).unit("s");
/// The game runs in f32, and nobody feels a hundredth of a millimetre.
const METRES: Scale = Scale::new("m").abs(1e-5);

fn jump(lab: &mut Lab) {
    let path = crate::jump(lab.get(DT) as f32);
    let heights: Vec<_> = path.iter().map(|at| at.y).collect();
    let apex = lab.headline("apex", stats::max(&heights), METRES);
    let reach = lab.headline("reach", stats::max(path.iter().map(|at| at.x)), METRES);
    lab.metric("height", heights, METRES);
    lab.check("clears_the_ledge", apex.between(2.0, 3.0))
        .says("the player gets onto a 2 m ledge, and not over a 3 m wall");
    lab.check("crosses_the_pit", reach.above(4.0)).says("a running jump crosses a 4 m pit");
    let plot = Plot::new("arc", "A running jump").x("distance", "m").y("height", "m").equal_aspect();
    lab.plot(plot.line("player", path.iter().map(|at| (at.x, at.y))));
}
