//! The test of the tests: planted faults are caught, soon, and shrunk.

use std::collections::HashSet;
use std::time::Duration;

use twincheck_oracle::{Comparison, Inputs, Test};
use twincheck_puzzles::cross::{Cases, Cross, Mismatch, kept};
use twincheck_puzzles::each_puzzle;
use twincheck_puzzles::game2048::Easy;
use twincheck_puzzles::selection::OPENING;
use twincheck_puzzles::shark::Shark;
use twincheck_puzzles::{Generating, Puzzle, Subject, SubjectKind, answers, twins};
use twincheck_text::Format;

use crate::common::{assert_snapshot, test_each_puzzle};
use crate::soundness::{keep, test_engines};

test_each_puzzle!(a_third_of_the_faults_is_held_out);
test_engines!(
    every_fault_is_caught_and_shrunk<P>,
    the_opening_catches_every_tuned_fault_by_answers_for_twenty_seeds<P>,
    shrinking_says_when_its_budget_ran_out<P>,
    long_full_lines_come_early_whatever_the_seed,
    a_failure_on_the_largest_board_shrinks_to_a_small_one,
);

fn fault<P: Puzzle>(name: &str) -> Cross<P> {
    Cross::fault(kept::named(P::faults(), "fault", name).unwrap())
}

/// The fault's finding. If it turns out to be an engine's, it is reported as that.
fn caught<P: Puzzle>(
    cross: &Cross<P>,
    test: Test<P::Input>,
    inputs: Inputs<P::Input>,
) -> Option<Mismatch<P>> {
    let finding = cross.finding(&*test.jobs(1).check(inputs).err()?).unwrap();
    if finding.subject.kind == SubjectKind::Real {
        keep(finding.into());
    }
    Some(finding)
}

fn every_fault_is_caught_and_shrunk<P: Puzzle>() {
    for fault in P::faults() {
        let name = format!("fault-{}-{}", P::FACTS.name, fault.name);
        let cross = Cross::<P>::fault(fault);
        let finding = caught(&cross, cross.test().cases(P::MIX.cases), cross.cases())
            .unwrap_or_else(|| panic!("{name} was not caught"));
        assert!(
            matches!(finding.shrinking, Some((_, true))),
            "{name}: shrinking did not finish"
        );
        let reopened = finding.saved().to_string().parse().unwrap();
        assert_eq!(kept::load::<P>(&reopened).unwrap().1, finding.case);
        crate::soundness::stop_if_broken();
        assert_snapshot(&name, &finding.report());
    }
}

/// Held-out faults have no such test, which would invite tuning for them.
fn the_opening_catches_every_tuned_fault_by_answers_for_twenty_seeds<P: Puzzle>() {
    let is_tuned = |fault: &Subject<_>| fault.kind == SubjectKind::Tuned && fault.changes_answers;
    for fault in P::faults().into_iter().filter(is_tuned) {
        let (name, cross) = (fault.name, Cross::<P>::fault(fault));
        for seed in 0..20 {
            let test = cross
                .test()
                .seed(seed)
                .cases(OPENING)
                .shrinking(0, Duration::MAX);
            let failure = test.jobs(1).check(cross.cases()).err();
            let comparison =
                failure.and_then(|failure| Some(failure.counterexample?.case.comparison));
            assert_eq!(comparison, Some(Comparison::Answers), "{name}, seed {seed}");
        }
    }
}

/// By the families alone, without the one board in the opening that is there for this.
fn long_full_lines_come_early_whatever_the_seed() {
    let cross = fault::<Easy>("narrow-merge-mask");
    for seed in 70..80 {
        let cases = Cases::<Easy>::new(SubjectKind::Tuned);
        let inputs = Inputs::cases(move |index, rng| cases.draw(OPENING + index, rng).1);
        let test = cross
            .test()
            .seed(seed)
            .cases(1_800)
            .shrinking(0, Duration::MAX);
        assert!(caught(&cross, test, inputs).is_some(), "seed {seed}");
    }
}

fn a_third_of_the_faults_is_held_out<P: Puzzle>() {
    let faults = P::faults();
    assert!(
        3 * faults
            .iter()
            .filter(|fault| fault.kind == SubjectKind::HeldOut)
            .count()
            >= faults.len()
    );
    assert_eq!(
        faults
            .iter()
            .map(|fault| fault.name)
            .collect::<HashSet<_>>()
            .len(),
        faults.len()
    );
}

fn shrinking_says_when_its_budget_ran_out<P: Puzzle>() {
    let cross = Cross::<P>::fault(P::faults().swap_remove(0));
    let test = cross.test().shrinking(1, Duration::MAX);
    let finding = caught(&cross, test, cross.cases()).unwrap();
    assert!(
        finding
            .report()
            .contains("Shrinking ran out of budget after 1 try.")
    );
}

#[test]
fn there_are_at_least_36_faults() {
    fn count<P: Puzzle>() -> usize {
        P::faults().len()
    }
    assert!(
        each_puzzle!(count)
            .iter()
            .map(|count| count())
            .sum::<usize>()
            >= 36
    );
}

#[test]
fn faults_give_the_wrong_answers_that_real_programs_gave() {
    fn given<P: Puzzle>(fault: &str, input: &str) -> (String, String) {
        let fault = kept::named(P::faults(), "fault", fault).unwrap();
        let case = answers(P::Input::parse(input).unwrap());
        let divergence = twins::<P>(&fault).compare(&case).unwrap();
        (divergence.expected, divergence.actual)
    }
    let sea = "1 6 10 6 4 6 2 3\n9 2 8 8 12 3 3 5\n11 4 7 3 6 2 5 7\n14 4 13 4 16 2 15 1";
    assert_eq!(
        given::<Shark>("scores-only-at-edge", sea),
        ("42".into(), "37".into())
    );
    assert_eq!(
        given::<Easy>("merge-is-no-change", "3\n16 8 8\n8 4 2\n16 0 2"),
        ("64".into(), "32".into())
    );
}

fn a_failure_on_the_largest_board_shrinks_to_a_small_one() {
    let largest = Inputs::cases(|_, rng| {
        let mut boards = std::iter::repeat_with(|| (Easy::FAMILIES[0].make)(rng));
        answers(boards.find(|board| board.side == 20).unwrap())
    });
    let cross = fault::<Easy>("six-moves");
    assert!(
        caught(&cross, cross.test(), largest)
            .unwrap()
            .case
            .input
            .side
            <= 3
    );
}
