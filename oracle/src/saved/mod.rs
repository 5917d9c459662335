//! Cases kept as text.

mod read;

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{fs, io};

use twincheck_support::{join, write_over};

use crate::case::{Case, Comparison, Step};
use crate::hash::hash_of;
use crate::isolation::{Ended, Limit, isolate};
use crate::text::Parse;
use crate::twins::Twins;

const MAGIC: &str = "twincheck-case";
const VERSION: &str = "1";
const EXTENSION: &str = "case";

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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedError {
    line: usize,
    cause: String,
}

impl Display for SavedError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for SavedError {}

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
        assert!(read::is_key(key), "{key:?} cannot be the key of a label");
        let value = value.to_string().replace(['\r', '\n'], " ");
        self.labels.push((key.to_owned(), value.trim().to_owned()));
        self
    }

    /// The value of the first label with this key.
    pub fn label(&self, key: &str) -> Option<&str> {
        let label = self.labels.iter().find(|(own, _)| own == key);
        label.map(|(_, value)| value.as_str())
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
        paths.retain(|path| {
            path.extension()
                .is_some_and(|extension| extension == EXTENSION)
        });
        paths.sort();
        Ok(paths)
    }

    fn error_at(&self, item: usize, cause: String) -> SavedError {
        SavedError {
            line: self.lines.get(item).copied().unwrap_or(1),
            cause,
        }
    }
}

impl Display for Saved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{MAGIC} {VERSION}")?;
        self.labels
            .iter()
            .try_for_each(|(key, value)| writeln!(f, "{key}: {value}"))?;
        writeln!(f, "input")?;
        for line in self.case.input.split('\n') {
            writeln!(f, "|{}{line}", if line.is_empty() { "" } else { " " })?;
        }
        match &self.case.comparison {
            Comparison::Answers => writeln!(f, "answers")?,
            Comparison::Tree(depth) => writeln!(f, "tree {depth}")?,
            Comparison::Walk(choices) => writeln!(f, "walk {}", join(choices, " "))?,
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
        self.load_with(saved, parse, self.limit)
    }
}

impl<I> Twins<I> {
    pub(crate) fn load_with(
        &self,
        saved: &Saved,
        parse: Parse<I>,
        limit: Option<Limit>,
    ) -> Result<Case<I>, SavedError> {
        let input = parse(saved.input()).map_err(|error| {
            saved.error_at(
                0,
                format!("the input that starts here is not valid: {error}"),
            )
        })?;
        if let Comparison::Script(steps) = &saved.case.comparison
            && let Some(index) = self.first_illegal(&input, steps, limit)
        {
            let cause = format!("{:?} is not legal at this point", steps[index].to_string());
            return Err(saved.error_at(index + 1, cause));
        }
        Ok(Case {
            input,
            comparison: saved.case.comparison.clone(),
        })
    }

    fn first_illegal(&self, input: &I, steps: &[Step], limit: Option<Limit>) -> Option<usize> {
        let Some(pair) = &self.pair else {
            return (!steps.is_empty()).then_some(0);
        };
        let Some(limit) = limit else {
            return pair.first_illegal(input, steps);
        };
        match isolate(limit, &|| false, |_| pair.first_illegal(input, steps)) {
            Ended::Returned(index) => index,
            // A reference that hangs or crashes is a finding for the comparison to report.
            Ended::Died(_) | Ended::Abandoned => None,
        }
    }
}
