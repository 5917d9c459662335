//! Bulk runs and their random numbers.

use std::panic;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread::sleep;
use std::time::Duration;

use twincheck_oracle::{Hunt, Rng};

/// The indexes that ran, sorted.
fn indexes(hunt: Hunt, proceed: impl Fn(u64) -> bool + Sync) -> Vec<u64> {
    let note = |seen: &mut Vec<u64>, index, _: &mut Rng| {
        seen.push(index);
        None::<()>
    };
    let outcome = hunt.run(note, proceed);
    let mut seen = outcome.tallies.concat();
    seen.sort();
    assert_eq!(outcome.cases, seen.len() as u64);
    seen
}

#[test]
fn the_lowest_failure_wins_on_any_number_of_threads() {
    let fails = |rng: &mut Rng| Some(rng.bits()).filter(|bits| bits % 100 == 0);
    for seed in 0..5 {
        let first = (0..).find_map(|index| Some((index, fails(&mut Rng::new(seed, index))?)));
        for jobs in [0, 1, 2, 7] {
            let outcome = Hunt::new(seed, 5_000)
                .jobs(jobs)
                .run(|(), _, rng| fails(rng), |_| true);
            assert_eq!(
                (outcome.failure, outcome.cases),
                (first, first.unwrap().0 + 1)
            );
        }
    }
}

#[test]
fn a_slow_early_failure_beats_a_quick_later_one() {
    let case = |(): &mut (), index, _: &mut Rng| {
        sleep(Duration::from_millis(if index == 0 { 20 } else { 0 }));
        Some(())
    };
    let outcome = Hunt::new(0, 9).jobs(3).run(case, |_| true);
    assert_eq!(
        (outcome.failure, outcome.cases, outcome.tallies.len()),
        (Some((0, ())), 1, 3)
    );
}

#[test]
fn shards_cover_exactly_the_unsharded_cases() {
    for (cases, shards) in [(0, 2), (1, 3), (7, 1), (100, 3), (99, 3)] {
        for shard in 0..shards {
            let own: Vec<u64> = (0..cases).filter(|index| index % shards == shard).collect();
            assert_eq!(
                indexes(Hunt::new(0, cases).shard(shard, shards), |_| true),
                own
            );
        }
    }
}

#[test]
fn a_shard_gives_a_case_its_unsharded_numbers_and_counts_only_its_own() {
    let case = |(): &mut (), index, rng: &mut Rng| (index >= 10).then(|| rng.bits());
    let outcome = Hunt::new(5, 99).shard(2, 3).run(case, |_| true);
    assert_eq!(
        (outcome.failure, outcome.cases),
        (Some((11, Rng::new(5, 11).bits())), 4)
    );
}

#[test]
#[should_panic(expected = "shard 3 is not below 3")]
fn a_shard_out_of_range_is_refused() {
    let _ = Hunt::new(0, 9).shard(3, 3);
}

#[test]
fn stopping_leaves_no_gaps() {
    for (jobs, limit) in [(1, 1), (2, 500), (7, 2_000)] {
        let seen = indexes(Hunt::new(0, 100_000).jobs(jobs), |done| done < limit);
        assert!((limit..100_000).contains(&(seen.len() as u64)));
        assert!(seen.iter().copied().eq(0..seen.len() as u64));
    }
}

#[test]
fn progress_is_told_after_each_slow_case() {
    let told = AtomicU64::new(0);
    let slow = |(): &mut (), _, _: &mut Rng| {
        sleep(Duration::from_millis(1));
        None::<()>
    };
    let proceed = |done| {
        assert_eq!(done, told.fetch_add(1, Relaxed) + 1);
        done < 5
    };
    assert_eq!(Hunt::new(0, 99).jobs(1).run(slow, proceed).cases, 5);
}

#[test]
fn quick_cases_run_in_batches() {
    let told = AtomicU64::new(0);
    indexes(Hunt::new(0, 2_000).jobs(1), |_| {
        told.fetch_add(1, Relaxed) < u64::MAX
    });
    assert!(told.into_inner() < 1_000);
}

#[test]
fn a_panic_on_one_thread_ends_the_hunt_on_all() {
    const CASES: u64 = 2_000;
    for in_case in [true, false] {
        let ran = AtomicU64::new(0);
        // Unlike `panic!`, this prints nothing, so it takes no time.
        let panic_if = |now: bool| now.then(|| panic::resume_unwind(Box::new(())));
        let case = |(): &mut (), index, _: &mut Rng| -> Option<()> {
            ran.fetch_add(1, Relaxed);
            sleep(Duration::from_millis(1));
            panic_if(in_case && index == 0)
        };
        let proceed = |done| panic_if(!in_case && done == 1).is_none();
        assert!(panic::catch_unwind(|| Hunt::new(0, CASES).jobs(2).run(case, proceed)).is_err());
        assert!(ran.into_inner() < CASES);
    }
}

#[test]
fn the_numbers_of_a_seed_never_change() {
    // The first bytes of ChaCha8 under a key and a nonce of zeros.
    assert_eq!(
        Rng::new(0, 0).bits().to_le_bytes(),
        [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]
    );
    let [first, by_seed, by_index] =
        [(0, 0), (1, 0), (0, 1)].map(|(seed, index)| Rng::new(seed, index).bits());
    assert!(first != by_seed && first != by_index && by_seed != by_index);
}

#[test]
fn ranges_picks_and_shuffles_reach_every_result_and_no_other() {
    let results = |draw: fn(&mut Rng) -> usize| {
        let mut rng = Rng::new(1, 0);
        let mut results: Vec<usize> = (0..50).map(|_| draw(&mut rng)).collect();
        results.sort();
        results.dedup();
        results
    };
    assert_eq!(results(|rng| rng.range(3..=5)), [3, 4, 5]);
    assert_eq!(results(|rng| *rng.pick(&[3, 4, 5])), [3, 4, 5]);
    let shuffled = |rng: &mut Rng| {
        let mut digits = [1, 2];
        rng.shuffle(&mut digits);
        10 * digits[0] + digits[1]
    };
    assert_eq!(results(shuffled), [12, 21]);
}
