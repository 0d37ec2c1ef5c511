//! Every operation, for both degrees, on every family of curves.

use driftlab::{Scale, stats};
use driftlab_math::random::Random;

use super::oracle::{Series, gap, polygon};
use super::travel::{EVEN, STEP_ERROR, TAt, step_error};
use super::{Curve, Operations, inputs};
use crate::space::bench::{Bench, wrong_unless};

type Pick<F> = fn(&Operations) -> Option<F>;
type AtT<const N: usize> = fn(Curve<N>, f64) -> [f64; 2];

/// Where a subject keeps its operations on one degree of curve.
struct Degree<const N: usize> {
    name: &'static str,
    point: Pick<AtT<N>>,
    derivative: Pick<AtT<N>>,
    tangent: Pick<AtT<N>>,
    length: Pick<fn(Curve<N>, f64) -> f64>,
    nearest: Pick<fn(Curve<N>, [f64; 2]) -> f64>,
    t_at: Pick<TAt<N>>,
}

/// A share of the control polygon's length. A thousandth of the default accuracy is drift.
const SHARE: Scale = Scale::PLAIN.abs(1e-12);

pub(super) fn measure(bench: &mut Bench<Operations>, accuracy: f64, random: &mut Random) {
    let cubic = Degree {
        name: "cubic",
        point: |s| s.cubic_point,
        derivative: |s| s.cubic_derivative,
        tangent: |s| s.cubic_tangent,
        length: |s| s.cubic_length,
        nearest: |s| s.cubic_nearest,
        t_at: |s| s.cubic_t_at,
    };
    let quadratic = Degree {
        name: "quadratic",
        point: |s| s.quadratic_point,
        derivative: |s| s.quadratic_derivative,
        tangent: |s| s.quadratic_tangent,
        length: |s| s.quadratic_length,
        nearest: |s| s.quadratic_nearest,
        t_at: |s| s.quadratic_t_at,
    };
    cubic.measure(bench, accuracy, random);
    quadratic.measure(bench, accuracy, random);
}

/// What errors are shares of: the control polygon's length, or 1 where it has none.
fn size(curve: &[[f64; 2]]) -> f64 {
    Some(polygon(curve)).filter(|&length| length > 0.0).unwrap_or(1.0)
}

impl<const N: usize> Degree<N> {
    fn measure(&self, bench: &mut Bench<Operations>, accuracy: f64, random: &mut Random) {
        let (families, degree) = (inputs::families::<N>(random), self.name);
        let all: Vec<_> = families.iter().flat_map(|family| family.2.clone()).collect();
        bench.scale = SHARE;
        self.points(bench, accuracy, &all);
        self.tangents(bench, accuracy, &families[0].2);
        for (suffix, place, curves) in &families {
            bench.gate(
                (&format!("{degree}_length{suffix}"), accuracy, &format!("the length is as accurate as asked {place}")),
                self.length,
                curves,
                |length, curve| {
                    let got = length(*curve, accuracy * size(curve));
                    (got - Series::new(curve).arc(0.0, 1.0)).abs() / size(curve)
                },
            );
            bench.gate(
                (
                    &format!("{degree}_nearest{suffix}"),
                    accuracy,
                    &format!("no point is nearer than the nearest {place}"),
                ),
                self.nearest,
                &curves.iter().flat_map(|&curve| queries(curve, random)).collect::<Vec<_>>(),
                |nearest, &(curve, point)| {
                    let (t, series) = (nearest(curve, point), Series::new(&curve));
                    let excess = (series.distance(t, point) - series.least_distance(point)) / size(&curve);
                    stats::max([excess, wrong_unless((0.0..=1.0).contains(&t))])
                },
            );
        }
        bench.scale = STEP_ERROR;
        for (suffix, place, curves) in families.iter().filter(|family| polygon(&family.2[0]) > 0.0) {
            let says = format!("steps by the table are equal within 0.1% {place}");
            let rule = (&*format!("{degree}_steps{suffix}"), EVEN, &*says);
            bench.gate(rule, self.t_at, curves, |t_at, &curve| step_error(t_at, curve, 3));
        }
        bench.gate(
            (&format!("{degree}_table_ends"), 1.0, "the table stops at both ends, and answers for a single point"),
            self.t_at,
            &[all[0], inputs::repeated(0)],
            |t_at, curve| {
                let ts = t_at(*curve, &[-size(curve), 0.0, 2.0 * size(curve)]);
                let anywhere = ts.len() == 3 && ts.iter().all(|t| (0.0..=1.0).contains(t));
                wrong_unless(if polygon(curve) > 0.0 { ts == [0.0, 0.0, 1.0] } else { anywhere })
            },
        );
    }

