//! The reference against the optimized engines, or against a planted fault, on numbered cases.

mod cases;
mod examine;
mod finding;
pub mod kept;
pub mod report;

use std::time::Duration;

use anyhow::{Result, bail};
use twincheck_oracle::{Case, Cause, Failure, Inputs, Test, Twins};

pub use self::cases::Cases;
pub use self::finding::Mismatch;
use crate::shrinking::shrinker;
use crate::{Answer, Puzzle, Subject, SubjectKind, screened};

/// The budget of shrinking. It is only a safeguard, since shrinking nearly always ends by itself.
pub const SHRINKING_TRIES: u64 = 1_000_000;
const SHRINKING_TIME: Duration = Duration::from_secs(120);
/// How many changes a random search tries before it gives up on a smaller size. With a real engine
/// each try needs the reference and a process of its own.
pub const FAULT_PATIENCE: u64 = 20_000;
const ENGINE_PATIENCE: u64 = 500;

/// Makes a hang, a stack overflow or an abort a difference like any other, where the system can.
/// `crowding` is how many comparisons may have to share a core, and multiplies the time allowed.
pub fn guarded<P: Puzzle, I: 'static>(twins: Twins<I>, crowding: u32) -> Twins<I> {
    if cfg!(unix) {
        twins.isolated(P::MIX.hang_after * crowding)
    } else {
        twins
    }
}

pub struct Cross<P: Puzzle> {
    /// None for the real engines.
    fault: Option<Subject<P::Input>>,
    twins: Twins<P::Input>,
}

impl<P: Puzzle> Cross<P> {
    /// All engines on every case, so that the reference does its work once. See [`guarded`].
    pub fn engines(crowding: u32) -> Self {
        let twins = guarded::<P, _>(Self::unguarded().twins, crowding);
        Cross { fault: None, twins }
    }

    /// As [`engines`](Self::engines), but in this process, where a fuzzer can watch them.
    pub fn unguarded() -> Self {
        let engines = P::engines();
        let all = move |input: &P::Input| {
            let mut answers: Vec<Answer> = engines
                .iter()
                .map(|engine| (engine.solver)(input))
                .collect();
            answers.dedup();
            answers
        };
        let twins = P::all_states().debug_answers(|input| vec![P::memoised(input)], all);
        Cross {
            fault: None,
            twins: twins.shrinker(shrinker::<P>(ENGINE_PATIENCE)),
        }
    }

    pub fn fault(fault: Subject<P::Input>) -> Self {
        Cross {
            twins: screened::<P>(&fault).shrinker(shrinker::<P>(FAULT_PATIENCE)),
            fault: Some(fault),
        }
    }

    pub fn twins(&self) -> &Twins<P::Input> {
        &self.twins
    }

    /// A test that finds and shrinks, to be checked on [`cases`](Self::cases) or on others.
    pub fn test(&self) -> Test<'_, P::Input> {
        Test::new(&self.twins).shrinking(SHRINKING_TRIES, SHRINKING_TIME)
    }

    pub fn cases(&self) -> Inputs<P::Input> {
        let kind = self
            .fault
            .as_ref()
            .map_or(SubjectKind::Real, |fault| fault.kind);
        let cases = Cases::<P>::new(kind);
        Inputs::cases(move |index, rng| cases.draw(index, rng).1)
    }

    /// Runs one case and shrinks it. None if both sides agree.
    pub fn shrink(&self, case: Case<P::Input>) -> Result<Option<Mismatch<P>>> {
        let failure = self.test().check_case(case).err();
        failure.map(|failure| self.finding(&failure)).transpose()
    }

    /// Finds the engine or fault that caused a failure of [`test`](Self::test), by running each
    /// alone against the reference.
    pub fn finding(&self, failure: &Failure<P::Input>) -> Result<Mismatch<P>> {
        let (Cause::Difference, Some(found)) = (failure.cause, &failure.counterexample) else {
            bail!("{}: {failure}", P::FACTS.name);
        };
        let mut suspects = self
            .fault
            .clone()
            .map_or_else(P::engines, |fault| vec![fault]);
        // If several engines are wrong, the in-place one is reported: it runs most of the shared code.
        suspects.sort_by_key(|suspect| suspect.name != "in-place");
        let confirm = |suspect| Mismatch::replay(suspect, found.case.clone());
        if let Some(confirmed) = suspects.into_iter().find_map(confirm) {
            let shrinking = Some((found.tries, found.finished));
            return Ok(Mismatch {
                shrinking,
                ..confirmed
            });
        }
        // The fault was compared with the optimized engine. If the fault is right, that one is wrong.
        if self.fault.is_some()
            && let Some(finding) = Self::engines(1).shrink(found.case.clone())?
        {
            return Ok(finding);
        }
        bail!(
            "{}: no engine fails when it runs alone, but together: {failure}",
            P::FACTS.name
        )
    }
}
