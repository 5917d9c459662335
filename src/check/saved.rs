//! Failures kept from earlier runs, so that the next run tries them first.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use twincheck_oracle::{Case, Comparison, Saved};
use twincheck_store::{self as store, Stored, Verbatim};
use twincheck_support::{write_new, write_over};
use twincheck_text::printable;

use super::failure::{ProgramFailure, Reduction};
use super::problem::{Basis, Judging, Problem};
use super::report::Finding;
use super::verdict::Verdict;
use crate::input::{Input, Origin};

/// Other programs' failures are good inputs too, but must not crowd out the rest.
const MOST_OF_OTHER_PROGRAMS: usize = 16;
/// A wrong output is saved, if it is no longer than this.
const PRINTED_BYTES: usize = 64 << 10;

/// The saved failures of one problem, as one program sees them.
pub struct Archive<'a> {
    pub problem: &'a dyn Problem,
    /// The source file or the command, as it is typed.
    pub program: &'a str,
    /// Changes with the program's code, as far as that can be seen.
    pub build: &'a str,
}

pub struct Earlier {
    pub file: PathBuf,
    pub input: Input,
    /// Whether it was this program that failed, and whether it has been left alone since.
    pub is_own: bool,
    pub is_unedited: bool,
    /// Whether the problem's programs are as they were, so that shrinking again would gain nothing.
    pub has_same_basis: bool,
    pub verdict: String,
    /// What was unusual about it, if it was steered.
    pub unusual: Option<String>,
    pub repeats: bool,
    /// The test that it was shrunk from.
    pub test: Option<String>,
    pub reduction: Reduction,
    /// A digest of the `--input` that it was shrunk from.
    pub given: Option<String>,
    /// The wrong output, if it did not repeat.
    pub printed: Option<Vec<u8>>,
}

