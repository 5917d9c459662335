//! One run of a test, from its settings to its counts or its failure.

use std::time::Instant;

use twincheck_shrink::Rng;
use twincheck_support::counted;

use super::blocks::Suspect;
use super::cases::Compared;
use super::{Cause, Checked, Counts, Failure, Progress, Settings, Test};
use crate::case::Case;
use crate::inputs::{Inputs, Source};
use crate::isolation::NEEDS_UNIX;
use crate::shrink::Origin;
use crate::text::Codec;

pub(super) struct Campaign<'a, I> {
    pub test: &'a Test<'a, I>,
    pub settings: Settings,
    pub codec: &'a Codec<I>,
    deadline: Option<Instant>,
}

impl<'a, I: Clone + 'static> Campaign<'a, I> {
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
        Ok(Campaign {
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
        let replayed = counts.moves + counts.answers;
        let failed = match self.settings.limit {
            Some(limit) => self.hunt_isolated(inputs, cases, limit, counts),
            None => self
                .hunt(inputs, cases, counts)
                .map(|(index, found)| (index, Suspect::Guilty(found))),
        };
        let Some((index, suspect)) = failed else {
            return self
                .untested(inputs, counts, replayed)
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

    /// Why a pass with these counts would mislead. `replayed` of the moves and answers were saved ones.
    fn untested(&self, inputs: &Inputs<I>, counts: &Counts, replayed: u64) -> Option<String> {
        let wanted_some = self.settings.cases() > 0 && !matches!(inputs.0, Source::List(0, _));
        if let Source::List(count, _) = inputs.0
            && let listed = self.settings.turns(count)
            && counts.cases < listed
        {
            Some(format!(
                "the run was stopped after {} of the {listed} listed inputs",
                counts.cases
            ))
        } else if counts.cases == 0 {
            (wanted_some || counts.saved == 0).then(|| "no case ran".to_owned())
        } else if counts.moves + counts.answers > replayed {
            None
        } else {
            Some(format!(
                "no move was played and no answer compared in {}\n\n\
                 Only the starting states were compared. Check that the inputs allow some move \
                 or operation, and that `steps` is not 0.",
                counted(counts.cases, "case")
            ))
        }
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
