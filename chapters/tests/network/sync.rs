//! ch15 holds on any allowed link, and on a perfect one agrees with geometry.

use driftlab_chapters::sync::newest;
use driftlab_math::random::Random;

use crate::passing;

const HIGHEST: [(&str, f64); 5] =
    [("delay", 0.5), ("jitter", 0.25), ("loss", 0.5), ("duplicates", 1.0), ("reordering", 1.0)];

/// Each of the link's parameters at a share of its range.
fn link(mut share: impl FnMut(usize) -> f64) -> Vec<String> {
    let setting = |(n, (name, highest)): (usize, &(&str, f64))| format!("{name}={}", highest * share(n));
    HIGHEST.iter().enumerate().map(setting).collect()
}

#[test]
fn holds_at_the_end_of_each_range_and_of_all() {
    for worst in 0..HIGHEST.len() {
        passing(&newest(), &link(|n| f64::from(n == worst)).join(" "));
    }
    passing(&newest(), &link(|_| 1.0).join(" "));
}

#[test]
#[ignore = "slow: run it with --release after changing the scene or a gate"]
fn holds_on_three_thousand_links() {
    let mut random = Random::new(15);
    for _ in 0..3000 {
        // A sixth of the values are at each end of their range.
        let mut settings = link(|_| random.range(-0.25, 1.25).clamp(0.0, 1.0));
        settings.push(format!("seed={}", random.u64()));
        passing(&newest(), &settings.join(" "));
    }
}

#[test]
fn the_default_link_puts_every_mechanism_to_work() {
    let outcome = passing(&newest(), "seed=1");
    for key in [
        "out_of_order_arrivals",
        "dry_frames",
        "prediction_corrections",
        "rollback_corrections",
        "rollback_waiting_frames",
    ] {
        assert!(outcome.number(key).unwrap() > 0.0, "{key}");
    }
}

#[test]
fn on_a_perfect_link_the_outage_costs_what_geometry_says() {
    let outcome = passing(&newest(), &link(|_| 0.0).join(" "));
    // The last snapshot is of 1.45 s. The next, of 2.1 s, comes when 2 s is due: just after frame 120.
    let (last, due) = (1.45, 120.0 * 0.016_666_666);
    let on_circle = |time: f64| glam::DVec2::from_angle(0.75 * time) * 4.0;
    let extrapolated = on_circle(last) + 4.0 * (on_circle(last) - on_circle(last - 0.05));
    for (key, shown) in [("hold_peak_error_m", on_circle(last)), ("extrapolate_peak_error_m", extrapolated)] {
        assert!((outcome.number(key).unwrap() - shown.distance(on_circle(due))).abs() < 1e-12, "{key}");
    }
    assert_eq!(outcome.number("dry_frames"), Some(33.0));
    assert_eq!(outcome.number("wait_fastest_playback"), Some(1.5));
}

#[test]
fn refuses_a_link_that_loses_most_packets() {
    assert!(newest().run(&["loss=0.9"]).unwrap_err().to_string().contains("`loss` cannot be 0.9"));
}
