//! rapier's ball, against the closed form.

#![cfg(feature = "adapters")]

#[test]
fn rapier_rebounds_within_five_percent_and_is_asked_only_what_an_engine_owes() {
    let chapters = driftlab_libraries::all();
    let bounce = chapters.iter().find(|chapter| chapter.id() == "ch10").unwrap();
    // Each setting with rho² of its equivalent height.
    for (settings, peak) in
        [(&[][..], 0.64), (&["dt=0.0166667"], 0.64), (&["rho=0.5", "y0=2"], 0.5), (&["g=4", "v0=-4"], 1.92)]
    {
        let outcome = bounce.run_subject("rapier", settings).unwrap();
        assert!(outcome.passed(), "{settings:?} fails {:?}", outcome.failed_gates());
        let measured = outcome.number("first_peak_m").unwrap();
        assert!((measured / peak - 1.0).abs() < 0.05, "{settings:?}: {measured}");
        assert_eq!(outcome.number("rest_time_s"), None);
    }
}
