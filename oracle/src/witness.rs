//! Ways to fail on one input: how they become scripts, get shorter, and carry over to other inputs.

use crate::budget::Budget;
use crate::case::{Comparison, Step};
use crate::divergence::{Divergence, Kind};
use crate::lockstep::Reach;
use crate::scripts::shorter_scripts;
use crate::twins::Twins;

/// States that the search for a shorter script may visit, from the best input.
const STATES_FROM_BEST: u64 = 200_000;
/// The same from a candidate input.
const STATES_FROM_CANDIDATE: u64 = 400;
/// A tree is written out as a script up to this many states; a longer one would take too long to
/// shorten.
const STATES_IN_SCRIPT: u64 = 4_000;

/// A way to fail on some input.
#[derive(Clone)]
pub(crate) struct Witness {
    pub comparison: Comparison,
    pub divergence: Divergence,
}

impl Witness {
    /// The script of the steps that led to `divergence`.
    fn script(divergence: Divergence) -> Self {
        Witness {
            comparison: Comparison::Script(divergence.path.clone()),
            divergence,
        }
    }

    pub(crate) fn steps(&self) -> usize {
        self.divergence.path.len()
    }

    fn kind(&self) -> Kind {
        self.divergence.kind
    }
}

impl<I: 'static> Twins<I> {
    /// Runs a comparison and, if it fails, restates it as a script where that is possible.
    pub(crate) fn witness(&self, input: &I, comparison: Comparison) -> Option<Witness> {
        let divergence = self.run(input, &comparison)?;
        let script = match comparison {
            Comparison::Answers => None,
            Comparison::Tree(_) => self.unroll(input, &comparison, &divergence),
            Comparison::Script(_) | Comparison::Walk(_) => {
                return Some(Witness::script(divergence));
            }
        };
        Some(script.unwrap_or(Witness {
            comparison,
            divergence,
        }))
    }

    /// A script that fails as `tree` did. Its failing line may not do: that can depend on something
    /// hidden which earlier lines left behind.
    fn unroll(&self, input: &I, tree: &Comparison, found: &Divergence) -> Option<Witness> {
        let line = self.run(input, &Comparison::Script(found.path.clone()));
        let with_detours = || {
            let mut reach = Reach {
                states: STATES_IN_SCRIPT,
                detours: true,
            };
            self.pair.compare(input, tree, &mut reach)
        };
        let like = |new: &Divergence| new.kind == found.kind;
        line.filter(like)
            .or_else(|| with_detours().filter(like))
            .map(Witness::script)
    }

    /// The same kind of failure on another input, by the same comparison or by a short new script.
    pub(crate) fn transfer(&self, old: &Witness, input: &I) -> Option<Witness> {
        let same = self.witness(input, old.comparison.clone());
        let same = same.filter(|new| new.kind() == old.kind());
        let depth = same
            .as_ref()
            .map_or(old.steps(), |same| same.steps().saturating_sub(1));
        let fresh = self.shallowest(input, old.kind(), depth, STATES_FROM_CANDIDATE);
        same.into_iter().chain(fresh).min_by_key(Witness::steps)
    }

    /// Searches ever deeper trees for a failure of this `kind`. Deleting steps cannot find a
    /// different way to the bug; this can.
    fn shallowest(&self, input: &I, kind: Kind, depth: usize, states: u64) -> Option<Witness> {
        let mut reach = Reach::new(states);
        for tree in (1..).map(Comparison::Tree).take(depth) {
            match self.pair.compare(input, &tree, &mut reach) {
                Some(found) if found.kind == kind => return self.unroll(input, &tree, &found),
                _ if reach.states == 0 => break,
                _ => {}
            }
        }
        None
    }

    /// The shortest script found that fails on `input` with the same kind of divergence.
    pub(crate) fn shorten(&self, input: &I, mut best: Witness, budget: &mut Budget) -> Witness {
        while let Comparison::Script(steps) = &best.comparison {
            let try_script = |steps: Vec<Step>| {
                let new = self.witness(input, Comparison::Script(steps));
                new.filter(|new| new.kind() == best.kind())
            };
            let deleted = shorter_scripts(steps)
                .take_while(|_| budget.spend())
                .find_map(try_script);
            let shorter = deleted.or_else(|| {
                let depth = best.steps().checked_sub(1).filter(|_| budget.spend())?;
                self.shallowest(input, best.kind(), depth, STATES_FROM_BEST)
            });
            match shorter {
                Some(shorter) if shorter.steps() < best.steps() => best = shorter,
                _ => break,
            }
        }
        best
    }
}
