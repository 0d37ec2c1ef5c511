//! Finds the part of space that is worth showing.

pub(super) type Point = [f64; 3];

/// A path may reach this many times as far as a typical one before it counts as having run away.
const RUNAWAY: f64 = 6.0;

/// A box around all the paths, but for those that run away.
#[derive(Debug, PartialEq)]
pub(super) struct View {
    pub centre: Point,
    /// The corner with the least coordinates.
    pub low: Point,
    /// Half of the box's diagonal. It is never 0.
    pub radius: f64,
    /// The coordinate in which the bodies fall: 1 for `y`, or 2 for `z`.
    pub up: usize,
}

impl View {
    /// Each of `paths` holds the finite places of one body on one side.
    pub(super) fn of(paths: &[Vec<Point>]) -> Self {
        let paths: Vec<_> = paths.iter().filter(|path| !path.is_empty()).collect();
        let middle = [0, 1, 2].map(|axis| median(paths.iter().map(|path| path[0][axis])));
        let away = |point: &Point| (0..3).map(|axis| point[axis] - middle[axis]).fold(0.0, libm::hypot);
        let reach = |path: &[Point]| path.iter().map(away).fold(0.0, f64::max);
        let typical = median(paths.iter().map(|path| reach(path)).filter(|&reach| reach > 0.0));
        let (mut low, mut high) = (middle, middle);
        for point in paths.iter().filter(|path| reach(path) <= RUNAWAY * typical).copied().flatten() {
            low = [0, 1, 2].map(|axis| low[axis].min(point[axis]));
            high = [0, 1, 2].map(|axis| high[axis].max(point[axis]));
        }
        let radius = (0..3).map(|axis| high[axis] / 2.0 - low[axis] / 2.0).fold(0.0, libm::hypot);
        let fall = |axis: usize| median(paths.iter().map(|path| path[0][axis] - path[path.len() - 1][axis]));
        Self {
            centre: [0, 1, 2].map(|axis| low[axis] / 2.0 + high[axis] / 2.0),
            low,
            radius: if radius.is_normal() { radius } else { 1.0 },
            up: if fall(2) > 2.0 * fall(1).abs() { 2 } else { 1 },
        }
    }

    /// Returns a place as seen from the centre, in radii.
    pub(super) fn relative(&self, point: Point) -> Point {
        [0, 1, 2].map(|axis| (point[axis] - self.centre[axis]) / self.radius)
    }
}

/// Of an even count it returns the lower one, so that one sound path outweighs one that runs away.
fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len().saturating_sub(1) / 2).copied().unwrap_or(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_that_falls_for_ever_does_not_shrink_the_rest() {
        let calm = vec![[0.0, 4.0, 0.0], [3.0, 0.0, 0.0]];
        let falling = vec![[0.0, 4.0, 0.0], [0.0, -1e3, 0.0], [0.0, -1e300, 0.0]];
        let expected = View { centre: [1.5, 2.0, 0.0], low: [0.0; 3], radius: 2.5, up: 1 };
        assert_eq!(View::of(&[calm.clone(), falling.clone()]), expected);
        assert_eq!(View::of(&[calm.clone(), calm.clone(), calm, falling]), expected);
    }

    #[test]
    fn a_still_or_empty_scene_has_a_size_and_a_fall_along_z_is_noticed() {
        assert_eq!([View::of(&[]).radius, View::of(&[vec![[7.0; 3]; 2]]).radius], [1.0; 2]);
        assert_eq!(View::of(&[vec![[0.0, 0.0, 9.0], [0.0, 1.0, 0.0]]]).up, 2);
    }
}
