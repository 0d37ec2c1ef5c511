//! A lab of `CHAPTERS` small chapters, to time the harness itself.

use driftlab::{Chapter, Scale};

include!("../../peers/throw.rs");

fn main() -> std::process::ExitCode {
    let count = std::env::var("CHAPTERS").ok().and_then(|count| count.parse().ok()).unwrap_or(1000);
    driftlab::main((0..count).map(|index| {
        Chapter::new(format!("c{index}"), format!("c{index}"), move |lab| {
            let [apex, time, speed] = throw(index);
            let apex = lab.metric("apex", apex, Scale::new("m"));
            lab.metric("time", time, Scale::new("s"));
            lab.metric("speed", speed, Scale::new("m/s"));
            lab.check("rises", apex.above(0.0));
        })
    }))
}
