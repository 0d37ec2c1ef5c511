//! Writing, reading and comparing a record of ten series of 10,000 numbers.

use criterion::{Criterion, Throughput};
use driftlab::{Chapter, Diff, Record, Scale};
use driftlab_math::random::Random;

fn record(nudge: fn(f64) -> f64) -> String {
    let chapter = Chapter::new("bench", "bench", move |lab| {
        let mut random = Random::new(1);
        for index in 0..10 {
            lab.metric(
                &format!("series{index}"),
                (0..10_000).map(|_| nudge(random.unit())).collect::<Vec<_>>(),
                Scale::PLAIN,
            );
        }
    });
    chapter.run(&[]).expect("it has no parameters").to_json()
}

fn read(json: &str) -> Record {
    Record::from_json(json.as_bytes()).expect("the lab wrote it")
}

fn differs(old: &Record, new: &Record) -> bool {
    Diff::between(old, new).is_different()
}

fn main() {
    let json = record(|x| x);
    let [old, noisy, drifted] = [&json, &record(f64::next_up), &record(|x| x * 1.01)].map(|json| read(json));
    assert!(!differs(&old, &noisy) && differs(&old, &drifted));

    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("record");
    group.throughput(Throughput::Elements(100_000));
    group.bench_function("write", |bencher| bencher.iter(|| old.to_json()));
    group.bench_function("read", |bencher| bencher.iter(|| read(&json)));
    group.bench_function("diff, noise", |bencher| bencher.iter(|| differs(&old, &noisy)));
    group.bench_function("diff, drift", |bencher| bencher.iter(|| differs(&old, &drifted)));
    group.finish();
}