    fn points(&self, bench: &mut Bench<Operations>, accuracy: f64, curves: &[Curve<N>]) {
        let degree = self.name;
        let ts = [0.3, 1e-4, 0.5, -0.5, 0.9, 2.0, 1.0 - 1e-4];
        let samples: Vec<_> = curves.iter().copied().zip(ts.into_iter().cycle()).collect();
        // Far from the origin, a point is rounded to the size of its coordinates.
        let reach = |curve: &Curve<N>| size(curve) + gap(curve[0], [0.0; 2]);
        bench.gate(
            (&format!("{degree}_point"), accuracy, "a point is the Bernstein sum, between the ends and beyond"),
            self.point,
            &samples,
            |point, (curve, t)| gap(point(*curve, *t), Series::new(curve).point(*t)) / reach(curve),
        );
        bench.gate(
            (&format!("{degree}_derivative"), accuracy, "the derivative is that of the Bernstein sum"),
            self.derivative,
            &samples,
            |slope, (curve, t)| gap(slope(*curve, *t), Series::new(curve).velocity(*t)) / reach(curve),
        );
        let mut lopsided = curves[0];
        (lopsided[0][0], lopsided[N - 1][1]) = ((1u64 << 60) as f64, (1u64 << 60) as f64);
        bench.gate(
            (&format!("{degree}_exact_ends"), 1.0, "the curve starts and ends on its control points, so joins close"),
            self.point,
            &[curves[0], lopsided],
            |point, &curve| wrong_unless([point(curve, 0.0), point(curve, 1.0)] == [curve[0], curve[N - 1]]),
        );
        bench.gate(
            (&format!("{degree}_equal_points"), accuracy, "a curve whose control points coincide stays there"),
            self.point,
            &ts.map(|t| (inputs::repeated::<N>(0), t)),
            |point, &(curve, t)| gap(point(curve, t), curve[0]) / reach(&curve),
        );
    }

    fn tangents(&self, bench: &mut Bench<Operations>, accuracy: f64, ordinary: &[Curve<N>]) {
        let heading = |v: [f64; 2]| v.map(|x| x / gap(v, [0.0; 2]));
        let tiny = ordinary[0].map(|point| point.map(|x| x / f64::from(1 << 30)));
        let mut samples: Vec<_> = ordinary.iter().copied().zip([0.0, 0.3, 0.8, 1.0]).collect();
        samples.push((tiny, 0.0));
        bench.gate(
            (&format!("{}_tangent", self.name), accuracy, "the tangent is the derivative's direction"),
            self.tangent,
            &samples,
            |tangent, (curve, t)| {
                // A direction is as uncertain as the curve is slow.
                let velocity = Series::new(curve).velocity(*t);
                gap(tangent(*curve, *t), heading(velocity)) * gap(velocity, [0.0; 2]) / size(curve)
            },
        );
        let straight = (1..N).map(|first_moved| inputs::repeated::<N>(u32::MAX << first_moved));
        bench.gate(
            (
                &format!("{}_tangent_degenerate", self.name),
                accuracy,
                "an end with a repeated control point has a tangent",
            ),
            self.tangent,
            &straight.flat_map(|curve| [(curve, 0.0), (curve, 1.0)]).collect::<Vec<_>>(),
            |tangent, &(curve, t)| gap(tangent(curve, t), heading([0, 1].map(|i| curve[N - 1][i] - curve[0][i]))),
        );
    }
}

/// A point on the curve, then random ones: close to it, among its control points, and perhaps past an end.
fn queries<const N: usize>(curve: Curve<N>, random: &mut Random) -> [(Curve<N>, [f64; 2]); 4] {
    let mut within = |spread: f64| [0; 2].map(|_| random.range(-spread, spread));
    let places = [(0.25, [0.0; 2]), (0.3, within(0.01)), (0.6, within(0.2)), (0.9, within(1.0))];
    places.map(|(t, [dx, dy])| {
        let [x, y] = Series::new(&curve).point(t);
        (curve, [x + dx * size(&curve), y + dy * size(&curve)])
    })
}
