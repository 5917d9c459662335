//! Cases kept as text.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;
use std::{fs, io};

use twincheck_support::case_file::{self, EXTENSION, LineError, after, alone};
use twincheck_support::{join, write_over};

use crate::case::{Case, Comparison, Step, WalkSeed};
use crate::hash::hash_of;
use crate::text::Parse;
use crate::twins::Twins;

/// The library writes and reads only this format. Format 2 is the command's.
const FORMAT: u32 = 1;
/// A file may ask for no longer a seeded walk than this.
const MOST_STEPS: usize = 10_000_000;

/// A case as readable, versioned text: `Display` writes it and `FromStr` reads it. It holds the
/// input and the moves themselves, so it stays good when a generator changes.
///
/// ```
/// use twincheck_oracle::{Case, Comparison, Saved, Step};
///
/// let script = vec![Step::Apply("e2e4".into()), Step::Undo];
/// let saved = Saved::new(&Case { input: "start", comparison: Comparison::Script(script) });
/// let text = "twincheck-case 1\ninput\n| start\nscript\napply e2e4\nundo\nend\n";
/// assert_eq!(saved.to_string(), text);
/// assert_eq!(text.parse::<Saved>().unwrap().input(), "start");
/// ```
#[derive(Clone, Debug)]
pub struct Saved {
    labels: Vec<(String, String)>,
    case: Case<String>,
    /// The line of the input's start and of each step, in the text that this was read from.
    lines: Vec<usize>,
}

/// Why a saved case cannot be used. Its `Display` names the line and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct SavedError(LineError);

impl Saved {
    /// The text form of `case`.
    pub fn new(case: &Case<impl Display>) -> Self {
        let case = Case {
            input: case.input.to_string(),
            comparison: case.comparison.clone(),
        };
        Saved {
            labels: Vec::new(),
            case,
            lines: Vec::new(),
        }
    }

    /// Adds a line `key: value`. Line breaks in the value become spaces.
    /// Panics unless the key is a word of lower-case letters and hyphens.
    #[must_use]
    pub fn with_label(mut self, key: &str, value: impl Display) -> Self {
        self.labels.push(case_file::new_label(key, value));
        self
    }

    /// The value of the first label with this key.
    pub fn label(&self, key: &str) -> Option<&str> {
        case_file::find_label(&self.labels, key)
    }

    /// The input's text.
    pub fn input(&self) -> &str {
        &self.case.input
    }

    /// Writes a `.case` file into `folder`, atomically, and returns its path. The file is named
    /// after its content, so one case is never saved twice and never replaces another.
    pub fn write_in(&self, folder: &Path) -> io::Result<PathBuf> {
        let text = self.to_string();
        let path = folder.join(format!("{:016x}.{EXTENSION}", hash_of(&text)));
        fs::create_dir_all(folder)?;
        write_over(&path, text)?;
        Ok(path)
    }

    /// The `.case` files in `folder`, sorted. A missing folder has none.
    pub fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
        let entries = match fs::read_dir(folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let mut paths = entries
            .map(|entry| Ok(entry?.path()))
            .collect::<io::Result<Vec<_>>>()?;
        paths.retain(|path| path.extension() == Some(EXTENSION.as_ref()));
        paths.sort();
        Ok(paths)
    }

    /// As [`Twins::load`], for any way to parse the input and with a test's own limit.
    pub(crate) fn load<I>(
        &self,
        twins: &Twins<I>,
        parse: Parse<I>,
        limit: Option<Duration>,
    ) -> Result<Case<I>, SavedError> {
        let error_at = |item: usize, cause: String| {
            let line = self.lines.get(item).copied().unwrap_or(1);
            SavedError(LineError { line, cause })
        };
        let input = parse(self.input()).map_err(|error| {
            let cause = format!("the input that starts here is not valid: {error}");
            error_at(0, cause)
        })?;
        let comparison = self.case.comparison.clone();
        if matches!(comparison, Comparison::Seeded(_)) && twins.planner().is_none() {
            let cause = "a seeded case is only for a model and its operations";
            return Err(error_at(0, cause.to_owned()));
        }
        if let Comparison::Script(steps) = &comparison
            && let Some(index) = twins.first_illegal(limit, &input, steps)
        {
            let cause = format!("{:?} is not legal at this point", steps[index].to_string());
            return Err(error_at(index + 1, cause));
        }
        Ok(Case { input, comparison })
    }
}

