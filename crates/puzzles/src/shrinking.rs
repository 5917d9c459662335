//! What the shrinkers of all puzzles share.

use twincheck_oracle::Shrinker;

use crate::Puzzle;

/// A puzzle's shrinker. It first tries the smallest mined inputs: one of them often shows the same
/// bug, and is far smaller than deleting would get. `patience` bounds each random search.
pub fn shrinker<P: Puzzle>(patience: u64) -> Shrinker<P::Input> {
    // Where there is no time for a search, there is time for only a few of these.
    let count = if patience == 0 { 8 } else { usize::MAX };
    let known =
        Shrinker::new(P::size).pass(move |_| P::mined().smallest.iter().take(count).cloned());
    P::shrink_stages(known, patience)
}
