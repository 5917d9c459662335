//! The test of the tests: planted faults are caught, soon, and shrunk.

use std::collections::HashSet;

use twincheck::cross::{Cross, Finding, budget, kept};
use twincheck::each_puzzle;
use twincheck::puzzles::game2048::Easy;
use twincheck::puzzles::shark::Shark;
use twincheck::puzzles::sharp::OPENING;
use twincheck::puzzles::{Generating, Puzzle, Role, Sides, screened};
use twincheck::text::Format;
use twincheck_oracle::{Budget, Case, Comparison, Hunt, Rng};

use crate::common::{assert_snapshot, test_each_puzzle};

test_each_puzzle!(
    every_fault_is_caught_and_shrunk,
    the_opening_catches_every_tuned_fault_by_answers_for_twenty_seeds,
    a_third_of_the_faults_is_held_out,
    shrinking_says_when_its_budget_ran_out,
);

fn every_fault_is_caught_and_shrunk<P: Puzzle>() {
    let shrink = |findings: &mut Vec<Finding<P>>, index: u64, _: &mut Rng| {
        let fault = P::faults().swap_remove(index as usize);
        let run =
            Cross::<P>::new(vec![fault.clone()]).run(Hunt::new(0, P::MIX.cases).jobs(1), |_| true);
        let Some((fault, case)) = run.failure else {
            return Some(fault.name);
        };
        findings.extend(Finding::shrink(fault, case, &mut Budget::new(1_000_000)));
        None
    };
    let outcome = Hunt::new(0, P::faults().len() as u64).run(shrink, |_| true);
    assert_eq!(
        outcome.failure,
        None,
        "a fault of {} was not caught",
        P::FACTS.name
    );
    let findings: Vec<_> = outcome.tallies.into_iter().flatten().collect();
    assert_eq!(findings.len(), P::faults().len());
    for finding in findings {
        let name = format!("fault-{}-{}", P::FACTS.name, finding.subject.name);
        assert!(
            matches!(finding.shrinking, Some((_, true))),
            "{name}: shrinking did not finish"
        );
        let reopened = kept::parse(finding.saved().to_string().as_bytes()).unwrap();
        assert_eq!(kept::load::<P>(&reopened).unwrap().1, finding.case);
        assert_snapshot(&name, &finding.report());
    }
}

/// Held-out faults have no such test, which would invite tuning for them.
fn the_opening_catches_every_tuned_fault_by_answers_for_twenty_seeds<P: Puzzle>() {
    for fault in P::faults()
        .into_iter()
        .filter(|fault| fault.role == Role::Tuned && fault.changes_answers)
    {
        let cross = Cross::<P>::new(vec![fault.clone()]);
        for seed in 0..20 {
            let failure = cross
                .run(Hunt::new(seed, OPENING).jobs(1), |_| true)
                .failure;
            assert_eq!(
                failure.map(|(_, case)| case.comparison),
                Some(Comparison::Answers),
                "{}, seed {seed}",
                fault.name
            );
        }
    }
}

fn a_third_of_the_faults_is_held_out<P: Puzzle>() {
    let faults = P::faults();
    assert!(
        3 * faults
            .iter()
            .filter(|fault| fault.role == Role::HeldOut)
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
    let run =
        Cross::<P>::new(vec![P::faults().swap_remove(0)]).run(Hunt::new(0, OPENING), |_| true);
    let (fault, case) = run.failure.unwrap();
    let finding = Finding::<P>::shrink(fault, case, &mut Budget::new(1)).unwrap();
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
    fn answers<P: Puzzle>(fault: &str, input: &str) -> (String, String) {
        let fault = kept::named(P::faults(), "fault", fault).unwrap();
        let case = Case {
            input: P::Input::parse(input).unwrap(),
            comparison: Comparison::Answers,
        };
        let divergence = screened::<P>(&fault).compare(&case).unwrap();
        (divergence.expected, divergence.actual)
    }
    let sea = "1 6 10 6 4 6 2 3\n9 2 8 8 12 3 3 5\n11 4 7 3 6 2 5 7\n14 4 13 4 16 2 15 1";
    assert_eq!(
        answers::<Shark>("scores-only-at-edge", sea),
        ("42".into(), "37".into())
    );
    assert_eq!(
        answers::<Easy>("merge-is-no-change", "3\n16 8 8\n8 4 2\n16 0 2"),
        ("64".into(), "32".into())
    );
}

#[test]
fn a_failure_on_the_largest_board_shrinks_to_a_small_one() {
    let fault = kept::named(Easy::faults(), "fault", "six-moves").unwrap();
    let boards = (0..)
        .map(|index| (Easy::FAMILIES[0].make)(&mut Rng::new(0, index)))
        .filter(|board| board.side == 20);
    let mut cases = boards.map(|input| Case {
        input,
        comparison: Comparison::Answers,
    });
    let finding = cases
        .find_map(|case| Finding::<Easy>::shrink(fault.clone(), case, &mut budget()))
        .unwrap();
    assert!(finding.case.input.side <= 3);
}