impl Display for Saved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}input", case_file::header(FORMAT, &self.labels))?;
        for line in self.case.input.split('\n') {
            writeln!(f, "|{}{line}", if line.is_empty() { "" } else { " " })?;
        }
        match &self.case.comparison {
            Comparison::Answers => writeln!(f, "answers")?,
            Comparison::Tree(depth) => writeln!(f, "tree {depth}")?,
            Comparison::Walk(choices) => writeln!(f, "walk {}", join(choices, " "))?,
            Comparison::Seeded(WalkSeed { seed, index, steps }) => {
                let steps = steps.map_or(String::new(), |steps| format!(" {steps}"));
                writeln!(f, "seeded {seed} {index}{steps}")?;
            }
            Comparison::Script(steps) => {
                writeln!(f, "script")?;
                steps.iter().try_for_each(|step| writeln!(f, "{step}"))?;
            }
        }
        writeln!(f, "end")
    }
}

impl<I: FromStr<Err: Display> + 'static> Twins<I> {
    /// The case in `saved`. It is an error if the input does not parse or the reference does not
    /// allow a step, because such a case would pass without testing anything.
    pub fn load(&self, saved: &Saved) -> Result<Case<I>, SavedError> {
        let parse = |text: &str| text.parse().map_err(|error: I::Err| error.to_string());
        saved.load(self, parse, self.limit)
    }
}

impl FromStr for Saved {
    type Err = SavedError;

    fn from_str(text: &str) -> Result<Self, SavedError> {
        let mut file = case_file::read(text.as_bytes(), FORMAT).map_err(SavedError)?;
        let wanted = "\"answers\", \"script\", \"tree DEPTH\" or \"walk NUMBERS\"";
        let mut comparison = file.rest.expect(wanted, comparison).map_err(SavedError)?;
        let mut lines = vec![file.input_line];
        if let Comparison::Script(steps) = &mut comparison {
            while let Some(step) = file.rest.take(step) {
                steps.push(step);
                lines.push(file.rest.number);
            }
        }
        file.rest.end().map_err(SavedError)?;
        let input = String::from_utf8_lossy(&file.input).into_owned();
        Ok(Saved {
            labels: file.labels,
            case: Case { input, comparison },
            lines,
        })
    }
}

fn comparison(line: &str) -> Option<Comparison> {
    let mut words = line.split_whitespace();
    match (words.next()?, words.collect::<Vec<_>>().as_slice()) {
        ("answers", []) => Some(Comparison::Answers),
        ("script", []) => Some(Comparison::Script(Vec::new())),
        ("tree", [depth]) => depth.parse().ok().map(Comparison::Tree),
        ("walk", choices) => {
            let choices = choices.iter().map(|choice| choice.parse().ok());
            choices.collect::<Option<_>>().map(Comparison::Walk)
        }
        ("seeded", [seed, index, steps @ ..]) => Some(Comparison::Seeded(WalkSeed {
            seed: seed.parse().ok()?,
            index: index.parse().ok()?,
            steps: match steps {
                [] => None,
                [steps] => Some(steps.parse().ok().filter(|&steps| steps <= MOST_STEPS)?),
                _ => return None,
            },
        })),
        _ => None,
    }
}

fn step(line: &str) -> Option<Step> {
    let undo = alone(line, "undo").map(|()| Step::Undo);
    undo.or_else(|| after(line, "apply").map(|name| Step::Apply(name.to_owned())))
}
