//! ch14 finds what arithmetic says that it should.

use driftlab_chapters::determinism::newest;

#[test]
fn the_seed_alone_decides_the_record() {
    let run = |seed| newest().run(&[seed]).unwrap();
    assert_eq!(run("seed=5").to_json(), run("seed=5").to_json());
    assert_ne!(run("seed=5").text("state_hash"), run("seed=6").text("state_hash"));
}

#[test]
fn floats_depend_on_order_place_and_step_where_fixed_point_does_not() {
    let outcome = newest().run(&[]).unwrap();
    let number = |key| outcome.number(key).unwrap();
    assert!(number("plain_sum_totals") > 1.0);
    assert_eq!(number("fixed_sum_totals"), 1.0);
    assert!(number("f32_far_gap_m") > 0.01 && number("variable_step_gap_m") > 0.01);
    assert!(number("first_visible_tick") > number("first_divergent_tick"));

    // At 10 km an f32 moves in steps of 2⁻¹⁰ m, so each tick's 0.7/60 m becomes 12 of them.
    let at_10_km = outcome.series("f32_coasting_error_m").unwrap()[4];
    assert_eq!(at_10_km, 60.0 * 12.0 / 1024.0 - f64::from(0.7_f32));
}
