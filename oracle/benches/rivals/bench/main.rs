//! One union-find with rollback, tested by three libraries on one thread. None writes a file.

mod ours;
mod sets;
mod with_hegel;
mod with_proptest;

use std::panic;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use sets::{MINIMUM, PERFORMED};

/// Operations in a case.
const STEPS: usize = 32;
const SEEDS: u64 = 21;
/// Far more than any of them needs to find the bug.
const MOST_CASES: u32 = 1_000_000;
/// The number of passing cases doubles until they take this many seconds.
const PASSING_SECONDS: f64 = 0.5;

/// Runs this many cases from a seed, and returns the length of the shrunk failure.
type Run = fn(u64, u32) -> Option<usize>;

/// The name, then the test without the bug and with it.
const LIBRARIES: [(&str, Run, Run); 3] = [
    ("twincheck-oracle", ours::run::<false>, ours::run::<true>),
    (
        "proptest-state-machine",
        with_proptest::run::<false>,
        with_proptest::run::<true>,
    ),
    (
        "hegeltest",
        with_hegel::run::<false>,
        with_hegel::run::<true>,
    ),
];

/// Cases and operations a second.
fn passing(run: Run) -> (f64, f64) {
    let mut cases = 256;
    loop {
        PERFORMED.store(0, Relaxed);
        let began = Instant::now();
        assert_eq!(run(0, cases), None, "the sound system failed");
        let seconds = began.elapsed().as_secs_f64();
        if seconds >= PASSING_SECONDS {
            return (
                f64::from(cases) / seconds,
                PERFORMED.load(Relaxed) as f64 / seconds,
            );
        }
        cases *= 2;
    }
}

/// The median milliseconds to find and shrink the bug, and how many seeds end at the minimum.
fn failing(run: Run) -> (f64, usize) {
    let time = |seed| {
        let began = Instant::now();
        let length = run(seed, MOST_CASES).expect("the bug went unnoticed");
        (began.elapsed().as_secs_f64() * 1e3, length)
    };
    let mut runs: Vec<(f64, usize)> = (0..SEEDS).map(time).collect();
    runs.sort_by(|one, other| one.0.total_cmp(&other.0));
    let minimal = runs.iter().filter(|&&(_, length)| length <= MINIMUM);
    (runs[runs.len() / 2].0, minimal.count())
}

fn main() {
    // The other two fail by panicking, and should not pay for printing that.
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if info.location().is_some_and(|place| place.file() == file!()) {
            usual(info);
        }
    }));
    println!(
        "| Library | Passing cases/s | Operations/s | Find and shrink, median | Seeds at {MINIMUM} operations |"
    );
    println!("|---|--:|--:|--:|--:|");
    for (name, sound, planted) in LIBRARIES {
        let ((cases, operations), (time, minimal)) = (passing(sound), failing(planted));
        println!("| {name} | {cases:.0} | {operations:.0} | {time:.1} ms | {minimal} of {SEEDS} |");
    }
}
