//! One run of a test, from its settings to its counts or its report.

use std::cell::Cell;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use super::blocks::Suspect;
use super::cases::Compared;
use super::{Cause, Checked, Counts, Failure, Progress, Settings, Test};
use crate::budget::Budget;
use crate::case::Case;
use crate::counterexample::Counterexample;
use crate::divergence::{Divergence, Kind};
use crate::inputs::{Inputs, Source};
use crate::isolation::NEEDS_UNIX;
use crate::rng::Rng;
use crate::shrink::{Origin, Shrinking};
use crate::text::Codec;

/// Shrinking says what it is doing after this long, and again whenever its time has doubled.
const FIRST_NOTE: Duration = Duration::from_secs(2);
/// A shrunk case must fail this many times in a row, since a flaky one may fail once by chance.
const REPLAYS: usize = 3;

pub(super) struct Run<'a, I> {
    pub test: &'a Test<'a, I>,
    pub settings: Settings,
    pub codec: &'a Codec<I>,
    deadline: Option<Instant>,
}

impl<'a, I: Clone + 'static> Run<'a, I> {
    pub(super) fn new(test: &'a Test<'a, I>, codec: &'a Codec<I>) -> Result<Self, Box<Failure<I>>> {
        let refuse = |problem| Failure::new(Cause::Setup, test.settings.seed, problem);
        let settings = match test.folder {
            Some(_) => test.settings.overridden().map_err(refuse)?,
            None => test.settings,
        };
        if settings.limit.is_some() && !cfg!(unix) {
            return Err(refuse(NEEDS_UNIX.to_owned()));
        }
        let deadline = settings
            .time
            .and_then(|time| Instant::now().checked_add(time));
        Ok(Run {
            test,
            settings,
            codec,
            deadline,
        })
    }

    pub(super) fn is_late(&self) -> bool {
        self.deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub(super) fn proceed(&self, cases: u64) -> bool {
        let progress = self.test.progress.as_ref();
        progress.is_none_or(|progress| progress(Progress::Comparing { cases })) && !self.is_late()
    }

    pub(super) fn failure(&self, cause: Cause, report: String) -> Box<Failure<I>> {
        Failure::new(cause, self.settings.seed, report)
    }

    pub(super) fn all(&self, inputs: &Inputs<I>) -> Checked<I> {
        let mut counts = Counts::default();
        let ended = self
            .replay_saved(&mut counts)
            .and_then(|()| self.search(inputs, &mut counts));
        if ended.is_ok() && self.test.folder.is_some() {
            println!("no difference in {counts}");
        }
        with_counts(ended, counts)
    }

    pub(super) fn one(&self, case: Case<I>) -> Checked<I> {
        let mut counts = Counts {
            cases: 1,
            ..Counts::default()
        };
        let ended = match self.compare(
            &case.input,
            &case.comparison,
            self.place(),
            &|| false,
            &mut counts,
        ) {
            Compared::Differ(divergence) => Err(self.investigate("", case, divergence, None)),
            Compared::Agree | Compared::Cut => Ok(()),
        };
        with_counts(ended, counts)
    }

    fn search(&self, inputs: &Inputs<I>, counts: &mut Counts) -> Result<(), Box<Failure<I>>> {
        let cases = match inputs.0 {
            Source::List(count, _) => count,
            _ => self.settings.cases(),
        };
        let failed = match self.settings.limit {
            Some(limit) => self.hunt_isolated(inputs, cases, limit, counts),
            None => self
                .hunt(inputs, cases, counts)
                .map(|(index, found)| (index, Suspect::Guilty(found))),
        };
        let Some((index, suspect)) = failed else {
            return self
                .untested(inputs, counts)
                .map_or(Ok(()), |report| Err(self.failure(Cause::Untested, report)));
        };
        counts.cases = self.settings.turns(index + 1);
        let heading = format!("case {} of seed {}: ", index + 1, self.settings.seed);
        let rng = Rng::new(self.settings.seed, index);
        let case = || self.draw(inputs, index, &mut rng.clone());
        let mut failure = match suspect {
            Suspect::Guilty((comparison, divergence)) => {
                let case = Case {
                    comparison,
                    ..case()
                };
                self.investigate(&heading, case, divergence, Some(Origin { inputs, rng }))
            }
            Suspect::Once(divergence) => self.unrepeatable(&heading, case(), divergence),
            Suspect::Source(divergence) => self.failure(
                Cause::Setup,
                format!("{heading}making the input {}", divergence.actual),
            ),
        };
        failure.index = Some(index);
        Err(failure)
    }

    /// Why a pass with these counts would mislead.
    fn untested(&self, inputs: &Inputs<I>, counts: &Counts) -> Option<String> {
        let wanted_some = self.settings.cases() > 0 && !matches!(inputs.0, Source::List(0, _));
        if let Source::List(count, _) = inputs.0
            && let listed = self.settings.turns(count)
            && counts.cases < listed
        {
            Some(format!(
                "the run was stopped after {} of the {listed} listed inputs",
                counts.cases
            ))
        } else if counts.moves + counts.answers > 0 || (counts.saved > 0 && !wanted_some) {
            None
        } else if counts.cases == 0 {
            Some("no case ran".to_owned())
        } else {
            Some(format!(
                "no move was played and no answer compared in {counts}\n\n\
                 Only the starting states were compared. Check that the inputs allow some move \
                 or operation, and that `steps` is not 0."
            ))
        }
    }

    /// Shrinks a difference, makes sure that it repeats, and saves it.
    fn investigate(
        &self,
        heading: &str,
        case: Case<I>,
        divergence: Divergence,
        origin: Option<Origin<I>>,
    ) -> Box<Failure<I>> {
        // Each replay of a hang takes the whole limit, and shrinking has confirmed it already.
        let is_hang = divergence.kind == Kind::Hang;
        if !is_hang && !self.repeats(&case, &divergence) {
            return self.unrepeatable(heading, case, divergence);
        }
        let found = self.shrink(heading, case.clone(), divergence.clone(), origin);
        let replays = if is_hang { 1 } else { REPLAYS };
        if !(0..replays).all(|_| self.repeats(&found.case, &found.divergence)) {
            return self.unrepeatable(heading, case, divergence);
        }
        let (file, next) = self.save(&found);
        let report = found.report(&(self.codec.show)(&found.case.input));
        let mut failure = self.failure(Cause::Difference, format!("{heading}{report}\n\n{next}"));
        (failure.counterexample, failure.file) = (Some(found), file);
        failure
    }

    pub(super) fn repeats(&self, case: &Case<I>, divergence: &Divergence) -> bool {
        let again = self.compare(
            &case.input,
            &case.comparison,
            self.place(),
            &|| false,
            &mut Counts::default(),
        );
        matches!(again, Compared::Differ(again) if again.is_like(divergence))
    }

    fn shrink(
        &self,
        heading: &str,
        case: Case<I>,
        divergence: Divergence,
        origin: Option<Origin<I>>,
    ) -> Counterexample<I> {
        let (began, next_note, headline) =
            (Instant::now(), Cell::new(FIRST_NOTE), divergence.headline());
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
        let (tries, time) = self.settings.shrinking();
        let shrinking = Shrinking {
            twins: self.test.twins,
            limit: self.settings.limit,
            show: self.codec.show,
            budget: &mut Budget::new(tries).time(time).until(stop),
        };
        shrinking.run(case, divergence, origin)
    }

    fn unrepeatable(
        &self,
        heading: &str,
        case: Case<I>,
        divergence: Divergence,
    ) -> Box<Failure<I>> {
        let advice = if self.settings.jobs == 1 {
            "Cases ran one at a time, so a side keeps state from one case to the next, or depends \
             on chance, the clock or the order of a hash map."
        } else {
            "Cases run at the same time. If a side uses a static, a file or anything else that they \
             share, run one at a time with `.jobs(1)` or TWINCHECK_ORACLE_JOBS=1."
        };
        let report = format!(
            "{heading}{}, but this does not repeat\n\n{}\n\nIt was not saved. {advice}",
            divergence.headline(),
            divergence.on(&(self.codec.show)(&case.input))
        );
        let mut failure = self.failure(Cause::Unrepeatable, report);
        failure.counterexample = Some(Counterexample::unshrunk(case, divergence));
        failure
    }
}

fn with_counts<I>(ended: Result<(), Box<Failure<I>>>, counts: Counts) -> Checked<I> {
    match ended {
        Ok(()) => Ok(counts),
        Err(mut failure) => {
            failure.counts = counts;
            Err(failure)
        }
    }
}
