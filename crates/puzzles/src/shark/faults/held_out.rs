//! The faults that stand for bugs nobody has listed. Never tune a generator on these.

use super::{Bug, Sea, Subject, fault};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rare {
    FewBackups(usize),
    ByteScore,
    VisitedByMeals,
    BestScoreByPlace,
    BoundNotRestored,
    NeverReturnsHome,
}

pub fn faults() -> Vec<Subject<Sea>> {
    vec![
        fault(
            "few-backups",
            "the stack of saved seas is too short, so a long hunt crashes",
            &[12, 8, 9, 10, 11].map(|meals| Bug::HeldOut(Rare::FewBackups(meals))),
        ),
        fault(
            "byte-score",
            "the score is a signed byte, which overflows above 127",
            &[Bug::HeldOut(Rare::ByteScore)],
        ),
        fault(
            "visited-by-meals",
            "two hunts that ate the same fish count as one state",
            &[Bug::HeldOut(Rare::VisitedByMeals)],
        ),
        fault(
            "best-score-by-place",
            "a hunt is dropped if another had the same depth, cell and direction with no less eaten",
            &[Bug::HeldOut(Rare::BestScoreByPlace)],
        ),
        fault(
            "bound-not-restored",
            "the search prunes by a total of uneaten fish that backtracking does not restore",
            &[Bug::HeldOut(Rare::BoundNotRestored)],
        ),
        fault(
            "never-returns-home",
            "the shark never jumps back to the top-left cell",
            &[Bug::HeldOut(Rare::NeverReturnsHome)],
        ),
    ]
}
