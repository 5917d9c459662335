//! Finds out why a difference did not show again.

use twincheck_shrink::Rng;

use super::failure::{Cause, Failure};
use super::runner::TestRunner;
use crate::case::Case;
use crate::counterexample::Counterexample;
use crate::divergence::Divergence;
use crate::operations::DrawnScript;
use crate::shrink::InputRecipe;

/// How often a thing is done again, to see whether it always comes out the same.
const REPEATS: usize = 32;

const HASH_ORDER: &str = "The usual cause is the order of a `HashMap` or a `HashSet`, which differs \
    from one to the next. Sort what comes out of it, or use a `BTreeMap`.";

impl<I> TestRunner<'_, I> {
    /// The failure for a difference that did not show again.
    pub(super) fn unrepeatable(
        &self,
        heading: &str,
        case: Case<I>,
        divergence: Divergence,
        recipe: Option<&InputRecipe<I>>,
    ) -> Box<Failure<I>> {
        let advice = match self.left_to_chance(&case, &divergence, recipe) {
            Some(finding) => format!("{finding} {HASH_ORDER}"),
            None if self.test.jobs == 1 => {
                "Cases ran one at a time, so a side keeps state from one \
                case to the next, or depends on chance, the clock or the order of a `HashMap`."
                    .to_owned()
            }
            None => "Cases run at the same time. If a side uses a static, a file or anything else \
                that they share, run one at a time with `.jobs(1)` or TWINCHECK_ORACLE_JOBS=1. \
                If not, look for a result that depends on the order of a `HashMap`."
                .to_owned(),
        };
        let report = format!(
            "{heading}{}, but this does not repeat\n\n{}\n\nIt was not saved. {advice}",
            divergence.headline(),
            divergence.with_input(&(self.codec.show)(&case.input))
        );
        let mut failure = Failure::new(Cause::Unrepeatable, report);
        failure.counterexample = Some(Counterexample::unshrunk(case, divergence));
        failure
    }

    /// A sentence on the part of the case that varies from run to run, if one is seen to.
    fn left_to_chance(
        &self,
        case: &Case<I>,
        divergence: &Divergence,
        recipe: Option<&InputRecipe<I>>,
    ) -> Option<&'static str> {
        // Repeating a hang takes long, and a model that crashes would end this process.
        if divergence.kind.is_fatal() {
            return None;
        }
        if let Some(InputRecipe { inputs, rng, index }) = recipe {
            let text = |rng: &mut Rng| (self.codec.show)(&self.generate(inputs, *index, rng).input);
            if varies(|| text(&mut rng.clone())) {
                return Some("The generator makes different inputs from the same random numbers.");
            }
        }
        if let Some(planner) = self.test.twins.planner()
            && varies(|| {
                let most = divergence.path.len();
                DrawnScript::of_walk(planner, &case.input, &case.comparison, most)
                    .map(|walk| walk.steps)
            })
        {
            return Some(
                "The same random numbers give different operations or arguments, so those above \
                 may not be the ones that failed.",
            );
        }
        varies(|| self.repeats(case, divergence))
            .then_some("Run on its own, the same case sometimes fails and sometimes passes.")
    }
}

fn varies<T: PartialEq>(run: impl Fn() -> T) -> bool {
    let first = run();
    (0..REPEATS).any(|_| run() != first)
}
