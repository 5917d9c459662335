//! The faults that stand for bugs nobody has listed. Never tune a generator on these.

use super::{Bug, Games, Move, Subject, fault};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rare {
    LoneCardLost,
    ShortLineBuffer(usize),
    EqualEndsAlike(Move),
    MemoKeptForSameLength,
    FusesOnlyStrictPeaks,
}

pub fn faults() -> Vec<Subject<Games>> {
    vec![
        fault(
            "lone-card-lost",
            "a game of one card scores 0",
            &[Bug::HeldOut(Rare::LoneCardLost)],
        ),
        fault(
            "short-line-buffer",
            "the line buffer allows four digits a card, so the longest lines crash",
            &[5_000, 4_096].map(|bytes| Bug::HeldOut(Rare::ShortLineBuffer(bytes))),
        ),
        fault(
            "equal-ends-alike",
            "when both ends are equal, only one of them is tried",
            &[Move::Left, Move::Right].map(|end| Bug::HeldOut(Rare::EqualEndsAlike(end))),
        ),
        fault(
            "memo-kept-for-same-length",
            "the memo is renewed only when a row's length differs from the last",
            &[Bug::HeldOut(Rare::MemoKeptForSameLength)],
        ),
        fault(
            "fuses-only-strict-peaks",
            "the linear method overlooks a peak that equals its neighbour",
            &[Bug::HeldOut(Rare::FusesOnlyStrictPeaks)],
        ),
    ]
}
