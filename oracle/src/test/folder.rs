//! A test's saved cases.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use super::cases::{Compared, Place};
use super::settings::limit_of;
use super::{Campaign, Cause, Counts, Failure};
use crate::case::Case;
use crate::counterexample::Counterexample;
use crate::divergence::Kind;
use crate::isolation::Limit;
use crate::saved::{Saved, SavedError};

/// The label of a case that hangs or crashes, with the limit in seconds. It is replayed in
/// isolation even by a test that does not ask for that, which it would otherwise end.
const ISOLATED: &str = "isolated";

impl<I: Clone + 'static> Campaign<'_, I> {
    pub(super) fn replay_saved(&self, counts: &mut Counts) -> Result<(), Box<Failure<I>>> {
        let Some(folder) = &self.test.folder else {
            return Ok(());
        };
        let files = Saved::files_in(folder)
            .map_err(|error| self.failure(Cause::Setup, at(folder, error)))?;
        files.into_iter().try_for_each(|file| {
            self.replay(&file, counts).map_err(|mut failure| {
                failure.file = Some(file);
                failure
            })
        })
    }

    fn replay(&self, file: &Path, counts: &mut Counts) -> Result<(), Box<Failure<I>>> {
        let unusable = |problem: &dyn Display| self.failure(Cause::Setup, at(file, problem));
        let text = fs::read_to_string(file).map_err(|error| unusable(&error))?;
        let saved: Saved = text.parse().map_err(|error| unusable(&error))?;
        let mut labels = self.test.labels.iter();
        if labels.any(|(key, own)| saved.label(key).is_some_and(|value| value != own)) {
            counts.foreign += 1;
            return Ok(());
        }
        let case = self.load(&saved).map_err(|error| {
            unusable(&format!(
                "{error}\n\nIf the case belongs to another test, put the line \"test: ITS NAME\" \
                 before \"input\". Tests within one #[test] each need `.label(\"test\", NAME)`."
            ))
        })?;
        counts.saved += 1;
        let place = self.limit_for(&saved).map_or(Place::Here, Place::Child);
        let compare = |counts: &mut Counts| {
            self.compare(&case.input, &case.comparison, place, &|| false, counts)
        };
        let mut compared = compare(counts);
        if matches!(&compared, Compared::Differ(first) if first.kind == Kind::Hang) {
            counts.stalls += 1;
            compared = compare(counts);
        }
        let Compared::Differ(divergence) = compared else {
            return Ok(());
        };
        let report = format!(
            "this saved case fails: {}\n\n{}",
            divergence.headline(),
            divergence.on(saved.input())
        );
        let mut failure = self.failure(Cause::SavedCase, at(file, report));
        failure.counterexample = Some(Counterexample::unshrunk(case, divergence));
        Err(failure)
    }

    fn limit_for(&self, saved: &Saved) -> Option<Limit> {
        let own = saved
            .label(ISOLATED)
            .filter(|_| cfg!(unix))
            .and_then(limit_of);
        self.settings.limit.or(own.flatten())
    }

    fn load(&self, saved: &Saved) -> Result<Case<I>, SavedError> {
        let parse = self
            .codec
            .parse
            .expect("a test with a folder can read its inputs");
        self.test
            .twins
            .load_with(saved, parse, self.limit_for(saved))
    }

    /// The file, if one was written, and the last paragraph of the report.
    pub(super) fn save(&self, found: &Counterexample<I>) -> (Option<PathBuf>, String) {
        let case = Case {
            input: (self.codec.show)(&found.case.input),
            comparison: found.case.comparison.clone(),
        };
        let label = |saved: Saved, (key, value): &(String, String)| saved.with_label(key, value);
        let mut saved = self.test.labels.iter().fold(Saved::new(&case), label);
        if let (Kind::Hang | Kind::Crash, Some(limit)) =
            (found.divergence.kind, self.settings.limit)
        {
            saved = saved.with_label(ISOLATED, limit.whole.as_secs_f64());
        }
        let Some(folder) = &self.test.folder else {
            return (
                None,
                format!("To keep it, save this as a .case file:\n{saved}"),
            );
        };
        // A file that passes when it is read again would hide the bug.
        let problem = match saved
            .to_string()
            .parse()
            .and_then(|again| self.load(&again))
        {
            Err(error) => {
                format!("It was not saved, because its text cannot be read back: {error}")
            }
            Ok(again) if !self.repeats(&again, &found.divergence) => {
                "It was not saved, because it does not fail when it is read back from its text. \
                 The input's `Display` and `FromStr` must keep all that matters."
                    .to_owned()
            }
            Ok(_) => match saved.write_in(folder) {
                Ok(file) => {
                    let next = format!(
                        "Saved as {}. Commit it: every run replays it first.",
                        file.display()
                    );
                    return (Some(file), next);
                }
                Err(error) => format!("Cannot save it in {}", at(folder, error)),
            },
        };
        (None, format!("{problem}\n{saved}"))
    }
}

fn at(path: &Path, problem: impl Display) -> String {
    format!("{}: {problem}", path.display())
}
