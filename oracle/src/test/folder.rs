//! A test's saved cases.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use twincheck_support::case_file::find_label;
use twincheck_support::{counted, join};

use super::environment::parse_seconds;
use super::failure::{Cause, Failure, Passed};
use super::renamed;
use super::runner::TestRunner;
use crate::case::{Case, Comparison};
use crate::counterexample::Counterexample;
use crate::counts::Counts;
use crate::divergence::Divergence;
use crate::isolation;
use crate::probe::Probe;
use crate::saved::{Saved, SavedError};

/// The label of a case that hangs or crashes, with the limit in seconds. Every test replays such a
/// case in isolation, because in the test's own process it would end the test.
const ISOLATED: &str = "isolated";

/// The files of other tests in the folder, by the name of the test.
type OtherTests = BTreeMap<String, Vec<PathBuf>>;

impl<I> TestRunner<'_, I> {
    pub(super) fn replay_saved(&self, counts: &mut Counts) -> Passed<I> {
        let Some(folder) = &self.test.folder else {
            return Ok(());
        };
        let files = Saved::files_in(folder)
            .map_err(|error| Failure::new(Cause::Setup, at(folder, error)))?;
        let mut others = BTreeMap::new();
        for file in files {
            self.replay(&file, counts, &mut others)
                .map_err(|mut failure| {
                    failure.file = Some(file);
                    failure
                })?;
        }
        self.warn_of_renamed(&others);
        Ok(())
    }

    /// Says how to keep the cases whose test is not in the source.
    fn warn_of_renamed(&self, others: &OtherTests) {
        let own = find_label(&self.test.labels, "test").unwrap_or_default();
        for name in renamed::gone(others.keys().map(String::as_str)) {
            self.warn(&format!(
                "passed over {} of the test `{name}`, which was not found in this package. If it \
                 was renamed to this one, change the line \"test: {name}\" to \"test: {own}\" in:\n  {}",
                counted(others[name].len(), "saved case"),
                join(others[name].iter().map(|file| file.display()), "\n  ")
            ));
        }
    }

    /// Replays one case. If it has the name of another test, it is added to `others`.
    fn replay(&self, file: &Path, counts: &mut Counts, others: &mut OtherTests) -> Passed<I> {
        let unusable = |problem: &dyn Display| Failure::new(Cause::Setup, at(file, problem));
        let text = fs::read_to_string(file).map_err(|error| unusable(&error))?;
        let saved: Saved = text.parse().map_err(|error| unusable(&error))?;
        let mut labels = self.test.labels.iter();
        if labels.any(|(key, own)| saved.label(key).is_some_and(|value| value != own)) {
            counts.foreign += 1;
            if let Some((name, own)) = saved
                .label("test")
                .zip(find_label(&self.test.labels, "test"))
                && name != own
            {
                others
                    .entry(name.to_owned())
                    .or_default()
                    .push(file.to_owned());
            }
            return Ok(());
        }
        let case = self.load(&saved).map_err(|error| {
            unusable(&format!(
                "{error}\n\nIf the case belongs to another test, put the line \"test: ITS NAME\" \
                 before \"input\". Tests within one #[test] each need `.label(\"test\", NAME)`."
            ))
        })?;
        counts.saved += 1;
        let mut probe = Probe::unbounded();
        let found = (self.test.twins).run_with_retry(self.limit_for(&saved), &case, &mut probe);
        counts.add(&probe.counts);
        let Some(divergence) = found else {
            return Ok(());
        };
        let report = format!(
            "this saved case fails: {}\n\n{}",
            divergence.headline(),
            divergence.with_input(saved.input())
        );
        let mut failure = Failure::new(Cause::SavedCase, at(file, report));
        failure.counterexample = Some(Counterexample::unshrunk(case, divergence));
        Err(failure)
    }

    /// The test's limit, or else the one in the case's label.
    fn limit_for(&self, saved: &Saved) -> Option<Duration> {
        let labelled = saved.label(ISOLATED).and_then(parse_seconds);
        let labelled = labelled.filter(|limit| !limit.is_zero() && isolation::SUPPORT.is_ok());
        self.test.limit.or(labelled)
    }

    fn load(&self, saved: &Saved) -> Result<Case<I>, SavedError> {
        let parse = self.codec.parse.expect("a test with a folder reads inputs");
        saved.load(self.test.twins, parse, self.limit_for(saved))
    }

    /// Returns the file, if one was written, and the last paragraph of the report.
    pub(super) fn save(&self, found: &Counterexample<I>) -> (Option<PathBuf>, String) {
        if matches!(found.case.comparison, Comparison::Seeded(_)) {
            let reason = "It was not shrunk or saved, because its operations do not fail when they \
                are read back from their text. The text of each argument must keep all that matters.";
            return (None, reason.to_owned());
        }
        let mut saved = Saved::new(&Case {
            input: (self.codec.show)(&found.case.input),
            comparison: found.case.comparison.clone(),
        });
        for (key, value) in &self.test.labels {
            saved = saved.with_label(key, value);
        }
        if let Some(limit) = self.test.limit.filter(|_| found.divergence.kind.is_fatal()) {
            saved = saved.with_label(ISOLATED, limit.as_secs_f64());
        }
        match self.write(&saved, &found.divergence) {
            Ok(file) => {
                let name = file.display();
                let advice = format!("Saved as {name}. Commit it: every run replays it first.");
                (Some(file), advice)
            }
            Err(reason) => (None, format!("{reason}\n{saved}")),
        }
    }

    /// Writes a case only if its text fails too, because a file that passes would hide the bug.
    fn write(&self, saved: &Saved, divergence: &Divergence) -> Result<PathBuf, String> {
        let Some(folder) = &self.test.folder else {
            return Err("To keep it, save this as a .case file:".to_owned());
        };
        let reread = saved.to_string().parse().and_then(|text| self.load(&text));
        match reread {
            Err(error) => Err(format!(
                "It was not saved, because its text cannot be read back: {error}"
            )),
            Ok(case) if !self.repeats(&case, divergence) => Err(
                "It was not saved, because it does not fail when it is read back from its text. \
                 The input's `Display` and `FromStr`, or its serde form, must keep all that matters."
                    .to_owned(),
            ),
            Ok(_) => saved
                .write_in(folder)
                .map_err(|error| format!("Cannot save it in {}", at(folder, error))),
        }
    }
}

fn at(path: &Path, problem: impl Display) -> String {
    format!("{}: {problem}", path.display())
}
