//! Turns the largest deviation of each value of a lane into the width of its band, before any limit.

/// A band is this many times the largest deviation seen, since a few runs do not show the worst one.
pub(super) const SAFETY: f64 = 10.0;
/// Along a free run a smaller factor is enough, because the band also holds every earlier deviation.
const SAFETY_OF_FREE_RUNS: f64 = 4.0;
/// Such a band widens earlier by this fraction of the lane's length, since another run may diverge a little sooner.
const LEAD: f64 = 0.02;
/// A deviation is taken to be at least this many ULPs.
const FLOOR_ULPS: f64 = 4.0;

/// How the values of a lane depend on each other.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// They do not follow each other in time.
    Apart,
    /// Each follows from the one before, so noise that has once appeared stays.
    Free,
    /// Each stretch starts afresh from the snapshot.
    Anchored,
}

impl Kind {
    pub(super) fn safety(self) -> f64 {
        if self == Self::Free { SAFETY_OF_FREE_RUNS } else { SAFETY }
    }

    /// Returns the widths for these `deviations`. `floor` gives the least deviation to assume for each.
    pub(super) fn widths(self, deviations: &[f64], floor: impl Fn(usize) -> f64, limit: f64) -> Vec<f64> {
        let mut noise = deviations.to_vec();
        match self {
            Self::Apart => {}
            Self::Free => {
                (1..noise.len()).for_each(|index| noise[index] = noise[index].max(noise[index - 1]));
                let lead = (LEAD * noise.len() as f64).ceil() as usize;
                (0..noise.len()).for_each(|index| noise[index] = noise[(index + lead).min(noise.len() - 1)]);
            }
            Self::Anchored => {
                // Small noise may turn up in any stretch. Large noise belongs to a contact, and may come one stretch late.
                let usual = deviations.iter().copied().filter(|moved| *moved < limit / SAFETY).fold(0.0, f64::max);
                for (index, noise) in noise.iter_mut().enumerate() {
                    *noise = noise.max(deviations[index.saturating_sub(1)]).max(usual);
                }
            }
        }
        noise.into_iter().enumerate().map(|(index, noise)| self.safety() * noise.max(floor(index))).collect()
    }
}

/// Returns the least deviation to assume for a value of this size.
pub(super) fn floor(size: f64, is_f32: bool) -> f64 {
    let ulp = if is_f32 { f64::from((size as f32).next_up() - size as f32) } else { size.next_up() - size };
    if size > 0.0 && ulp.is_finite() { FLOOR_ULPS * ulp } else { 0.0 }
}

/// Returns the size under which a value may be a residual: the square root of epsilon.
pub(super) fn tiny(is_f32: bool) -> f64 {
    if is_f32 { f64::from(f32::EPSILON).sqrt() } else { f64::EPSILON.sqrt() }
}

/// Returns whether values of these sizes, which deviate this far, are what is left of a cancellation. They stay tiny in
/// every run, and are noisy from the first one on. A tiny signal that turns chaotic is not.
pub(super) fn is_residual(sizes: impl Iterator<Item = f64>, deviations: &[f64], is_f32: bool) -> bool {
    let mut noise = 0.0_f64;
    let mut values = sizes.zip(deviations).filter(|(size, _)| !size.is_nan());
    let is_noise = |(size, moved): (f64, &f64)| {
        noise = noise.max(*moved);
        size + moved < tiny(is_f32) && (size == 0.0 || noise > size / 100.0)
    };
    values.all(is_noise) && noise > 0.0
}
