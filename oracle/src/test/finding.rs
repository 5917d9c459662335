//! From a difference to its report.

use std::cell::Cell;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use twincheck_shrink::Budget;

use super::builder::Progress;
use super::failure::{Cause, Failure};
use super::runner::TestRunner;
use crate::case::Case;
use crate::counterexample::Counterexample;
use crate::divergence::{Divergence, Kind};
use crate::shrink::{CaseShrinker, InputRecipe};

const DEFAULT_TRIES: u64 = 100_000;
/// Shrinking says what it is doing after this long, and again whenever its time has doubled.
const FIRST_NOTE: Duration = Duration::from_secs(2);
/// A shrunk case must fail this many times in a row, since a flaky one may fail once by chance.
const REPLAYS: usize = 3;

impl<I: Clone + 'static> TestRunner<'_, I> {
    /// Shrinks a difference, makes sure that it repeats, and saves it.
    pub(super) fn investigate(
        &self,
        heading: &str,
        case: Case<I>,
        divergence: Divergence,
        recipe: Option<InputRecipe<I>>,
    ) -> Box<Failure<I>> {
        // Each replay of a hang takes the whole limit, and shrinking has confirmed it already.
        let is_hang = divergence.kind == Kind::Hang;
        if !is_hang && !self.repeats(&case, &divergence) {
            return self.unrepeatable(heading, case, divergence, recipe.as_ref());
        }
        let found = self.shrink(heading, case.clone(), divergence.clone(), recipe.as_ref());
        let replays = if is_hang { 1 } else { REPLAYS };
        if !(0..replays).all(|_| self.repeats(&found.case, &found.divergence)) {
            return self.unrepeatable(heading, case, divergence, recipe.as_ref());
        }
        let (file, advice) = self.save(&found);
        let report = found.report(&(self.codec.show)(&found.case.input));
        let mut failure = Failure::new(Cause::Difference, format!("{heading}{report}\n\n{advice}"));
        (failure.counterexample, failure.file) = (Some(found), file);
        failure
    }

    fn shrink(
        &self,
        heading: &str,
        case: Case<I>,
        divergence: Divergence,
        recipe: Option<&InputRecipe<I>>,
    ) -> Counterexample<I> {
        let (began, next_note) = (Instant::now(), Cell::new(FIRST_NOTE));
        let headline = divergence.headline();
        let stop = || {
            if let Some(progress) = &self.test.progress {
                return !progress(Progress::Shrinking);
            }
            if self.test.folder.is_some() && began.elapsed() >= next_note.get() {
                let seconds = began.elapsed().as_secs();
                next_note.set(2 * began.elapsed());
                // `eprintln!` would be held back by the test harness until the test ends.
                let note = format!("{heading}{headline}; still shrinking after {seconds} s\n");
                let _ = io::stderr().write_all(note.as_bytes());
            }
            false
        };
        let default = (DEFAULT_TRIES, self.test.time.unwrap_or(Duration::MAX));
        let (tries, time) = self.test.shrinking.unwrap_or(default);
        let shrinking = CaseShrinker {
            twins: self.test.twins,
            limit: self.test.limit,
            show: self.codec.show,
            budget: &mut Budget::new(tries).time(time).until(stop),
        };
        shrinking.run(case, divergence, recipe)
    }
}
