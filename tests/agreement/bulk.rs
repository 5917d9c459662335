//! A million generated cases for each puzzle, on both sides.

use twincheck::cross::{Cross, kept};
use twincheck::puzzles::Puzzle;
use twincheck::text::{grouped, join};
use twincheck_oracle::Hunt;

use crate::common::{FULL_RUN, announce, cases, seed, test_each_puzzle};
use crate::kept_cases::replay_kept;

test_each_puzzle!(
    both_sides_agree_on_generated_cases,
    the_seed_alone_decides_what_runs
);

fn both_sides_agree_on_generated_cases<P: Puzzle>() {
    let name = P::FACTS.name;
    replay_kept(|problem| problem == name);
    let count = if P::MIX.slow_reference {
        cases().div_ceil(40)
    } else {
        cases()
    };
    let run = Cross::<P>::new(P::engines()).run(Hunt::new(seed(), count), |_| true);
    if let Some((engine, case)) = run.failure {
        let report = kept::keep::<P>(engine, case).unwrap().unwrap();
        let again = format!(
            "cargo run --release -- cross {name} --seed {} --cases {}",
            seed(),
            run.cases
        );
        panic!(
            "{name}: diverged at case {}\n{report}\nFind it again: {again}",
            run.cases
        );
    }
    assert!(
        count > 0 && run.cases == count,
        "{} of {count} cases ran",
        run.cases
    );

    let tally = run.tally;
    let groups = [("compared", tally.kinds())];
    let lines = groups.iter().map(|(title, counts)| {
        format!(
            "  {title}: {}",
            join(
                counts
                    .iter()
                    .map(|(name, count)| format!("{name} {}", grouped(*count))),
                "; "
            )
        )
    });
    announce(&format!(
        "{name}: {} cases agree (seed {})\n{}",
        grouped(count),
        seed(),
        join(lines, "\n")
    ));
    if cases() >= FULL_RUN {
        for (kind, count) in groups.iter().flat_map(|(_, counts)| counts) {
            assert!(*count > 0, "{name}: no case of the kind {kind:?} ran");
        }
        let answers = tally.kinds()[0].1;
        assert!(
            P::MIX.slow_reference || answers >= 200_000,
            "{name}: only {answers} answers were compared"
        );
    }
}

/// Neither threads nor shards change which cases run.
fn the_seed_alone_decides_what_runs<P: Puzzle>() {
    // A fault makes for a subject that is quick at ten moves too.
    let fault = P::faults().swap_remove(0);
    let cross = Cross::<P>::new(vec![fault]);
    let failure = |jobs| {
        let run = cross.run(Hunt::new(3, 1_000).jobs(jobs), |_| true);
        (run.cases, run.failure.unwrap().1)
    };
    assert_eq!(failure(1), failure(5));

    let drawn = |hunt: Hunt| {
        let draw = |drawn: &mut Vec<_>, index, rng: &mut _| {
            drawn.push((index, cross.draw(index, rng).case));
            None::<()>
        };
        hunt.run(draw, |_| true).tallies.concat()
    };
    let whole = drawn(Hunt::new(3, 601).jobs(1));
    let mut shards: Vec<_> = (0..7)
        .flat_map(|shard| drawn(Hunt::new(3, 601).shard(shard, 7)))
        .collect();
    shards.sort_by_key(|(index, _)| *index);
    assert_eq!(whole.len(), 601);
    assert_eq!(shards, whole);
}
