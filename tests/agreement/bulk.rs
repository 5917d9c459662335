//! A million generated cases for each puzzle, on the reference and on every engine.

use std::sync::Mutex;
use std::time::Duration;

use twincheck_oracle::{Case, Comparison, Rng, Test};
use twincheck_puzzles::cards::input::{Games, MOST_CARDS};
use twincheck_puzzles::cards::{Cards, SHORT};
use twincheck_puzzles::cross::{Cases, Cross};
use twincheck_puzzles::game2048::Game2048;
use twincheck_puzzles::game2048::input::{Board, LARGEST_SIDE};
use twincheck_puzzles::selection::InputKind;
use twincheck_puzzles::shark::Shark;
use twincheck_puzzles::shark::input::Sea;
use twincheck_puzzles::{Puzzle, SubjectKind};
use twincheck_text::{grouped, join};

use crate::common::{FULL_RUN, cases, seed};
use crate::soundness::{agreed, prepared, test_engines};

test_engines!(
    both_sides_agree_on_generated_cases<P>,
    the_seed_alone_decides_what_runs<P>
);

/// A case does not say what family it is from, so the first ones are drawn again to count those.
const REDRAWN: u64 = 50_000;

/// Sizes, in each of which a full run must compare answers.
trait Sizes: Puzzle {
    fn names() -> Vec<String>;
    fn index(input: &Self::Input) -> usize;
}

impl Sizes for Shark {
    fn names() -> Vec<String> {
        ["facing the edge", "facing the sea"]
            .map(str::to_owned)
            .into()
    }

    fn index(Sea([[(_, direction), ..], ..]): &Sea) -> usize {
        usize::from((5..=7).contains(direction))
    }
}

impl Sizes for Cards {
    fn names() -> Vec<String> {
        ["1 card", "2 to 16 cards", "17 to 999 cards", "1,000 cards"]
            .map(str::to_owned)
            .into()
    }

    fn index(games: &Games) -> usize {
        [1, SHORT, MOST_CARDS - 1].partition_point(|&most| most < games.longest())
    }
}

impl<const MOVES: u32> Sizes for Game2048<MOVES> {
    fn names() -> Vec<String> {
        if Self::HARD {
            return ["N ≤ 4", "N > 4"].map(str::to_owned).into();
        }
        (1..=LARGEST_SIDE).map(|side| format!("N={side}")).collect()
    }

    fn index(board: &Board) -> usize {
        if Self::HARD {
            usize::from(board.side > 4)
        } else {
            board.side - 1
        }
    }
}

fn both_sides_agree_on_generated_cases<P: Sizes>() {
    let (name, sizes) = (P::FACTS.name, P::names());
    let count = cases().div_ceil(if P::MIX.slow_reference { 40 } else { 1 });
    let (cross, again) = (Cross::<P>::engines(1), Cases::<P>::new(SubjectKind::Real));
    let classify = |index: u64, case: &Case<P::Input>, count: &mut dyn FnMut(&str)| {
        if case.comparison == Comparison::Answers {
            count(&sizes[P::index(&case.input)]);
        }
        if index < REDRAWN
            && let (InputKind::Family(family), _) = again.draw(index, &mut Rng::new(seed(), index))
        {
            count(P::FAMILIES[family].name);
        }
    };
    let test = prepared(cross.test(), count).classify(classify);
    let counts = agreed(&cross, test.check(cross.cases()));
    assert_eq!(counts.cases, count);

    let counted = |name| (name, counts.classes.get(name).copied().unwrap_or(0));
    let kinds = [
        ("answers", counts.answers),
        ("scripts", counts.scripts),
        ("trees", counts.trees),
    ];
    let groups: [(&str, Vec<(&str, u64)>); 3] = [
        ("compared", kinds.into()),
        (
            "answers",
            sizes.iter().map(|size| counted(size.as_str())).collect(),
        ),
        (
            "families of the first cases",
            P::FAMILIES
                .iter()
                .map(|family| counted(family.name))
                .collect(),
        ),
    ];
    let lines = groups.iter().map(|(title, counts)| {
        let counts = counts
            .iter()
            .map(|(name, count)| format!("{name} {}", grouped(*count)));
        format!("  {title}: {}", join(counts, "; "))
    });
    eprintln!(
        "{name}: {} cases agree (seed {}), each on {}\n{}",
        grouped(count),
        seed(),
        join(P::engines().iter().map(|engine| engine.name), ", "),
        join(lines, "\n")
    );
    if cases() >= FULL_RUN {
        for (kind, count) in groups.iter().flat_map(|(_, counts)| counts) {
            assert!(*count > 0, "{name}: no case of the kind {kind:?} ran");
        }
        let answers = counts.answers;
        assert!(
            5 * answers >= count || P::MIX.slow_reference,
            "{name}: only {answers} answers were compared"
        );
    }
}

/// Neither threads nor shards change which cases run.
fn the_seed_alone_decides_what_runs<P: Puzzle>() {
    let cross = Cross::<P>::fault(P::faults().swap_remove(0));
    let failure = |jobs| {
        let test = cross.test().seed(3).jobs(jobs).shrinking(0, Duration::MAX);
        let failure = test.check(cross.cases()).unwrap_err();
        (failure.index, failure.counterexample.unwrap().case)
    };
    assert_eq!(failure(1), failure(5));

    // Without answers or a fault nothing differs, and nothing is slow.
    let (states, drawn) = (P::all_states(), Mutex::new(Vec::new()));
    let run = |shard, shards| {
        let record = |index, case: &Case<P::Input>, _: &mut dyn FnMut(&str)| {
            drawn.lock().unwrap().push((index, case.clone()));
        };
        let test = Test::new(&states).seed(3).cases(601).shard(shard, shards);
        test.classify(record).check(cross.cases()).unwrap();
    };
    let sorted = || {
        let mut cases = std::mem::take(&mut *drawn.lock().unwrap());
        cases.sort_by_key(|(index, _)| *index);
        cases
    };
    run(0, 1);
    let whole = sorted();
    (0..7).for_each(|shard| run(shard, 7));
    assert_eq!(whole.len(), 601);
    assert_eq!(sorted(), whole);
}

/// Without AVX2 the fastest kernel is the portable one, and every other test passes all the same.
#[test]
fn the_vector_kernel_is_among_those_compared() {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        use twincheck_optimized::game2048::Kernel;
        let names = [Kernel::Fastest, Kernel::Portable].map(Kernel::name);
        return assert_eq!(names, ["avx2", "portable"]);
    }
    twincheck_testing::ignore("needs a processor with AVX2");
}
