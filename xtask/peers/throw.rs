/// The work of one small chapter, for us and for insta alike: a throw's apex, time aloft and speed.
fn throw(index: u32) -> [f64; 3] {
    let speed = 1.0 + f64::from(index) / 100.0;
    [speed * speed / (2.0 * 9.81), 2.0 * speed / 9.81, speed]
}
