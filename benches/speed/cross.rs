//! The cross-check itself: threads, overhead, and a plain proptest loop beside it.

use std::hint::black_box;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use twincheck_oracle::{Case, Comparison, Engine, Inputs, Reference, Rng, Test};
use twincheck_puzzles::cards::{Cards, sides as cards};
use twincheck_puzzles::cross::{Cases, Cross};
use twincheck_puzzles::game2048::{Easy, Hard, engines, sides as game2048};
use twincheck_puzzles::shark::input::Sea;
use twincheck_puzzles::shark::{Shark, sides as shark};
use twincheck_puzzles::{Generating, Puzzle, Rules, Sides, SubjectKind, answers, twins};
use twincheck_text::grouped;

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
    row::<Shark, _, _>(100_000, shark::ReferenceSea::new, shark::all_engines);
    row::<Cards, _, _>(50_000, cards::ReferenceGame::new, |games| {
        twincheck_optimized::cards::Game::new(&games.0[0])
    });
    row::<Easy, _, _>(15_000, game2048::ReferenceBoard::new, engines::all_engines);
    row::<Hard, _, _>(10_000, game2048::ReferenceBoard::new, engines::all_engines);
    against_proptest();
}

/// The time outside is the whole run's, less that of the same calls on cases drawn beforehand.
fn row<P: Puzzle, R: Reference, E: Engine<R>>(
    cases: u64,
    reference: fn(&P::Input) -> R,
    engine: fn(&P::Input) -> E,
) {
    let (cross, engines) = (Cross::<P>::engines(1), P::engines());
    let run = |jobs: usize| {
        let test = cross.test().cases(cases).jobs(jobs);
        test.check(cross.cases()).expect("both sides agree");
    };
    let numbered = Cases::<P>::new(SubjectKind::Real);
    let drawn: Vec<Case<P::Input>> = (0..cases)
        .map(|index| numbered.draw(index, &mut Rng::new(0, index)).1)
        .collect();
    let implementations = each(&drawn, |Case { input, comparison }| match comparison {
        Comparison::Answers => {
            black_box(P::memoised(input));
            engines
                .iter()
                .for_each(|engine| drop(black_box((engine.solver)(input))));
        }
        _ => bare::run(reference(input), engine(input), comparison),
    });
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
        let seas = Inputs::cases(|_, rng| answers((Shark::FAMILIES[0].make)(rng)));
        let test = Test::new(&pair).cases(CASES.into()).jobs(jobs);
        test.check(seas).expect("both sides agree");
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
