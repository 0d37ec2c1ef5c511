//! A physics engine as a subject of the bouncing ball.

mod rapier;

use driftlab::Chapter;
use driftlab_chapters::bounce;

pub(crate) fn chapters() -> Vec<Chapter> {
    vec![bounce::newest_bundled().subject("rapier", rapier::subject()).into()]
}
