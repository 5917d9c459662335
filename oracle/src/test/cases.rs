//! What the case with a given index is, and the search for the first that fails.

use std::sync::atomic::Ordering::Relaxed;

use twincheck_shrink::Rng;
use twincheck_shrink::rng::steered;

use super::{Campaign, Counts};
use crate::case::{Case, Comparison};
use crate::divergence::{Divergence, Way};
use crate::hunt::Hunt;
use crate::inputs::{Inputs, Source};
use crate::isolation::{Limit, Pulse};
use crate::probe::Probe;

/// Where moves are listed, one case in this many compares a tree in place of a script.
const TREE_EVERY: u64 = 8;

/// How a case failed. It holds no input, which need not be `Send`.
pub(super) type Found = (Comparison, Divergence);

/// Where a comparison runs.
#[derive(Clone, Copy)]
pub(super) enum Place<'a> {
    Here,
    /// Here, which is a child process.
    Watched(&'a Pulse),
    Child(Limit),
}

impl<I: Clone + 'static> Campaign<'_, I> {
    pub(super) fn place(&self) -> Place<'static> {
        self.settings.limit.map_or(Place::Here, Place::Child)
    }

    /// The input with this index, and the first comparison on it.
    pub(super) fn draw(&self, inputs: &Inputs<I>, index: u64, rng: &mut Rng) -> Case<I> {
        let input = match &inputs.0 {
            Source::Cases(case) => return case(index, rng),
            Source::Drawn(generate) => steered(rng, generate),
            Source::Foreign(generate, _) => generate(rng),
            Source::List(_, input) => input(index, rng),
        };
        let comparison = match self.test.twins.way() {
            Way::Functions => Comparison::Answers,
            Way::Moves if index % TREE_EVERY == 1 && !matches!(inputs.0, Source::List(..)) => {
                Comparison::Tree(self.settings.depth)
            }
            _ => Comparison::Walk(
                (0..self.settings.steps)
                    .map(|_| rng.bits() as u16)
                    .collect(),
            ),
        };
        Case { input, comparison }
    }

    /// Runs every comparison of one case.
    pub(super) fn case(
        &self,
        inputs: &Inputs<I>,
        (index, rng): (u64, &mut Rng),
        place: Place,
        counts: &mut Counts,
    ) -> Option<Found> {
        // In a child of its own a suspect is confirmed, which the end of the time must not prevent.
        let is_late = || !matches!(place, Place::Child(_)) && self.is_late();
        if is_late() {
            return None;
        }
        let case = self.draw(inputs, index, rng);
        if let Some(classify) = &self.test.classify {
            classify(index, &case, &mut |name| counts.count_class(name, 1));
        }
        let (twins, moves) = (self.test.twins, counts.moves);
        let is_listed = matches!(inputs.0, Source::List(..));
        let is_whole = matches!(inputs.0, Source::Cases(_)) || twins.pair.is_none();
        let compare = |how: Comparison, counts: &mut Counts| match self.compare(
            &case.input,
            &how,
            place,
            &is_late,
            counts,
        ) {
            Compared::Agree => Ok(()),
            Compared::Cut => Err(None),
            Compared::Differ(divergence) => Err(Some(Box::new((how, divergence)))),
        };
        let all = || {
            compare(case.comparison, counts)?;
            if is_listed && twins.way() == Way::Moves {
                compare(Comparison::Tree(self.settings.depth), counts)?;
            }
            let is_due = is_listed
                || counts.moves == moves
                || index.is_multiple_of(self.settings.answers_every);
            if !is_whole && twins.answers.is_some() && is_due {
                compare(Comparison::Answers, counts)?;
            }
            counts.cases += 1;
            Ok(())
        };
        all().err().flatten().map(|found: Box<Found>| *found)
    }

    /// Runs one comparison, and counts it.
    pub(super) fn compare(
        &self,
        input: &I,
        how: &Comparison,
        place: Place,
        is_late: &dyn Fn() -> bool,
        counts: &mut Counts,
    ) -> Compared {
        let (twins, mut probe) = (self.test.twins, Probe::new(is_late));
        let (pulse, limit) = match place {
            Place::Here => (None, None),
            Place::Watched(pulse) => (Some(pulse), None),
            Place::Child(limit) => (None, Some(limit)),
        };
        probe.pulse = pulse;
        let divergence = twins.run(limit, input, how, &mut probe);
        pulse.inspect(|pulse| pulse.call.store(0, Relaxed));
        counts.moves += probe.moves;
        counts.undos += probe.undos;
        counts.refusals += probe.refusals;
        if probe.cut && divergence.is_none() {
            return Compared::Cut;
        }
        match (how, twins.way()) {
            (Comparison::Answers, _) | (_, Way::Functions) => {
                counts.answers += u64::from(twins.answers.is_some())
            }
            (Comparison::Tree(_), way) => counts.trees += u64::from(way == Way::Moves),
            (Comparison::Script(_) | Comparison::Walk(_), _) => counts.scripts += 1,
        }
        divergence.map_or(Compared::Agree, Compared::Differ)
    }

    /// The lowest failing index below `cases`.
    pub(super) fn hunt(
        &self,
        inputs: &Inputs<I>,
        cases: u64,
        counts: &mut Counts,
    ) -> Option<(u64, Found)> {
        let settings = &self.settings;
        let hunt = Hunt::new(settings.seed, cases)
            .shard(settings.shard, settings.shards)
            .jobs(settings.jobs);
        let outcome = hunt.run(
            |counts, index, rng| self.case(inputs, (index, rng), Place::Here, counts),
            |done| self.proceed(done),
        );
        for tally in outcome.tallies {
            counts.add(tally.pack());
        }
        outcome.failure
    }
}

pub(super) enum Compared {
    Agree,
    /// Time ended it.
    Cut,
    Differ(Divergence),
}
