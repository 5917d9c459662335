//! Names the planted fault that a program behaves like, if there is exactly one.
//!
//! A fault is named only if the program gives its very answers on many inputs where that fault is
//! wrong, and on many where it is right and other faults are wrong.

use std::time::{Duration, Instant};

use twincheck_oracle::{Case, Comparison, Hunt, Kind, Rng, Twins};

use super::{Checker, Failure, Trial, Verdict, output};
use crate::cross::screened;
use crate::judge::{Error, Start};
use crate::puzzles::sharp::from_families;
use crate::puzzles::{Puzzle, Subject};

/// Inputs sought for each suspect: this many where it is wrong, and as many where it is right.
const PROBES: usize = 24;
/// With fewer wrong answers in common than this, a match may be chance.
const FEWEST_WRONG: usize = 8;
/// Changes tried to the counterexample, and fresh inputs, in the search for probes.
const NEIGHBOURS: usize = 120;
const FRESH: usize = 2_000;
const TIME: Duration = Duration::from_secs(10);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Behaviour {
    Right,
    Prints(String),
    Crashes,
    /// Nothing that a planted fault does.
    Other,
}

impl Behaviour {
    fn of(trial: &Trial) -> Self {
        match (trial.verdict, output::answer(&trial.run.stdout)) {
            (Verdict::Pass, _) => Behaviour::Right,
            (Verdict::WrongAnswer, Some(answer)) => Behaviour::Prints(answer.to_string()),
            (Verdict::RuntimeError, _) => Behaviour::Crashes,
            _ => Behaviour::Other,
        }
    }
}

/// One form of a planted fault.
struct Suspect<I> {
    fault: Subject<I>,
    twins: Twins<I>,
}

impl<I: Clone + 'static> Suspect<I> {
    fn on(&self, input: &I) -> Behaviour {
        match self.twins.compare(&Case {
            input: input.clone(),
            comparison: Comparison::Answers,
        }) {
            None => Behaviour::Right,
            Some(divergence) if divergence.kind == Kind::Panic => Behaviour::Crashes,
            Some(divergence) => Behaviour::Prints(divergence.actual),
        }
    }

    fn explains(&self, seen: &[(I, Behaviour)]) -> bool {
        seen.iter()
            .all(|(input, behaviour)| self.on(input) == *behaviour)
    }
}

pub struct Diagnosis {
    pub name: &'static str,
    pub description: &'static str,
    /// On how many inputs the program matched the fault, and on how many of them both were wrong.
    pub inputs: usize,
    pub wrong: usize,
}

fn suspects<P: Puzzle>() -> Vec<Suspect<P::Input>> {
    let forms = |fault: Subject<P::Input>| {
        let solvers = std::iter::once(fault.solver.clone()).chain(fault.lookalikes.clone());
        solvers.map(move |solver| Subject {
            solver,
            ..fault.clone()
        })
    };
    let faults = P::faults()
        .into_iter()
        .filter(|fault| fault.changes_answers)
        .flat_map(forms);
    faults
        .map(|fault| Suspect {
            twins: screened::<P>(&fault),
            fault,
        })
        .collect()
}

/// Inputs to run the program on: where the suspect is wrong, and where it is right. Mined inputs
/// tell the faults apart; neighbours of the counterexample trace the edge of this one.
fn probes<P: Puzzle>(
    suspect: &Suspect<P::Input>,
    counterexample: &P::Input,
    until: Instant,
) -> Vec<P::Input> {
    let rng = &mut Rng::new(0, 0);
    let is_cheap = |input: &P::Input| P::tier(input) <= P::tier(counterexample).max(1);
    let mut found: [Vec<P::Input>; 2] = Default::default();
    let mut offer = |input: &P::Input, room: usize| {
        if Instant::now() > until || found.iter().all(|found| found.len() >= room) {
            return false;
        }
        let is_wrong = suspect.on(input) != Behaviour::Right;
        let found = &mut found[usize::from(is_wrong)];
        if found.len() < room && input != counterexample && !found.contains(input) {
            found.push(input.clone());
        }
        is_wrong
    };
    for input in P::mined()
        .sharp
        .iter()
        .chain(&P::limits())
        .filter(|input| is_cheap(input))
    {
        offer(input, 2 * PROBES / 3);
    }
    let mut here = counterexample.clone();
    for _ in 0..NEIGHBOURS {
        let next = P::neighbour(&here, rng);
        if offer(&next, PROBES) {
            here = next;
        }
    }
    for (_, input) in (0..FRESH)
        .map(|_| from_families::<P>(rng))
        .filter(|(_, input)| is_cheap(input))
    {
        offer(&input, PROBES);
    }
    found.into_iter().rev().flatten().collect()
}

impl<P: Puzzle> Checker<'_, P> {
    pub fn diagnose(&self, failure: &Failure<P::Input>) -> Result<Option<Diagnosis>, Error> {
        let until = Instant::now() + TIME;
        let mut seen: Vec<(P::Input, Behaviour)> =
            vec![(failure.input.clone(), Behaviour::of(&failure.trial))];
        if !failure.repeats || seen[0].1 == Behaviour::Other {
            return Ok(None);
        }
        let mut matching: Vec<Suspect<P::Input>> = Vec::new();
        for suspect in suspects::<P>() {
            let is_known = matching
                .iter()
                .any(|known| known.fault.name == suspect.fault.name && known.explains(&seen));
            if !is_known && suspect.explains(&seen) {
                let mut probes = probes::<P>(&suspect, &failure.input, until);
                probes.retain(|probe| seen.iter().all(|(input, _)| input != probe));
                if !self.observe(&suspect, &probes, until, &mut seen)? {
                    return Ok(None);
                }
                matching.push(suspect);
            }
        }
        matching.retain(|suspect| suspect.explains(&seen));
        let wrong = seen
            .iter()
            .filter(|(_, behaviour)| *behaviour != Behaviour::Right)
            .count();
        let Some((Suspect { fault, .. }, others)) = matching.split_first() else {
            return Ok(None);
        };
        let is_sure =
            wrong >= FEWEST_WRONG && others.iter().all(|other| other.fault.name == fault.name);
        Ok(is_sure.then_some(Diagnosis {
            name: fault.name,
            description: fault.description,
            inputs: seen.len(),
            wrong,
        }))
    }

    /// Runs the program on the probes until it differs from the suspect, and adds what it did to
    /// `seen`. False if the time ran out first.
    fn observe(
        &self,
        suspect: &Suspect<P::Input>,
        probes: &[P::Input],
        until: Instant,
        seen: &mut Vec<(P::Input, Behaviour)>,
    ) -> Result<bool, Error> {
        let run_one = |seen: &mut Vec<(P::Input, Behaviour)>, index: u64, _: &mut Rng| {
            let input = &probes[index as usize];
            let behaviour = match self.trial(input, Start::Warm) {
                Ok(trial) => Behaviour::of(&trial),
                Err(error) => return Some(Err(error)),
            };
            let differs = behaviour != suspect.on(input);
            seen.push((input.clone(), behaviour));
            differs.then_some(Ok(()))
        };
        let outcome = Hunt::new(0, probes.len() as u64)
            .jobs(self.jobs)
            .run(run_one, |_| Instant::now() < until);
        seen.extend(outcome.tallies.into_iter().flatten());
        outcome.failure.map(|(_, ended)| ended).transpose()?;
        Ok(Instant::now() < until)
    }
}