impl Archive<'_> {
    /// Saves a failure, and its bare input and expected output beside it. One program's failure on one input has one
    /// file, so its name stays the same from run to run.
    pub fn save(
        &self,
        finding: &Finding,
        given: Option<&str>,
        earlier: &[Earlier],
    ) -> Result<PathBuf> {
        let input = &finding.failure.input.bytes;
        let same = earlier
            .iter()
            .find(|earlier| earlier.is_own && earlier.input.bytes == *input);
        let name = store::digest([self.program.as_bytes(), input]);
        let file = same.map_or_else(
            || store::file_in(&self.folder(), &name),
            |same| same.file.clone(),
        );
        let write = || {
            self.case(finding, given).write(&file)?;
            write_input(&store::input_beside(&file), input)?;
            let trial = &finding.failure.trial;
            match self.problem.judging() {
                Judging::Answer => write_over(&store::answer_beside(&file), &trial.answer),
                _ => Ok(()),
            }
        };
        write().with_context(|| format!("cannot save {}", file.display()))?;
        Ok(file)
    }

    /// Saves a bare input that is no failure, and so is not tried again.
    pub fn save_input(&self, input: &[u8]) -> Result<PathBuf> {
        let file = store::input_beside(&store::file_in(&self.folder(), &store::digest([input])));
        let written = fs::create_dir_all(self.folder()).and_then(|()| write_input(&file, input));
        written.with_context(|| format!("cannot save {}", file.display()))?;
        Ok(file)
    }

    pub fn folder(&self) -> PathBuf {
        self.problem.cases_folder()
    }

    /// An outside problem's rules of layout are unknown, so its inputs keep every blank and line end.
    fn keeps_bytes(&self) -> bool {
        self.problem.basis().is_some()
    }

    fn case(&self, finding: &Finding, given: Option<&str>) -> Stored {
        let (failure, basis) = (&finding.failure, self.problem.basis());
        let ProgramFailure { input, trial, .. } = failure;
        let shrinking = match failure.reduction {
            Reduction::None => None,
            reduction if reduction.is_finished() => Some("finished"),
            _ => Some("unfinished"),
        };
        let stdout = &trial.run.stdout;
        let is_wrong = trial.verdict == Verdict::WrongAnswer && trial.transcript.is_none();
        let printed = (is_wrong && stdout.len() <= PRINTED_BYTES)
            .then(|| serde_json::Value::from(String::from_utf8_lossy(stdout)).to_string());
        let labels = [
            ("problem", Some(self.problem.name())),
            ("program", Some(self.program)),
            ("verdict", Some(trial.verdict.name())),
            ("build", Some(self.build)),
            ("given", given),
            ("shrunk-from", finding.test.as_deref()),
            ("group", Some(&*input.group).filter(|name| !name.is_empty())),
            ("shrinking", shrinking),
            ("repeats", (!failure.repeats).then_some("no")),
            ("printed", printed.as_deref()),
            ("origin", basis.map(|_| finding.trust.name())),
            ("unusual", finding.unusual.as_deref()),
            (
                "makers",
                basis.and_then(|basis| basis.generators.as_deref()),
            ),
            (
                "solutions",
                basis.and_then(|basis| basis.solutions.as_deref()),
            ),
            (
                "validator",
                basis.and_then(|basis| basis.validator.as_deref()),
            ),
        ];
        let labels = labels
            .into_iter()
            .filter_map(|(key, value)| Some((key, value?)));
        let labels = labels.chain(input.origin.labels());
        if self.keeps_bytes() {
            return Stored::Bytes(Verbatim {
                labels: labels
                    .map(|(key, value)| (key.into(), value.into()))
                    .collect(),
                input: input.bytes.to_vec(),
            });
        }
        let saved = Saved::new(&Case {
            input: String::from_utf8_lossy(input.bytes.trim_ascii_end()),
            comparison: Comparison::Answers,
        });
        Stored::Text(labels.fold(saved, |saved, (key, value)| saved.with_label(key, value)))
    }

    /// This program's failures and then those of others, each with the newest first. A file that
    /// cannot be used is left alone, and `note` is told why.
    pub fn load(&self, note: impl Fn(String)) -> Result<Vec<Earlier>> {
        let skipping =
            |path: &Path, why: String| note(format!("skipping {}: {why}", path.display()));
        let mut files = Saved::files_in(&self.folder())
            .map_err(|error| skipping(&self.folder(), error.to_string()))
            .unwrap_or_default();
        let modified = |file: &PathBuf| fs::metadata(file).and_then(|file| file.modified()).ok();
        files.sort_by_cached_key(|file| Reverse(modified(file)));

        let (mut own, mut others): (Vec<Earlier>, Vec<Earlier>) = Default::default();
        for file in files {
            let case = Stored::read(&file).map_err(|error| skipping(&file, format!("{error:#}")));
            let Ok(case) = case else { continue };
            // A built-in puzzle and a folder may have one name.
            if matches!(case, Stored::Bytes(_)) != self.keeps_bytes() {
                continue;
            }
            let plain = |program: &str| program.trim_start_matches("./").to_owned();
            let is_own = match case.label("program").map(plain) {
                Some(program) if program == plain(self.program) => true,
                Some(_) if others.len() < MOST_OF_OTHER_PROGRAMS => false,
                _ => continue,
            };
            let origin = Origin::from_labels(|key| Some(printable(case.label(key)?.as_bytes())));
            let group = case.label("group").unwrap_or_default().into();
            let input = Input::new(case.input(), origin).in_group(&group);
            match self.problem.recall(input, &basis(&case))? {
                Ok(input) if is_own => own.push(self.earlier(file, input, true, &case)),
                Ok(input) => others.push(self.earlier(file, input, false, &case)),
                Err(why) if is_own => skipping(&file, why),
                Err(_) => {}
            }
        }
        others.retain(|other| own.iter().all(|own| own.input.bytes != other.input.bytes));
        own.append(&mut others);
        Ok(own)
    }

    fn earlier(&self, file: PathBuf, input: Input, is_own: bool, case: &Stored) -> Earlier {
        let repeats = case.label("repeats") != Some("no");
        let printed = case.label("printed").filter(|_| !repeats);
        let printed = printed.and_then(|text| serde_json::from_str::<String>(text).ok());
        Earlier {
            file,
            input,
            is_own,
            is_unedited: is_own && case.label("build") == Some(self.build),
            has_same_basis: self.problem.basis().is_none_or(|now| *now == basis(case)),
            unusual: case.label("unusual").map(|text| printable(text.as_bytes())),
            verdict: case.label("verdict").unwrap_or_default().to_owned(),
            repeats,
            test: case
                .label("shrunk-from")
                .map(|name| printable(name.as_bytes())),
            reduction: case.label("shrinking").map_or(Reduction::None, |end| {
                let finished = end == "finished";
                Reduction::Earlier { finished }
            }),
            given: case.label("given").map(str::to_owned),
            printed: printed.map(String::into_bytes),
        }
    }
}

fn write_input(file: &Path, input: &[u8]) -> io::Result<()> {
    match fs::read(file) {
        Ok(old) if old == input => Ok(()),
        _ => write_new(file, input),
    }
}

fn basis(case: &Stored) -> Basis {
    let label = |key: &str| case.label(key).map(str::to_owned);
    Basis {
        generators: label("makers"),
        solutions: label("solutions"),
        validator: label("validator"),
    }
}
