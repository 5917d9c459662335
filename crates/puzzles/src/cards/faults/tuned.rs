//! The faults that generators may be tuned on.

use super::{Bug, Move};
use crate::faults::{Fault, fault};

pub fn faults() -> Vec<Fault<Bug>> {
    let ends = [Move::Left, Move::Right];
    vec![
        fault(
            "greedy",
            "each player simply takes the larger end",
            &ends.map(|tie| Bug::Greedy { sight: 1, tie }),
        ),
        fault(
            "greedy-lookahead",
            "each player looks only one move ahead",
            &ends.map(|tie| Bug::Greedy { sight: 2, tie }),
        ),
        fault(
            "memo-too-small",
            "the memo is one too small, so a row of 1,000 cards crashes",
            &[Bug::MemoTooSmall],
        ),
        fault(
            "recursion-limit",
            "a row of nearly 1,000 cards exceeds the recursion limit",
            &[998, 995, 996, 997, 999].map(|crashes_from| Bug::RecursionLimit { crashes_from }),
        ),
        fault(
            "second-as-first",
            "the second player's turn is scored as if it were the first's",
            &[(true, false), (false, true), (true, true)]
                .map(|(maximises, scores)| Bug::SecondAsFirst { maximises, scores }),
        ),
        fault(
            "memo-not-cleared",
            "the memo keeps its entries from one game to the next",
            &[0, -1].map(|unknown| Bug::MemoNotCleared { unknown }),
        ),
        fault(
            "turn-not-restored",
            "backtracking puts the card back but does not give the turn back",
            &ends.map(|tried_first| Bug::TurnNotRestored { tried_first }),
        ),
        fault(
            "total-not-restored",
            "backtracking leaves the total of the remaining cards too low",
            &[Bug::TotalNotRestored],
        ),
        fault(
            "short-sums",
            "sums are kept in 16 bits and overflow",
            &[true, false].map(|signed| Bug::ShortSums { signed }),
        ),
    ]
}
