//! Tells by its name and its rule whether a series says where a body is, or how it is turned. No verdict depends on this.

use super::series::{Method, Series};
use crate::record::{Shape, key_suffix};

const PLACES: &[&str] = &["p", "pos", "position", "translation", "location", "origin", "point"];
const TURNS: &[&str] = &["q", "quat", "quaternion", "rot", "rotation", "orientation", "angle", "theta", "heading"];
/// Vectors that are no place.
const OTHERS: &[&str] = &[
    "v",
    "vel",
    "velocity",
    "velocitie",
    "linvel",
    "angvel",
    "linear",
    "angular",
    "spin",
    "omega",
    "speed",
    "acc",
    "accel",
    "acceleration",
    "force",
    "torque",
    "impulse",
    "momentum",
    "normal",
    "dir",
    "direction",
    "scale",
    "size",
    "per",
];
const UNITS: &[&str] = &["m", "cm", "mm", "km", "rad", "deg"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Place(Part),
    Turn(Part),
    /// Something else of the same body, such as its velocity.
    Other,
}

/// How much of a vector each value of a series is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Part {
    Whole,
    /// The component with this number: 0 for `x`, and 3 for `w`.
    Named(usize),
    /// The component that its last index says.
    Indexed,
    /// An angle in a plane, in radians once it is multiplied by this.
    Angle(f64),
}

/// Returns whose series this is, as `ball` for `ball.position`, and what it says. That name may be empty.
pub(super) fn role(series: &Series) -> Option<(String, Role)> {
    if series.is_axis() || series.is_ids() || series.method == Method::Text {
        return None;
    }
    let name = series.old.column.name();
    let name = name.strip_suffix(&key_suffix(series.unit)).unwrap_or(name);
    let is_in_list = series.old.depth() > series.row_depth() + usize::from(series.old.has_nested_ids());
    by_name(name, series.unit, series.measure.shape, is_in_list)
}

fn by_name(name: &str, unit: &str, shape: Option<Shape>, is_in_list: bool) -> Option<(String, Role)> {
    let is = |list: &[&str], word: &str| {
        let word = word.to_lowercase();
        list.contains(&&*word) || word.strip_suffix('s').is_some_and(|one| one.len() > 2 && list.contains(&one))
    };
    let is_known = |word: &str| [PLACES, TURNS, OTHERS].iter().any(|list| is(list, word));
    let mut words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let unit = words.pop_if(|word| is(UNITS, word)).unwrap_or(unit);
    // The last word may be `x`, or end in it as `posx` and `qw` do.
    let component = words.last().copied().filter(|_| shape.is_none()).and_then(|last| {
        let (stem, letter) = last.split_at_checked(last.len() - 1)?;
        let component = "xyzw".find(&letter.to_lowercase()).filter(|_| stem.is_empty() || is_known(stem))?;
        words.pop();
        words.extend((!stem.is_empty()).then_some(stem));
        Some(Part::Named(component))
    });
    let has = |list| words.iter().any(|word| is(list, word));
    let part = component.or(is_in_list.then_some(Part::Indexed));
    let role = match (shape, part) {
        _ if has(OTHERS) || unit.contains(['/', 'N']) => Role::Other,
        (Some(Shape::Rotation), _) => Role::Turn(Part::Whole),
        (Some(_), _) if has(TURNS) => Role::Other,
        (Some(_), _) => Role::Place(Part::Whole),
        (_, Some(part)) if has(TURNS) => Role::Turn(part),
        (_, Some(part)) if has(PLACES) || component.is_some() => Role::Place(part),
        (_, None) if has(TURNS) => {
            Role::Turn(Part::Angle(if unit.starts_with("deg") { 1f64.to_radians() } else { 1.0 }))
        }
        _ => return None,
    };
    words.retain(|word| !is_known(word));
    Some((words.join("."), role))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_names_of_a_pose_are_known() {
        let (point, rotation) = (Some(Shape::Point), Some(Shape::Rotation));
        let cases = [
            ("crate1.position", "m", point, "crate1", Role::Place(Part::Whole)),
            ("ball", "", point, "ball", Role::Place(Part::Whole)),
            ("crate1.rotation", "rad", rotation, "crate1", Role::Turn(Part::Whole)),
            ("crate1.velocity", "", point, "crate1", Role::Other),
            ("wind", "m/s", point, "wind", Role::Other),
            ("x", "", None, "", Role::Place(Part::Named(0))),
            ("units.pos.Z", "", None, "units", Role::Place(Part::Named(2))),
            ("ball_y_m", "", None, "ball", Role::Place(Part::Named(1))),
            ("qw", "", None, "", Role::Turn(Part::Named(3))),
            ("vx", "", None, "", Role::Other),
            ("angle", "", None, "", Role::Turn(Part::Angle(1.0))),
        ];
        for (name, unit, shape, owner, role) in cases {
            assert_eq!(by_name(name, unit, shape, false), Some((owner.into(), role)), "{name}");
        }
        assert_eq!(by_name("positions", "", None, true), Some((String::new(), Role::Place(Part::Indexed))));
        assert!(["energy", "index", "é", ""].iter().all(|name| by_name(name, "", None, false).is_none()));
    }
}
