//! Ways to fail on one input: how they become scripts, and carry over to other inputs.

use crate::case::Comparison;
use crate::divergence::{Divergence, Kind, Side, Way};
use crate::isolation::Limit;
use crate::operations::{Plan, Planner};
use crate::probe::Probe;
use crate::twins::Twins;

/// States that the search for a shorter script may visit, from a candidate input.
const STATES_FROM_CANDIDATE: u64 = 400;
/// A tree is written out as a script up to this many states; a longer one would take too long to
/// shorten.
const STATES_IN_SCRIPT: u64 = 4_000;

/// A way to fail on some input.
#[derive(Clone)]
pub(super) struct Witness {
    pub comparison: Comparison,
    pub divergence: Divergence,
    /// For a script of operations whose draws are known.
    pub plan: Option<Plan>,
}

impl Witness {
    fn new(comparison: Comparison, divergence: Divergence) -> Self {
        Witness {
            comparison,
            divergence,
            plan: None,
        }
    }

    /// The script of the steps that led to `divergence`.
    fn script(divergence: Divergence) -> Self {
        Witness::new(Comparison::Script(divergence.path.clone()), divergence)
    }

    pub(super) fn steps(&self) -> usize {
        self.divergence.path.len()
    }
}

/// Runs candidates. One counts as failing only if it fails like a given witness.
pub(super) struct Replays<'a, I> {
    pub twins: &'a Twins<I>,
    pub limit: Option<Limit>,
    pub is_late: Box<dyn Fn() -> bool + 'a>,
}

impl<I> Replays<'_, I> {
    pub(super) fn planner(&self) -> Option<&dyn Planner<I>> {
        self.twins.pair.as_ref()?.planner()
    }

    fn run(
        &self,
        input: &I,
        how: &Comparison,
        like: &Divergence,
        probe: &mut Probe,
    ) -> Option<Divergence> {
        let found = self.twins.run(self.limit, input, how, probe);
        found.filter(|found| found.is_like(like))
    }

    fn probe(&self) -> Probe<'_> {
        Probe::new(&*self.is_late)
    }

    pub(super) fn witness(
        &self,
        input: &I,
        comparison: Comparison,
        like: &Witness,
    ) -> Option<Witness> {
        let divergence = self.run(input, &comparison, &like.divergence, &mut self.probe())?;
        Some(self.restate(input, comparison, divergence))
    }

    pub(super) fn planned(&self, input: &I, mut plan: Plan, like: &Divergence) -> Option<Witness> {
        let script = Comparison::Script(plan.steps.clone());
        let divergence = self.run(input, &script, like, &mut self.probe())?;
        let mut witness = self.restate(input, script, divergence);
        if let Comparison::Script(steps) = &witness.comparison {
            plan.truncate(steps.len());
        }
        witness.plan = Some(plan);
        Some(witness)
    }

    /// A failing comparison as a script, where that is possible.
    pub(super) fn restate(&self, input: &I, comparison: Comparison, found: Divergence) -> Witness {
        let is_fatal = matches!(found.kind, Kind::Hang | Kind::Crash);
        let script = match (&comparison, self.planner()) {
            _ if found.way == Way::Functions => return Witness::new(Comparison::Answers, found),
            (Comparison::Answers, _) => None,
            (Comparison::Tree(_), _) => self.unroll(input, &comparison, &found),
            // Plans are made in this process, which a model that hangs or crashes would end.
            (Comparison::Walk(choices), Some(planner))
                if !(is_fatal && found.side == Some(Side::Reference)) =>
            {
                let plan = Plan::of_walk(planner, input, choices, found.path.len());
                self.planned(input, plan, &found)
            }
            // The path is lost if even dropping the sides hangs or crashes.
            _ if is_fatal && found.path.is_empty() => self.line(input, &found).map(Witness::script),
            _ => return Witness::script(found),
        };
        script.unwrap_or_else(|| Witness::new(comparison, found))
    }

    fn line(&self, input: &I, found: &Divergence) -> Option<Divergence> {
        self.run(
            input,
            &Comparison::Script(found.path.clone()),
            found,
            &mut self.probe(),
        )
    }

    /// A script that fails as `tree` did. Its failing line may not do: that can depend on something
    /// hidden which earlier lines left behind.
    fn unroll(&self, input: &I, tree: &Comparison, found: &Divergence) -> Option<Witness> {
        let with_detours = || {
            let mut probe = self.probe();
            (probe.states, probe.detours) = (STATES_IN_SCRIPT, true);
            self.run(input, tree, found, &mut probe)
        };
        self.line(input, found)
            .or_else(with_detours)
            .map(Witness::script)
    }

    /// The same failure on another input, by the same comparison or by a short new script.
    pub(super) fn transfer(&self, old: &Witness, input: &I) -> Option<Witness> {
        if let Some((plan, planner)) = old.plan.as_ref().zip(self.planner()) {
            return self.planned(
                input,
                Plan::new(planner, input, &plan.planned),
                &old.divergence,
            );
        }
        let same = self.witness(input, old.comparison.clone(), old);
        let depth = same
            .as_ref()
            .map_or(old.steps(), |same| same.steps().saturating_sub(1));
        let fresh = self.shallowest(input, old, depth, STATES_FROM_CANDIDATE);
        same.into_iter().chain(fresh).min_by_key(Witness::steps)
    }

    /// Searches ever deeper trees for the same failure. Deleting steps cannot find a different way
    /// to the bug; this can.
    pub(super) fn shallowest(
        &self,
        input: &I,
        like: &Witness,
        depth: usize,
        states: u64,
    ) -> Option<Witness> {
        if like.divergence.way != Way::Moves {
            return None;
        }
        let mut probe = self.probe();
        probe.states = states;
        for tree in (1..).map(Comparison::Tree).take(depth) {
            match self.run(input, &tree, &like.divergence, &mut probe) {
                Some(found) => return self.unroll(input, &tree, &found),
                None if probe.states == 0 => break,
                None => {}
            }
        }
        None
    }
}
