use driftlab::StateHasher;

#[test]
fn the_hash_is_xxh64_of_the_documented_bytes() {
    assert_eq!(StateHasher::new().finish().to_string(), "ef46db3751d8e999");
    // From the C library, through Python: xxh64(struct.pack("<fdQqQ", 1.5, -2.25, 7, -7, 2) + b"ab").
    let hash = StateHasher::new().f32(1.5).f64(-2.25).u64(7).i64(-7).bytes(b"ab").finish();
    assert_eq!(hash.to_string(), "75b280125ba995b1");
}

#[test]
fn there_is_one_nan_and_one_zero() {
    let hash = |x: f64| StateHasher::new().f64(x).f32(x as f32).finish();
    assert_eq!(hash(f64::NAN), hash(f64::from_bits(0xfff8_0000_dead_beef)));
    assert_eq!(hash(0.0), hash(-0.0));
    assert_ne!(hash(0.0), hash(5e-324));
    assert_ne!(hash(f64::NAN), hash(f64::INFINITY));
}
