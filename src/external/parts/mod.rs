//! Which file plays which role. Nothing is built or run here.

mod beside;
mod folder;
mod metadata;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
pub use beside::Roles;
use twincheck_judge::{Language, Limits, printable};

/// What most judges allow, for a problem that does not say.
const USUAL_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(2),
    memory: 256 << 20,
};

/// A test that is the same every time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fixed {
    pub path: PathBuf,
    pub answer: Option<PathBuf>,
}

/// The files that a problem is made of, and its terms.
#[derive(Clone, Debug)]
pub struct Parts {
    /// Fit for the name of a folder.
    pub name: String,
    pub limits: Limits,
    /// The error allowed in a decimal, absolute or relative. A checker overrides it.
    pub float: Option<f64>,
    /// What was taken without being named.
    pub notes: Vec<String>,
    /// The first that builds is trusted. The others are asked before a program is blamed.
    pub correct: Vec<PathBuf>,
    pub generators: Vec<PathBuf>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub tests: Vec<Fixed>,
    /// Programs that print one test each.
    pub singles: Vec<PathBuf>,
    /// The problem folder, if the parts come from one.
    pub folder: Option<PathBuf>,
    /// Tags such as `cpp14`, for files whose extension does not say enough.
    pub(super) dialects: BTreeMap<PathBuf, String>,
    /// The one input is empty.
    pub(super) output_only: bool,
    /// An input may have several right outputs.
    pub(super) many_answers: bool,
    /// The program under test, if it is one of the correct solutions.
    pub(super) under_test: Option<PathBuf>,
}

impl Parts {
    fn named(name: String) -> Self {
        Parts {
            name,
            limits: USUAL_LIMITS,
            float: None,
            notes: Vec::new(),
            correct: Vec::new(),
            generators: Vec::new(),
            validator: None,
            checker: None,
            tests: Vec::new(),
            singles: Vec::new(),
            folder: None,
            dialects: BTreeMap::new(),
            output_only: false,
            many_answers: false,
            under_test: None,
        }
    }

    /// Trusts `source`, or a copy of it, only if there is nothing else to trust.
    #[must_use]
    pub fn without(mut self, source: &Path) -> Self {
        let Ok(text) = fs::read(source) else {
            return self;
        };
        let is_source = |path: &PathBuf| fs::read(path).is_ok_and(|other| other == text);
        if let Some(at) = self.correct.iter().position(is_source) {
            let same = self.correct.remove(at);
            self.correct.retain(|path| !is_source(path));
            self.correct.push(same.clone());
            self.under_test = Some(same);
        }
        self
    }

    /// Every file that has a role.
    pub fn files(&self) -> Vec<PathBuf> {
        let programs = [&self.correct, &self.generators, &self.singles]
            .into_iter()
            .flatten();
        let tests = self
            .tests
            .iter()
            .flat_map(|test| [&test.path].into_iter().chain(&test.answer));
        programs
            .chain(&self.validator)
            .chain(&self.checker)
            .chain(tests)
            .cloned()
            .collect()
    }

    /// Fails if nothing here can make an input, which matters unless the user brings one.
    pub fn require_inputs(&self) -> Result<()> {
        let has_tests = self.output_only || self.tests.len() + self.singles.len() > 0;
        if has_tests || !self.generators.is_empty() || self.validator.is_some() {
            return Ok(());
        }
        match &self.folder {
            Some(folder) => bail!(
                "{} has no inputs: it needs a generator, a validator or a test such as sample_1.in",
                shown(folder)
            ),
            None => bail!(
                "there is no generator: name a program that prints a random input with --gen, \
                 or save it as gen.py or gen.cpp beside the solution"
            ),
        }
    }
}

/// A path on one line, safe on a terminal.
pub(super) fn shown(path: &Path) -> String {
    let path = path
        .strip_prefix(".")
        .ok()
        .filter(|rest| *rest != "")
        .unwrap_or(path);
    printable(path.as_os_str().as_encoded_bytes()).replace('\n', "\\n")
}

/// The files in `folder`, and the links to files, by name.
fn files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        paths.push(entry?.path());
    }
    // A broken link stays, so that a missing checker is an error and not a silent change of rules.
    paths.retain(|path| !path.is_dir());
    paths.sort();
    Ok(paths)
}

/// A file's name up to its last dot, in lower case.
fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().to_lowercase()
}

/// Whether the name says that it is slow on purpose.
pub(super) fn is_brute(path: &Path) -> bool {
    ["brute", "naive", "slow"]
        .iter()
        .any(|word| stem(path).contains(word))
}

/// Whether the extension is that of a language. One that is unsupported gets its error later.
fn is_source(path: &Path) -> bool {
    Language::of(path).is_some() || path.extension().is_some_and(|extension| extension == "cs")
}

pub(super) fn is_executable(path: &Path) -> bool {
    std::path::absolute(path).is_ok_and(|path| which::which(path).is_ok())
}

/// Keeps the programs among `paths`. An executable beside its own source is an old build of it.
fn programs(paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    let (mut sources, others): (Vec<_>, Vec<_>) =
        paths.into_iter().partition(|path| is_source(path));
    let stems: Vec<String> = sources.iter().map(|path| stem(path)).collect();
    // The name counts too, because on some file systems every file is marked executable.
    let named_so = |path: &Path| {
        path.extension()
            .is_none_or(|end| end == "exe" || end == "sh")
    };
    let stands_alone =
        |path: &PathBuf| named_so(path) && is_executable(path) && !stems.contains(&stem(path));
    sources.extend(others.into_iter().filter(stands_alone));
    sources
}

/// The only one of `found`, if there is any.
fn at_most_one(found: Vec<PathBuf>, role: &str, remedy: &str) -> Result<Option<PathBuf>> {
    if found.len() > 1 {
        let names: Vec<String> = found.iter().map(|path| shown(path)).collect();
        bail!("{} could each be the {role}: {remedy}", names.join(" and "));
    }
    Ok(found.into_iter().next())
}
