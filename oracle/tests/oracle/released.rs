//! The tutorial of release 0.1.0, and the case that it saved. Such programs must keep working.

use std::fs;

use twincheck_oracle::{Engine, Inputs, Operations, Reference, Rng, Shrinker, Test, Twins};

struct Plain {
    stones: usize,
}

#[rustfmt::skip]
impl Reference for Plain {
    type Move = usize;
    type View = usize;

    fn moves(&self) -> Vec<usize> { (1..=3).filter(|&take| take <= self.stones).collect() }
    fn next(&self, take: &usize) -> Plain { Plain { stones: self.stones - take } }
    fn view(&self) -> usize { self.stones }
}

struct Fast<const BUG: bool> {
    stones: usize,
    ply: u32,
}

#[rustfmt::skip]
impl<const BUG: bool> Engine<Plain> for Fast<BUG> {
    type Undo = usize;
    type Derived = u32;

    fn moves(&self) -> Vec<usize> { (1..=self.stones.min(3)).rev().collect() }
    fn apply(&mut self, take: &usize) -> usize {
        self.stones -= take;
        self.ply += 1;
        *take
    }
    fn undo(&mut self, taken: usize) {
        self.stones += if BUG { 1 } else { taken };
        self.ply -= 1;
    }
    fn view(&self) -> usize { self.stones }
    fn derived(&self) -> u32 { self.ply }
}

const REPORTED: &str = "
input:
2

steps: apply 2, undo

one step earlier    reference    engine
0                   2*           1*";

fn wins(stones: usize) -> bool {
    (1..=stones.min(3)).any(|take| !wins(stones - take))
}

#[test]
fn the_tutorial_passes() {
    let folder = tempfile::tempdir().unwrap();
    let twins = Twins::new(
        |&stones| Plain { stones },
        |&stones| Fast::<false> { stones, ply: 0 },
    );
    let piles = Inputs::from_fn(|rng| rng.range(0..=40));
    twins.test(folder.path()).run(piles);

    let fewer = |&stones: &usize| [stones / 2, stones.saturating_sub(1)];
    let twins = twins
        .answers::<bool>(|&stones| wins(stones), |&stones| stones % 4 != 0)
        .shrinker(Shrinker::new(|&stones| [stones]).pass(fewer));
    let result: Result<u64, String> = twins
        .test(folder.path())
        .cases(9)
        .try_run(Inputs::one_of([7]));
    assert_eq!(result, Ok(9));
    #[cfg(feature = "proptest")]
    twins
        .test(folder.path())
        .cases(9)
        .run(Inputs::proptest(0..=20_usize));
    #[cfg(feature = "quickcheck")]
    Twins::new(
        |&n: &u8| Plain { stones: n.into() },
        |&n| Fast::<false> {
            stones: n.into(),
            ply: 0,
        },
    )
    .test(folder.path())
    .cases(9)
    .run(Inputs::quickcheck(40));
}

#[test]
fn its_bug_is_reported_as_it_was_and_its_saved_case_is_replayed() {
    let twins = Twins::new(
        |&stones| Plain { stones },
        |&stones| Fast::<true> { stones, ply: 0 },
    );
    let run = |test: Test<usize>| {
        test.try_run(Inputs::from_fn(|rng| rng.range(0..=40)))
            .unwrap_err()
    };
    let report = run(twins.test(tempfile::tempdir().unwrap().path()));
    assert!(report.contains(REPORTED), "{report}");

    let folder = tempfile::tempdir().unwrap();
    let text = "twincheck-case 1\ninput\n| 2\nscript\napply 2\nundo\nend\n";
    fs::write(folder.path().join("05439edaacaff645.case"), text).unwrap();
    let report = run(twins.test(folder.path()));
    assert!(
        report.contains("this saved case fails") && report.ends_with(REPORTED),
        "{report}"
    );
}

#[test]
fn a_pair_with_answers_and_no_moves_still_passes() {
    let twins = Twins::new(
        |_| Plain { stones: 0 },
        |_| Fast::<false> { stones: 0, ply: 0 },
    );
    let twins = twins.answers(|&n: &u8| n, |&n| n);
    let counts = Test::new(&twins)
        .cases(9)
        .check(Inputs::one_of([1, 2]))
        .unwrap();
    assert_eq!((counts.answers, counts.moves), (9, 0));
}

/// A saved walk holds no arguments, so they must be drawn just as the release drew them.
#[test]
fn a_saved_walk_of_operations_has_the_arguments_that_it_had() {
    let mix = |digest: u64, number: u64| digest.wrapping_mul(31).wrapping_add(number);
    let add = move |(digest, steps): &mut (u64, u32), terms: Vec<u64>| {
        (*digest, *steps) = (terms.into_iter().fold(*digest, mix), *steps + 1);
    };
    let many = |rng: &mut Rng, _: &_| {
        (0..rng.range(0..=20))
            .map(|_| rng.int(0..=u64::MAX))
            .collect()
    };
    let kinds = |rng: &mut Rng, _: &_| {
        let signed = rng.int(-300..=300_i64) as u64;
        vec![signed, *rng.pick(&[1, 2, 3, 4, 5]), rng.bits()]
    };
    // The sides differ at the last step, where the model shows a digest of all arguments.
    let twins = Operations::new(|_: &u8| (0, 0), |_| (0, 0))
        .operation("add", many, add, add)
        .operation("mix", kinds, add, add)
        .view(|&(digest, steps)| (steps == 40).then_some(digest), |_| None)
        .twins();
    let views = (0..200).flat_map(|stride| {
        let walk: String = (0..40).map(|step| format!(" {}", stride * step)).collect();
        let text = format!("twincheck-case 1\ninput\n| 0\nwalk{walk}\nend\n");
        let case = twins.load(&text.parse().unwrap()).unwrap();
        twins.compare(&case).unwrap().expected.into_bytes()
    });
    // This is what the same code gives with release 0.1.0.
    assert_eq!(views.map(u64::from).fold(0, mix), 15491968480968583043);
}
