//! Names the planted fault that a program behaves like, if there is exactly one.
//!
//! A fault is named only if the program gives its very answers on many inputs where that fault is
//! wrong, and on many where it is right and other faults are wrong.

use std::time::{Duration, Instant};

use anyhow::Result;
use twincheck_oracle::{Hunt, Kind, Rng, Twins};
use twincheck_puzzles::selection::from_families;
use twincheck_puzzles::{Puzzle, Subject, answers, screened};

use super::{output, written};
use crate::check::diagnosis::{Behaviour, Crash, Diagnosis, Observe};

/// Inputs sought for each suspect: this many where it is wrong, and as many where it is right.
const PROBES: usize = 24;
/// With fewer wrong answers in common than this, a match may be chance.
const FEWEST_WRONG: usize = 8;
/// Changes tried to the counterexample, and fresh inputs, in the search for probes.
const NEIGHBOURS: usize = 120;
const FRESH: usize = 2_000;
const TIME: Duration = Duration::from_secs(10);

/// Inputs, each with what the program did on it.
type Seen<I> = Vec<(I, Behaviour)>;

/// What the program does, with a wrong answer written as a fault's would be.
fn behaviour<P: Puzzle>(input: &P::Input, observe: Observe) -> Result<Behaviour> {
    Ok(match observe(&written::<P>(input))? {
        Behaviour::Prints(stdout) => output::answer(&stdout)
            .map_or(Behaviour::Unjudged, |answer| {
                Behaviour::Prints(answer.to_string().into_bytes())
            }),
        other => other,
    })
}

/// One form of a planted fault.
struct Suspect<I> {
    fault: Subject<I>,
    twins: Twins<I>,
}

impl<I: Clone + 'static> Suspect<I> {
    fn on(&self, input: &I) -> Behaviour {
        match self.twins.compare(&answers(input.clone())) {
            None => Behaviour::Right,
            Some(divergence) if divergence.kind == Kind::Panic => {
                // Every other planted crash runs past the end of an array.
                let recurses = divergence.actual.contains("recursion");
                Behaviour::Crashes(if recurses {
                    Crash::Recursion
                } else {
                    Crash::OutOfBounds
                })
            }
            Some(divergence) => Behaviour::Prints(divergence.actual.into_bytes()),
        }
    }

    fn explains(&self, seen: &[(I, Behaviour)]) -> bool {
        seen.iter()
            .all(|(input, behaviour)| self.on(input) == *behaviour)
    }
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
    // Whether the suspect is wrong on the input, or `None` once there is no room or no time.
    let mut offer = |input: &P::Input, room: usize| {
        if Instant::now() > until || found.iter().all(|found| found.len() >= room) {
            return None;
        }
        let is_wrong = is_cheap(input) && suspect.on(input) != Behaviour::Right;
        let found = &mut found[usize::from(is_wrong)];
        if is_cheap(input)
            && found.len() < room
            && input != counterexample
            && !found.contains(input)
        {
            found.push(input.clone());
        }
        Some(is_wrong)
    };
    let limits = P::limits();
    let mut known = P::mined().covering.iter().chain(&limits);
    known.try_for_each(|input| offer(input, 2 * PROBES / 3).map(drop));
    (0..NEIGHBOURS).try_fold(counterexample.clone(), |here, _| {
        let next = P::neighbour(&here, rng);
        Some(if offer(&next, PROBES)? { next } else { here })
    });
    (0..FRESH).try_for_each(|_| offer(&from_families::<P>(rng).1, PROBES).map(drop));
    found.into_iter().rev().flatten().collect()
}

pub fn diagnose<P: Puzzle>(input: &P::Input, observe: Observe, jobs: usize) -> Result<Diagnosis> {
    let until = Instant::now() + TIME;
    let mut seen: Seen<P::Input> = vec![(input.clone(), behaviour::<P>(input, observe)?)];
    let mut matching: Vec<Suspect<P::Input>> = Vec::new();
    for suspect in suspects::<P>() {
        let is_known = matching
            .iter()
            .any(|known| known.fault.name == suspect.fault.name && known.explains(&seen));
        if is_known || !suspect.explains(&seen) {
            continue;
        }
        let mut probes = probes::<P>(&suspect, input, until);
        probes.retain(|probe| seen.iter().all(|(input, _)| input != probe));
        // The probes run until the program differs from the suspect.
        let run_one = |seen: &mut Seen<P::Input>, index: u64, _: &mut Rng| {
            let probe = &probes[index as usize];
            let differs = behaviour::<P>(probe, observe).map(|behaviour| {
                let differs = behaviour != suspect.on(probe);
                seen.push((probe.clone(), behaviour));
                differs.then_some(())
            });
            differs.transpose()
        };
        let hunted = Hunt::new(0, probes.len() as u64)
            .jobs(jobs)
            .run(run_one, |_| Instant::now() < until);
        seen.extend(hunted.tallies.into_iter().flatten());
        hunted.failure.map(|(_, ended)| ended).transpose()?;
        if Instant::now() >= until {
            return Ok(Diagnosis::OutOfTime);
        }
        matching.push(suspect);
    }
    matching.retain(|suspect| suspect.explains(&seen));
    let is_wrong = |(_, behaviour): &&(P::Input, Behaviour)| *behaviour != Behaviour::Right;
    let wrong = seen.iter().filter(is_wrong).count();
    Ok(match matching.split_first() {
        Some((Suspect { fault, .. }, others))
            if wrong >= FEWEST_WRONG
                && others.iter().all(|other| other.fault.name == fault.name) =>
        {
            Diagnosis::BehavesLike {
                fault: fault.name,
                description: fault.description,
                inputs: seen.len(),
                wrong,
            }
        }
        _ => Diagnosis::Unknown,
    })
}
