//! Runs the candidates of shrinking, and keeps what it takes to make each failing one fail again.

use std::time::Duration;

use twincheck_shrink::budget::{Budget, is_late};

use crate::case::Comparison;
use crate::divergence::{Divergence, Pairing, Side};
use crate::operations::DrawnScript;
use crate::probe::Probe;
use crate::twins::Twins;

/// States that the search for a shorter script may visit, from a candidate input.
const STATES_FROM_CANDIDATE: u64 = 400;
/// A tree is written out as a script up to this many states; a longer one would take too long to
/// shorten.
const STATES_IN_SCRIPT: u64 = 4_000;

/// How a case fails. This is the evidence that the driver keeps with its best case.
#[derive(Clone)]
pub(super) struct Reproduction {
    pub comparison: Comparison,
    pub divergence: Divergence,
    /// For a script of operations whose draws are known.
    pub plan: Option<DrawnScript>,
}

impl Reproduction {
    fn new(comparison: Comparison, divergence: Divergence) -> Self {
        Reproduction {
            comparison,
            divergence,
            plan: None,
        }
    }

    /// The script of the steps that led to `divergence`.
    fn script(divergence: Divergence) -> Self {
        Reproduction::new(Comparison::Script(divergence.path.clone()), divergence)
    }

    pub(super) fn steps(&self) -> usize {
        self.divergence.path.len()
    }
}

/// One run of shrinking. A candidate counts as failing only if it fails like the best case.
pub(crate) struct CaseShrinker<'a, I> {
    pub twins: &'a Twins<I>,
    pub limit: Option<Duration>,
    pub show: fn(&I) -> String,
    pub budget: &'a Budget<'a>,
}

impl<I> CaseShrinker<'_, I> {
    /// The divergence that a comparison finds, if it is of the same kind as `like`.
    fn run_like(&self, input: &I, how: &Comparison, like: &Divergence) -> Option<Divergence> {
        let is_late = || is_late(self.budget);
        let mut probe = Probe::new(&is_late);
        let found = self.twins.run(self.limit, input, how, &mut probe);
        found.filter(|found| found.is_like(like))
    }

    /// How `input` fails in a comparison, if it does so as in `like`.
    pub(super) fn reproduce(
        &self,
        input: &I,
        how: Comparison,
        like: &Divergence,
    ) -> Option<Reproduction> {
        let divergence = self.run_like(input, &how, like)?;
        Some(self.restate(input, how, divergence))
    }

    pub(super) fn run_plan(
        &self,
        input: &I,
        mut plan: DrawnScript,
        like: &Divergence,
    ) -> Option<Reproduction> {
        let mut found = self.reproduce(input, Comparison::Script(plan.steps.clone()), like)?;
        if let Comparison::Script(steps) = &found.comparison {
            plan.truncate(steps.len());
        }
        found.plan = Some(plan);
        Some(found)
    }

    /// A failing comparison as a script, where that is possible.
    pub(super) fn restate(
        &self,
        input: &I,
        comparison: Comparison,
        found: Divergence,
    ) -> Reproduction {
        let is_fatal = found.kind.is_fatal();
        let script = match (&comparison, self.twins.planner()) {
            _ if found.pairing == Pairing::Functions => {
                return Reproduction::new(Comparison::Answers, found);
            }
            (Comparison::Answers, _) => None,
            (Comparison::Tree(_), _) => self.tree_as_script(input, &comparison, &found),
            // Plans are made in this process, which a model that hangs or crashes would end.
            (Comparison::Walk(_) | Comparison::Seeded(_), Some(planner))
                if !(is_fatal && found.side == Some(Side::Reference)) =>
            {
                let plan = DrawnScript::of_walk(planner, input, &comparison, found.path.len());
                plan.and_then(|plan| self.run_plan(input, plan, &found))
            }
            // The path is lost if even dropping the sides hangs or crashes.
            _ if is_fatal && found.path.is_empty() => {
                self.run_line(input, &found).map(Reproduction::script)
            }
            _ => return Reproduction::script(found),
        };
        script.unwrap_or_else(|| Reproduction::new(comparison, found))
    }

    /// Runs only the steps that led to `found`.
    fn run_line(&self, input: &I, found: &Divergence) -> Option<Divergence> {
        self.run_like(input, &Comparison::Script(found.path.clone()), found)
    }

    /// A script that fails as `tree` did. Its failing line may not do: that can depend on something
    /// hidden which earlier lines left behind.
    fn tree_as_script(
        &self,
        input: &I,
        tree: &Comparison,
        found: &Divergence,
    ) -> Option<Reproduction> {
        let with_earlier_lines = || {
            let is_late = || is_late(self.budget);
            let mut probe = Probe::new(&is_late);
            (probe.states, probe.keeps_all_steps) = (STATES_IN_SCRIPT, true);
            let again = self.twins.run(self.limit, input, tree, &mut probe);
            again.filter(|again| again.is_like(found))
        };
        self.run_line(input, found)
            .or_else(with_earlier_lines)
            .map(Reproduction::script)
    }

    /// The same failure on another input, by the same comparison or by a short new script.
    pub(super) fn transfer(&self, old: &Reproduction, input: &I) -> Option<Reproduction> {
        if let Some((plan, planner)) = old.plan.as_ref().zip(self.twins.planner()) {
            let plan = DrawnScript::new(planner, input, &plan.planned);
            return self.run_plan(input, plan, &old.divergence);
        }
        let same = self.reproduce(input, old.comparison.clone(), &old.divergence);
        let depth = same
            .as_ref()
            .map_or(old.steps(), |same| same.steps().saturating_sub(1));
        let fresh = self.shallowest(input, old, depth, STATES_FROM_CANDIDATE);
        same.into_iter()
            .chain(fresh)
            .min_by_key(Reproduction::steps)
    }

    /// Searches ever deeper trees for the same failure, within a number of `states`.
    pub(super) fn shallowest(
        &self,
        input: &I,
        like: &Reproduction,
        depth: usize,
        states: u64,
    ) -> Option<Reproduction> {
        if like.divergence.pairing != Pairing::Moves {
            return None;
        }
        let is_late = || is_late(self.budget);
        let mut probe = Probe::new(&is_late);
        probe.states = states;
        for tree in (1..).map(Comparison::Tree).take(depth) {
            let found = self.twins.run(self.limit, input, &tree, &mut probe);
            match found.filter(|found| found.is_like(&like.divergence)) {
                Some(found) => return self.tree_as_script(input, &tree, &found),
                None if probe.states == 0 => break,
                None => {}
            }
        }
        None
    }
}
