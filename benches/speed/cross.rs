//! The cross-check itself: threads, overhead, and a plain proptest loop beside it.

use std::hint::black_box;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use twincheck::cross::{Cross, Drawn};
use twincheck::puzzles::cards::{Cards, sides as cards};
use twincheck::puzzles::game2048::{Easy, Hard, sides as game2048};
use twincheck::puzzles::shark::input::Sea;
use twincheck::puzzles::shark::{Shark, sides as shark};
use twincheck::puzzles::{Generating, Puzzle, Rules, Sides, twins};
use twincheck::text::grouped;
use twincheck_optimized::game2048::Kernel;
use twincheck_oracle::{Case, Comparison, Engine, Hunt, Reference, Rng};

use crate::bare;
use crate::timing::{each, race, table};

pub fn all() {
    table(&[
        "Problem",
        "Cases a second, one thread",
        "Two threads",
        "Ratio",
        "Outside the implementations",
    ]);
    let board = |board: &_, subject: usize| {
        game2048::InPlace::new(board, [Kernel::Fastest, Kernel::Portable][subject])
    };
    row::<Shark, _, _>(40_000, shark::Copying::new, |sea, _| {
        shark::InPlace::new(sea)
    });
    row::<Cards, _, _>(10_000, cards::Copying::new, |games, _| {
        cards::InPlace::new(games)
    });
    row::<Easy, _, _>(4_000, game2048::Copying::new, board);
    row::<Hard, _, _>(6_000, game2048::Copying::new, board);
    against_proptest();
}

/// The time outside is the whole run's, less that of the same calls on cases drawn beforehand.
fn row<P: Puzzle, R: Reference, E: Engine<R>>(
    cases: u64,
    reference: fn(&P::Input) -> R,
    engine: fn(&P::Input, usize) -> E,
) {
    let (cross, engines) = (Cross::<P>::new(P::engines()), P::engines());
    let run = |jobs: usize| {
        assert_eq!(
            cross.run(Hunt::new(0, cases).jobs(jobs), |_| true).cases,
            cases
        )
    };
    let drawn: Vec<Drawn<P::Input>> = (0..cases)
        .map(|index| cross.draw(index, &mut Rng::new(0, index)))
        .collect();
    let implementations = each(
        &drawn,
        |Drawn {
             subject,
             case: Case { input, comparison },
             ..
         }| match comparison {
            Comparison::Answers => drop(black_box((
                P::reference(input),
                (engines[*subject].solver)(input),
            ))),
            _ => bare::run(reference(input), engine(input, *subject), comparison),
        },
    );
    let rounds = if P::MIX.slow_reference { 5 } else { 11 };
    let [one, two, inside] = race(rounds, [&|| run(1), &|| run(2), &implementations]);
    let rate = |seconds: f64| grouped((cases as f64 / seconds) as u64);
    println!(
        "| {} | {} | {} | {:.2}× | {:.0}% |",
        P::FACTS.name,
        rate(one),
        rate(two),
        one / two,
        100.0 * (1.0 - inside / one)
    );
}

/// One property in both: the two sides give the same answer on a uniform sea.
fn against_proptest() {
    const CASES: u32 = 100_000;
    let pair = twins::<Shark>(&Shark::engines()[0]);
    let ours = |jobs: usize| {
        let compare = |(): &mut (), _, rng: &mut Rng| {
            pair.compare(&Case {
                input: (Shark::FAMILIES[0].make)(rng),
                comparison: Comparison::Answers,
            })
        };
        assert!(
            Hunt::new(0, CASES.into())
                .jobs(jobs)
                .run(compare, |_| true)
                .failure
                .is_none()
        );
    };
    let plain = || {
        let config = Config {
            cases: CASES,
            rng_seed: RngSeed::Fixed(0),
            failure_persistence: None,
            ..Config::default()
        };
        let seas = (
            Just(Vec::from_iter(1..=16_u8)).prop_shuffle(),
            vec(1..=8_u8, 16),
        );
        let agree = |(fish, directions): (Vec<u8>, Vec<u8>)| {
            let sea = Sea([0, 4, 8, 12].map(|row| {
                [0, 1, 2, 3].map(|column| (fish[row + column], directions[row + column]))
            }));
            prop_assert_eq!(Shark::reference(&sea), Shark::optimized(&sea));
            Ok(())
        };
        TestRunner::new(config)
            .run(&seas, agree)
            .expect("both sides agree");
    };
    let times = race(7, [&plain, &|| ours(1), &|| ours(2)]);
    table(&["Shark answers, uniform seas", "Cases a second", "Ratio"]);
    for (name, time) in [
        "plain proptest loop",
        "ours, one thread",
        "ours, two threads",
    ]
    .iter()
    .zip(times)
    {
        println!(
            "| {name} | {} | {:.1}× |",
            grouped((f64::from(CASES) / time) as u64),
            times[0] / time
        );
    }
}
