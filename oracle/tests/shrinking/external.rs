//! The guarantees of `DrawShrinker`.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use twincheck_oracle::{Budget, Draw, DrawShrinker, Drawn, Tried};

use crate::program::Program;

type Answer = Result<Tried, &'static str>;

fn numbers(program: &mut Program) -> Vec<i64> {
    (0..program.draw(0, 1, 60))
        .map(|_| program.draw(0, -500, 1_000))
        .collect()
}

fn fails_if(fails: bool) -> Answer {
    Ok(if fails { Tried::Fails } else { Tried::Passes })
}

fn large_sum(list: &[i64]) -> Answer {
    fails_if(list.iter().sum::<i64>() > 2_500)
}

#[derive(Debug, PartialEq)]
struct Ending {
    best: Vec<i64>,
    error: Option<&'static str>,
    spent: u64,
    ran_out: bool,
}

/// Shrinks sixty random numbers. Also returns each value that was tested.
fn shrink(
    jobs: usize,
    mut budget: Budget,
    test: impl Fn(&[i64]) -> Answer + Sync,
) -> (Ending, Vec<Vec<i64>>) {
    let tested = Mutex::new(Vec::new());
    let shrinker = DrawShrinker::new(|wanted| Ok(Some(Program::run(numbers, wanted, 0))));
    let first = Program::run(numbers, &[60], 1);
    let shrunk = shrinker.jobs(jobs).minimize(first, &mut budget, |list| {
        tested.lock().unwrap().push(list.clone());
        test(list)
    });
    let (best, error) = (shrunk.best.value, shrunk.error);
    let (spent, ran_out) = (budget.spent(), budget.ran_out());
    (
        Ending {
            best,
            error,
            spent,
            ran_out,
        },
        tested.into_inner().unwrap(),
    )
}

#[test]
fn threads_change_nothing_test_no_value_twice_and_waste_little() {
    for tries in [0, 7, 40, 10_000] {
        let (alone, tested) = shrink(1, Budget::new(tries), large_sum);
        assert_eq!(
            (alone.spent, alone.ran_out),
            (tested.len() as u64, tries < 10_000)
        );
        assert_eq!(alone.best == [501, 1_000, 1_000], !alone.ran_out);
        for jobs in [2, 8] {
            let (together, all) = shrink(jobs, Budget::new(tries), large_sum);
            assert_eq!(together, alone);
            assert_eq!(HashSet::<&Vec<i64>>::from_iter(&all).len(), all.len());
            assert!(
                all.len() <= 2 * tested.len(),
                "{} for {}",
                all.len(),
                tested.len()
            );
        }
    }
}

#[test]
fn an_error_ends_shrinking_and_keeps_the_best_so_far() {
    let test = |list: &[i64]| {
        if list.len() == 3 {
            Err("disk full")
        } else {
            large_sum(list)
        }
    };
    let (alone, tested) = shrink(1, Budget::new(10_000), test);
    assert_eq!((alone.error, alone.ran_out), (Some("disk full"), false));
    assert_eq!(tested.last().unwrap().len(), 3);
    let last_failure = tested.iter().rfind(|list| test(list) == Ok(Tried::Fails));
    assert_eq!(Some(&alone.best), last_failure);
    assert_eq!(shrink(4, Budget::new(10_000), test).0, alone);
}

#[test]
fn an_error_that_only_a_spare_thread_meets_is_ignored() {
    let (alone, tested) = shrink(1, Budget::new(10_000), large_sum);
    let test = |list: &[i64]| {
        if tested.iter().any(|own| own == list) {
            large_sum(list)
        } else {
            Err("early")
        }
    };
    let (together, all) = shrink(4, Budget::new(10_000), test);
    assert!(all.len() > tested.len());
    assert_eq!(together, alone);
}

#[test]
fn an_error_of_the_generator_ends_shrinking_too() {
    let first = Program::run(numbers, &[60], 1);
    let shrinker = DrawShrinker::new(|_| Err("crashed"));
    let shrunk = shrinker.minimize(first.clone(), &mut Budget::new(10), |list| large_sum(list));
    assert_eq!((shrunk.best, shrunk.error), (first, Some("crashed")));
}

#[test]
fn time_and_a_stop_end_shrinking() {
    let (late, tested) = shrink(2, Budget::new(10_000).time(Duration::ZERO), large_sum);
    assert_eq!((late.best.len(), late.ran_out, tested.len()), (60, true, 0));
    let stop = AtomicBool::new(false);
    let (stopped, _) = shrink(
        1,
        Budget::new(10_000).until(|| stop.load(Relaxed)),
        |list| {
            stop.store(true, Relaxed);
            large_sum(list)
        },
    );
    assert_eq!((stopped.spent, stopped.ran_out), (1, true));
}

#[test]
fn a_search_steps_over_invalid_values() {
    let test = |list: &[i64]| match list.iter().max() {
        Some(most) if list.len() == 1 && most % 31 != 0 => Ok(Tried::Invalid),
        most => fails_if(most.is_some_and(|&most| most > 200)),
    };
    let shrinker = DrawShrinker::new(|wanted| Ok(Some(Program::run(numbers, wanted, 0))));
    let first = Program::run(numbers, &[1, 31 * 29], 0);
    let shrunk = shrinker.minimize(first, &mut Budget::new(10_000), |list| test(list));
    assert_eq!(shrunk.best.value, [31 * 7]);
}

#[test]
fn size_counts_before_draws_and_nothing_larger_is_tested() {
    let offset = |program: &mut Program| vec![program.draw(1, 0, 200) - 100];
    let size = |list: &Vec<i64>| list[0].to_string().len();
    let shrinker = DrawShrinker::new(|wanted| Ok(Some(Program::run(offset, wanted, 0))));
    let shrunk = shrinker.size(size).minimize(
        Program::run(offset, &[107], 0),
        &mut Budget::new(100),
        |list| {
            assert_eq!(size(list), 1);
            fails_if(true)
        },
    );
    assert_eq!(shrunk.best.value, [0]);
}

#[test]
fn draws_that_make_no_sense_cause_no_panic() {
    let extremes = [
        i128::MIN,
        i64::MIN.into(),
        -1,
        0,
        1,
        2,
        3,
        u64::MAX.into(),
        i128::MAX,
    ];
    for seed in 0..40 {
        let nonsense = |wanted: &[i128]| {
            let hash = wanted
                .iter()
                .fold(seed, |hash: u64, &n| hash.wrapping_mul(31) ^ n as u64);
            let mut rng = twincheck_oracle::Rng::new(seed, hash);
            let len = rng.range(0..=12);
            let draw = |_| {
                let [value, low, high] = [(); 3].map(|()| *rng.pick(&extremes));
                Draw {
                    value,
                    low,
                    high,
                    site: rng.bits() % 2,
                }
            };
            Drawn {
                value: hash,
                draws: (0..len).map(draw).collect(),
            }
        };
        let first = nonsense(&[]);
        let shrinker = DrawShrinker::new(|wanted| Ok(Some(nonsense(wanted))));
        let shrunk = shrinker.minimize(first.clone(), &mut Budget::new(300), |hash| {
            fails_if(hash % 64 == 0)
        });
        assert!(shrunk.best.draws.len() <= first.draws.len());
    }
}
