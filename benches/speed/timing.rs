//! Times rivals in turn, so that a slow spell of the machine falls on all of them.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// The median seconds that each piece of work takes over `rounds` rounds.
pub fn race<const N: usize>(rounds: usize, rivals: [&dyn Fn(); N]) -> [f64; N] {
    let began = Instant::now();
    race_by(|| began.elapsed(), rounds, rivals)
}

/// As [`race`], for work on this thread alone. Time that goes to other programs does not count.
#[cfg(unix)]
pub fn cpu_race<const N: usize>(rounds: usize, rivals: [&dyn Fn(); N]) -> [f64; N] {
    let clock = nix::time::ClockId::CLOCK_THREAD_CPUTIME_ID;
    race_by(|| clock.now().expect("a CPU clock").into(), rounds, rivals)
}

#[cfg(not(unix))]
pub use race as cpu_race;

fn race_by<const N: usize>(
    clock: impl Fn() -> Duration,
    rounds: usize,
    rivals: [&dyn Fn(); N],
) -> [f64; N] {
    let timed = |work: &dyn Fn()| {
        let began = clock();
        work();
        (clock() - began).as_secs_f64()
    };
    let times: Vec<[f64; N]> = (0..rounds).map(|_| rivals.map(timed)).collect();
    std::array::from_fn(|rival| {
        let mut own: Vec<f64> = times.iter().map(|round| round[rival]).collect();
        own.sort_by(f64::total_cmp);
        own[rounds / 2]
    })
}

/// Work that solves every input.
pub fn each<'a, I, A>(inputs: &'a [I], solve: impl Fn(&I) -> A + 'a) -> impl Fn() + 'a {
    move || {
        inputs
            .iter()
            .for_each(|input| drop(black_box(solve(black_box(input)))))
    }
}

pub fn shown(seconds: f64) -> String {
    format!("{:.1?}", Duration::from_secs_f64(seconds))
}

pub fn table(columns: &[&str]) {
    println!(
        "\n| {} |\n|---{}|",
        columns.join(" | "),
        "|--:".repeat(columns.len() - 1)
    );
}
