//! The event-driven solver has no step, so it is held to the closed forms to rounding error.

use driftlab::{Lab, Scale, Worst, relative};

use super::{Flight, Flights, HEIGHT, Launch, Operations};

const TIME: Scale = Scale::new("s").rel(1e-12);
const ROUNDING: Scale = Scale::PLAIN.abs(1e-13);

/// A bounce rounds a peak by at most four parts in 1e16, so the first thousand stay within this of the closed form.
const EXACT: f64 = 1e-12;

/// Past this many bounces only each flight's ratio to the last is gated, as that gathers no rounding.
const COMPARED: usize = 1000;

pub(super) fn run(lab: &mut Lab, launch: Launch, subject: &Operations) {
    if let Some(event_driven) = subject.event_driven {
        flights(lab, launch, event_driven(launch));
    }
    if let Some(rest_time) = subject.rest_time {
        let time = lab.headline("rest_time", rest_time(launch), TIME);
        lab.check("rest_time", time.near(launch.rest_time(), relative(EXACT)))
            .says("endlessly many hops are over in a finite time")
            .witness(launch.to_string());
    }
}

fn flights(lab: &mut Lab, launch: Launch, flights: Flights) {
    let rho = launch.restitution;
    // Two more than there should be: enough to see a solver that does not stop.
    let due = libm::log(launch.rest_height / launch.peak(0)) / (2.0 * libm::log(rho)) + 1.0;
    let missing = Flight::new(f64::NAN, f64::NAN, f64::NAN);
    let (mut first, mut last, mut count) = ([missing; 3], missing, 0);
    let [mut times, mut peaks, mut ratios] = [(); 3].map(|()| Worst::new());
    for (bounces, flight) in flights.take(due as usize + 2).enumerate() {
        let Flight { end, duration, peak } = flight;
        let witness = || format!("{launch}, contact {}", bounces + 1);
        if let Some(kept) = first.get_mut(bounces) {
            *kept = flight;
        }
        if bounces < COMPARED {
            times.see((end - launch.contact_time(bounces)).abs() / launch.rest_time(), witness);
        }
        if (1..COMPARED).contains(&bounces) {
            peaks.see((peak / launch.peak(bounces) - 1.0).abs(), witness);
        }
        if bounces >= 2 {
            ratios.see((duration / (rho * last.duration) - 1.0).abs(), witness);
            peaks.see((peak / (rho * rho * last.peak) - 1.0).abs(), witness);
        }
        (last, count) = (flight, bounces + 1);
    }
    if count < 3 {
        for worst in [&mut times, &mut peaks, &mut ratios] {
            worst.see(f64::NAN, || format!("{launch}, only {count} contacts"));
        }
    }

    lab.headline("event_first_peak", first[1].peak, HEIGHT);
    for (name, flight) in ["first", "second", "third"].into_iter().zip(first) {
        lab.metric(&format!("{name}_contact"), flight.end, TIME);
    }
    lab.metric("interval_ratio", first[2].duration / first[1].duration, Scale::PLAIN.rel(1e-12));
    lab.metric("event_contacts", count, Scale::PLAIN);

    let gates = [
        ("event_times", times, "each contact comes after a whole flight, its rise and its fall"),
        ("event_peaks", peaks, "peak n is rho^(2n) of the height"),
        ("event_intervals", ratios, "each flight lasts rho times as long as the one before"),
    ];
    for (name, worst, sentence) in gates {
        let error = lab.metric(&format!("{name}_error"), worst, ROUNDING);
        lab.check(name, error.below(EXACT)).says(sentence);
    }

    // The slack lets a peak that is on the threshold, but for rounding, count either way.
    let (low, high) = (launch.rest_height, launch.rest_height / (rho * rho));
    let lowest = lab.metric("event_last_peak", last.peak, Scale::new("m"));
    lab.check("event_stops", lowest.between(low * (1.0 - 1e-9), high * (1.0 + 1e-9)))
        .says("the last flight is the last one that reaches the rest height")
        .witness(launch.to_string());
}
