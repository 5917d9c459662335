//! The faults that stand for bugs nobody has listed. Never tune a generator on these.

use super::Bug;
use crate::faults::{Fault, fault};

pub fn faults() -> Vec<Fault<Bug>> {
    vec![
        fault(
            "few-backups",
            "the stack of saved seas is too short, so a long hunt crashes",
            &[12, 8, 9, 10, 11].map(Bug::FewBackups),
        ),
        fault(
            "byte-score",
            "the score is a signed byte, which overflows above 127",
            &[Bug::ByteScore],
        ),
        fault(
            "visited-by-meals",
            "two hunts that ate the same fish count as one state",
            &[Bug::VisitedByMeals],
        ),
        fault(
            "best-score-by-place",
            "a hunt is dropped if another had the same depth, cell and direction with no less eaten",
            &[Bug::BestScoreByPlace],
        ),
        fault(
            "bound-not-restored",
            "the search prunes by a total of uneaten fish that backtracking does not restore",
            &[Bug::BoundNotRestored],
        ),
        fault(
            "never-returns-home",
            "the shark never jumps back to the top-left cell",
            &[Bug::NeverReturnsHome],
        ),
    ]
}
