//! Failures kept from earlier runs, so that the next run tries them first.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use twincheck_oracle::{Case, Comparison, Saved};
use twincheck_store::{self as store, Stored, Verbatim};

use super::problem::{Input, Labels, Problem};
use super::{Failure, Reduction, Verdict};

/// Other programs' failures are good inputs too, but must not crowd out the rest.
const MOST_OF_OTHER_PROGRAMS: usize = 16;
/// A wrong output that cannot be had again is saved, if it is no longer than this.
const PRINTED_BYTES: usize = 64 << 10;
/// The labels that `check` writes. Any other is the problem's.
const KEYS: [&str; 8] = [
    "problem",
    "program",
    "verdict",
    "build",
    "given",
    "shrinking",
    "repeats",
    "printed",
];

/// Whose failures are read and written.
pub struct Author {
    /// The source file or the command, as it is typed.
    pub program: String,
    /// Changes with the program's code, as far as that can be seen.
    pub build: String,
}

pub struct Earlier {
    pub file: PathBuf,
    pub input: Input,
    /// Whether it was this program that failed, and whether it has been left alone since.
    pub is_own: bool,
    pub is_unedited: bool,
    pub verdict: String,
    pub repeats: bool,
    pub reduction: Reduction,
    /// A digest of the `--input` that it was shrunk from.
    pub given: Option<String>,
    /// The wrong output, if it did not repeat.
    pub printed: Option<Vec<u8>>,
}

impl Author {
    /// Saves a failure, and its bare input beside it. One program's failure on one input has one
    /// file, so its name stays the same from run to run.
    pub fn save(
        &self,
        problem: &dyn Problem,
        failure: &Failure,
        given: Option<&str>,
        earlier: &[Earlier],
    ) -> Result<PathBuf> {
        let input = &failure.input.bytes;
        let same = earlier
            .iter()
            .find(|earlier| earlier.is_own && earlier.input.bytes == *input);
        let name = store::digest([self.program.as_bytes(), input]);
        let file = same.map_or_else(
            || store::file_in(&store::folder_of(problem.name()), &name),
            |same| same.file.clone(),
        );
        let write = || {
            self.case(problem, failure, given).write(&file)?;
            let beside = store::input_beside(&file);
            match fs::read(&beside) {
                Ok(old) if *old == **input => Ok(()),
                _ => twincheck_support::write_new(&beside, input),
            }
        };
        write().with_context(|| format!("cannot save {}", file.display()))?;
        Ok(file)
    }

    fn case(&self, problem: &dyn Problem, failure: &Failure, given: Option<&str>) -> Stored {
        let Failure { input, trial, .. } = failure;
        let shrinking = match failure.reduction {
            Reduction::None => None,
            reduction if reduction.is_finished() => Some("finished"),
            _ => Some("unfinished"),
        };
        let stdout = &trial.run.stdout;
        let is_lost = !failure.repeats && trial.verdict == Verdict::WrongAnswer;
        let printed = (is_lost && stdout.len() <= PRINTED_BYTES)
            .then(|| serde_json::Value::from(String::from_utf8_lossy(stdout)).to_string());
        let values = [
            Some(problem.name()),
            Some(&self.program),
            Some(trial.verdict.name()),
            Some(&self.build),
            given,
            shrinking,
            (!failure.repeats).then_some("no"),
            printed.as_deref(),
        ];
        let ours = KEYS.into_iter().zip(values);
        let ours = ours.filter_map(|(key, value)| Some((key.to_owned(), value?.to_owned())));
        let labels: Labels = ours.chain(input.labels.iter().cloned()).collect();
        if problem.keeps_bytes() {
            let input = input.bytes.to_vec();
            return Stored::Bytes(Verbatim { labels, input });
        }
        let saved = Saved::new(&Case {
            input: String::from_utf8_lossy(input.bytes.trim_ascii_end()),
            comparison: Comparison::Answers,
        });
        let label = |saved: Saved, (key, value): &(String, String)| saved.with_label(key, value);
        Stored::Text(labels.iter().fold(saved, label))
    }

    /// The programs' failures on a problem: first this program's, and the newest first.
    /// A file that cannot be used is left alone, and `note` is told why.
    pub fn load(&self, problem: &dyn Problem, note: impl Fn(String)) -> Result<Vec<Earlier>> {
        let skipping =
            |path: &Path, why: String| note(format!("skipping {}: {why}", path.display()));
        let folder = store::folder_of(problem.name());
        let mut files = Saved::files_in(&folder)
            .map_err(|error| skipping(&folder, error.to_string()))
            .unwrap_or_default();
        let modified = |file: &PathBuf| fs::metadata(file).and_then(|file| file.modified()).ok();
        files.sort_by_cached_key(|file| Reverse(modified(file)));

        let (mut own, mut others): (Vec<Earlier>, Vec<Earlier>) = Default::default();
        for file in files {
            let case = Stored::read(&file).map_err(|error| skipping(&file, format!("{error:#}")));
            let Ok(case) = case else { continue };
            let labels: Labels = match &case {
                Stored::Bytes(case) if problem.keeps_bytes() => case.labels.clone(),
                Stored::Text(_) if !problem.keeps_bytes() => Vec::new(),
                // A built-in puzzle and a folder may have one name.
                _ => continue,
            };
            let plain = |program: &str| program.trim_start_matches("./").to_owned();
            let is_own = match case.label("program").map(plain) {
                Some(program) if program == plain(&self.program) => true,
                Some(_) if others.len() < MOST_OF_OTHER_PROGRAMS => false,
                _ => continue,
            };
            let labels = labels
                .into_iter()
                .filter(|(key, _)| !KEYS.contains(&&**key));
            match problem.recall(case.input(), &labels.collect())? {
                Ok(input) => {
                    let list = if is_own { &mut own } else { &mut others };
                    list.push(self.earlier(file, input, is_own, &case));
                }
                Err(why) if is_own => skipping(&file, why),
                Err(_) => {}
            }
        }
        others.retain(|other| own.iter().all(|own| own.input.bytes != other.input.bytes));
        own.append(&mut others);
        Ok(own)
    }

    fn earlier(&self, file: PathBuf, input: Input, is_own: bool, case: &Stored) -> Earlier {
        let printed = case.label("printed");
        let printed = printed.and_then(|text| serde_json::from_str::<String>(text).ok());
        Earlier {
            file,
            input,
            is_own,
            is_unedited: is_own && case.label("build") == Some(&self.build),
            verdict: case.label("verdict").unwrap_or_default().to_owned(),
            repeats: case.label("repeats") != Some("no"),
            reduction: case.label("shrinking").map_or(Reduction::None, |end| {
                let finished = end == "finished";
                Reduction::Earlier { finished }
            }),
            given: case.label("given").map(str::to_owned),
            printed: printed.map(String::into_bytes),
        }
    }
}
