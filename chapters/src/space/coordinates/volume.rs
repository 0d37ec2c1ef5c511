//! What a projection means: which point of view space belongs where in NDC.

use super::{Bounds, Clip, Handedness, Lens};
use crate::space::exact::{self, Wide};

/// A view volume with its conventions, in f64.
#[derive(Clone, Copy, Debug)]
pub(super) struct Volume {
    pub perspective: bool,
    /// Left and right, then bottom and top.
    pub window: [[f64; 2]; 2],
    pub near: f64,
    pub far: f64,
    /// The Z of the direction that the camera looks in.
    pub forward: f64,
    /// The Y of the top of the screen in NDC.
    pub top: f64,
    pub depth: [f64; 2],
}

impl Handedness {
    pub(super) const ALL: [Self; 2] = [Self::Right, Self::Left];

    pub(super) fn forward(self) -> f64 {
        if self == Self::Left { 1.0 } else { -1.0 }
    }

    pub(super) fn label(self) -> &'static str {
        if self == Self::Left { "lh" } else { "rh" }
    }
}

impl Clip {
    pub(super) const ALL: [Self; 3] = [Self::OpenGl, Self::DirectX, Self::Vulkan];

    pub(super) fn label(self) -> &'static str {
        match self {
            Self::OpenGl => "gl",
            Self::DirectX => "dx",
            Self::Vulkan => "vk",
        }
    }
}

impl Volume {
    pub(super) fn orthographic(hand: Handedness, clip: Clip, bounds: Bounds) -> Self {
        Self {
            perspective: false,
            window: exact::widen([[bounds.left, bounds.right], [bounds.bottom, bounds.top]]),
            near: bounds.near.into(),
            far: bounds.far.into(),
            forward: hand.forward(),
            top: if clip == Clip::Vulkan { -1.0 } else { 1.0 },
            depth: [if clip == Clip::OpenGl { -1.0 } else { 0.0 }, 1.0],
        }
    }

    pub(super) fn frustum(hand: Handedness, clip: Clip, bounds: Bounds) -> Self {
        Self { perspective: true, ..Self::orthographic(hand, clip, bounds) }
    }

    pub(super) fn lens(hand: Handedness, clip: Clip, Lens { fov_y, aspect, near, far }: Lens) -> Self {
        let top = f64::from(near) * libm::tan(f64::from(fov_y) / 2.0);
        let right = top * f64::from(aspect);
        let depths = Bounds { left: 0.0, right: 0.0, bottom: 0.0, top: 0.0, near, far };
        Self { window: [[-right, right], [-top, top]], ..Self::frustum(hand, clip, depths) }
    }

    pub(super) fn reversed(hand: Handedness, clip: Clip, lens: Lens) -> Self {
        Self { depth: [1.0, 0.0], ..Self::lens(hand, clip, lens) }
    }

    /// The point at `distance` that is the given shares of the way from left to right and from bottom to top: in view
    /// space, then in NDC. Under perspective, depth is linear in 1 / distance.
    pub(super) fn place(&self, shares: [f64; 2], distance: f64) -> ([f64; 3], [f64; 3]) {
        let mix = |[from, to]: [f64; 2], share: f64| from + (to - from) * share;
        let (spread, deep) = if self.perspective {
            (distance / self.near, (1.0 - self.near / distance) / (1.0 - self.near / self.far))
        } else {
            (1.0, (distance - self.near) / (self.far - self.near))
        };
        let [x, y] = [0, 1].map(|axis| mix(self.window[axis], shares[axis]) * spread);
        let ndc = [2.0 * shares[0] - 1.0, (2.0 * shares[1] - 1.0) * self.top, mix(self.depth, deep)];
        ([x, y, distance * self.forward], ndc)
    }

    /// The distance of the far plane, or a million times that of the near one where there is none.
    pub(super) fn furthest(&self) -> f64 {
        if self.far.is_finite() { self.far } else { 1e6 * self.near }
    }

    /// For each axis, how much a rounding grows in NDC: a thin volume far off the axis magnifies it.
    pub(super) fn conditioning(&self) -> [f64; 3] {
        let spans = [self.window[0], self.window[1], [self.near, self.furthest()]];
        spans.map(|[from, to]| (from.abs() + to.abs()) / (to - from).abs())
    }

    /// The projection, solved from where four corners must land.
    pub(super) fn matrix(&self) -> Wide<4> {
        let deeper = if self.perspective { 2.0 * self.near } else { self.far };
        let corners = [([0., 0.], self.near), ([1., 0.], self.near), ([0., 1.], self.near), ([0., 0.], deeper)];
        let corners = corners.map(|(shares, distance)| (self.place(shares, distance), distance));
        let seen = corners.map(|(([x, y, z], _), _)| [x, y, z, 1.0]);
        let clip = corners.map(|((_, [x, y, z]), distance)| {
            [x, y, z, 1.0].map(|ndc| if self.perspective { ndc * distance } else { ndc })
        });
        let mut m = exact::multiply(clip, exact::invert(seen));
        // Libraries that unproject by a shortcut rely on these being exactly 0.
        for (c, r) in [(0, 1), (0, 2), (0, 3), (1, 0), (1, 2), (1, 3)] {
            m[c][r] = 0.0;
        }
        let unused = if self.perspective { 3 } else { 2 };
        [m[unused][0], m[unused][1], m[unused][3]] = [0.0; 3];
        m
    }
}
