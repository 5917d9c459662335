//! The faults that stand for bugs nobody has listed. Never tune a generator on these.

use super::{Bug, Move};
use crate::faults::{Fault, fault};

pub fn faults() -> Vec<Fault<Bug>> {
    vec![
        fault(
            "lone-card-lost",
            "a game of one card scores 0",
            &[Bug::LoneCardLost],
        ),
        fault(
            "short-line-buffer",
            "the line buffer allows four digits a card, so the longest lines crash",
            &[5_000, 4_096].map(Bug::ShortLineBuffer),
        ),
        fault(
            "equal-ends-alike",
            "when both ends are equal, only one of them is tried",
            &[Move::Left, Move::Right].map(Bug::EqualEndsAlike),
        ),
        fault(
            "memo-kept-for-same-length",
            "the memo is renewed only when a row's length differs from the last",
            &[Bug::MemoKeptForSameLength],
        ),
        fault(
            "fuses-only-strict-peaks",
            "the linear method overlooks a peak that equals its neighbour",
            &[Bug::FusesOnlyStrictPeaks],
        ),
    ]
}
