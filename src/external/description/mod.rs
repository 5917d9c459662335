//! What a problem is made of, as plain data. Each reader in `formats` fills one in, and nothing
//! else knows which format it came from.

mod solutions;
mod tests;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
pub use solutions::{Entry, Expectation, KnownSolution};
pub use tests::{Content, FixedTest, Group, TestInput, TestKind};
use twincheck_judge::{Language, Limits, Recipe};

use super::compare::Tolerance;
use super::role::Role;

/// What most judges allow, for a problem that does not say.
const USUAL_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(2),
    memory: 256 << 20,
};

#[derive(Clone, Debug)]
pub struct Description {
    /// Fit for the name of a folder.
    pub name: String,
    /// The folder of a contest package, below which nothing may be written.
    pub package: Option<PathBuf>,
    pub limits: Limits,
    /// How to raise the time limit, if the problem states none.
    pub time_rule: Option<TimeRule>,
    /// The first that builds is trusted. The others are asked before a program is blamed.
    pub solutions: Vec<KnownSolution>,
    /// All the setter's solutions, right and wrong.
    pub entries: Vec<Entry>,
    /// What the build of any solution gets, such as the package's headers.
    pub solution_recipe: Recipe,
    /// Folders whose files the judge adds to a solution in that language, or in any other.
    pub included: Vec<(Option<Language>, PathBuf)>,
    /// A package has one for each command line of its tests.
    pub generators: Vec<Role>,
    /// Programs that print one test each.
    pub singles: Vec<Role>,
    /// All of these must accept an input, and all of the checkers an output.
    pub validators: Vec<Role>,
    pub checkers: Vec<Role>,
    pub interactor: Option<Role>,
    pub tests: Vec<FixedTest>,
    /// The first has the empty name, and holds the inputs that are in no other.
    pub groups: Vec<Group>,
    /// Whether a slower language gets more time and memory.
    pub has_allowances: bool,
    /// Whether the judge runs Python with PyPy.
    pub runs_pypy: bool,
    /// No program is held to less memory than this.
    pub least_memory: u64,
    /// The one input is empty.
    pub output_only: bool,
    /// An input may have several right outputs.
    pub many_answers: bool,
    /// A test's answer may be only a hint for the checker, and no right output.
    pub has_hints_as_answers: bool,
    /// A program is to be judged although nothing gives the right output.
    pub lacks_answers: bool,
    /// What to tell the user if nothing here makes an input.
    pub without_inputs: String,
    /// What the reader took without being told to, or left out.
    pub notes: Vec<String>,
}

/// The time limit is the slowest accepted run times `factor`, rounded up to a multiple of `step`.
#[derive(Clone, Copy, Debug)]
pub struct TimeRule {
    pub factor: f64,
    pub step: Duration,
}

impl Description {
    /// A problem with the usual limits and no parts yet.
    pub fn new(name: &str) -> Self {
        let plain = |c: char| {
            if c.is_alphanumeric() || c == '_' {
                c
            } else {
                '-'
            }
        };
        Description {
            name: name.chars().map(plain).take(60).collect(),
            package: None,
            limits: USUAL_LIMITS,
            time_rule: None,
            solutions: Vec::new(),
            entries: Vec::new(),
            solution_recipe: Recipe::default(),
            included: Vec::new(),
            generators: Vec::new(),
            singles: Vec::new(),
            validators: Vec::new(),
            checkers: Vec::new(),
            interactor: None,
            tests: Vec::new(),
            groups: vec![Group::default()],
            has_allowances: true,
            runs_pypy: false,
            least_memory: 0,
            output_only: false,
            many_answers: false,
            has_hints_as_answers: false,
            lacks_answers: false,
            without_inputs: String::new(),
            notes: Vec::new(),
        }
    }

    pub fn is_package(&self) -> bool {
        self.package.is_some()
    }

    /// The group with this name, or else the first.
    pub fn group(&self, name: &str) -> &Group {
        let named = self.groups.iter().find(|group| *group.name == *name);
        named.unwrap_or(&self.groups[0])
    }

    /// The limits for one run of a program in this language.
    pub fn limits_for(&self, language: Option<Language>) -> Limits {
        let language = language.filter(|_| self.has_allowances);
        let limits = language.map_or(self.limits, |language| {
            language.allowance(self.limits, true)
        });
        Limits {
            memory: limits.memory.max(self.least_memory),
            ..limits
        }
    }

    /// Accepts decimals within this absolute or relative error, unless a checker decides.
    pub fn allow_error(&mut self, error: f64) {
        if !self.checkers.is_empty() {
            let note = "--float has no effect, because the checker decides";
            self.notes.push(note.to_owned());
        }
        for group in &mut self.groups {
            group.comparison.tolerance = Some(Tolerance::of(error));
        }
    }

    /// Trusts `source`, or a copy of it, only if there is nothing else to trust.
    pub fn distrust(&mut self, source: &Path) {
        let Ok(text) = fs::read(source) else { return };
        for solution in &mut self.solutions {
            solution.is_under_test = fs::read(&solution.role.path).is_ok_and(|other| other == text);
        }
        self.solutions
            .sort_by_key(|solution| solution.is_under_test);
    }

    /// The programs that print inputs.
    pub fn makers(&self) -> impl Iterator<Item = &Role> {
        self.generators.iter().chain(&self.singles)
    }

    pub fn roles(&self) -> impl Iterator<Item = &Role> {
        let solutions = self.solutions.iter().map(|solution| &solution.role);
        self.makers()
            .chain(&self.validators)
            .chain(&self.checkers)
            .chain(&self.interactor)
            .chain(solutions)
    }

    pub fn roles_mut(&mut self) -> impl Iterator<Item = &mut Role> {
        let solutions = self.solutions.iter_mut().map(|solution| &mut solution.role);
        let entries = self.entries.iter_mut().map(|entry| &mut entry.role);
        let makers = self.generators.iter_mut().chain(&mut self.singles);
        makers
            .chain(&mut self.validators)
            .chain(&mut self.checkers)
            .chain(solutions)
            .chain(entries)
    }

    /// Every file that belongs to the problem.
    pub fn files(&self) -> Vec<PathBuf> {
        self.roles()
            .map(|role| role.path.as_path())
            .chain(self.tests.iter().flat_map(FixedTest::files))
            .map(Path::to_owned)
            .collect()
    }

    /// Fails if nothing here can make an input, which matters unless the user brings one.
    pub fn require_inputs(&self) -> Result<()> {
        // The samples of `stress` are no search.
        let is_test =
            |test: &FixedTest| matches!(test.kind, TestKind::Official | TestKind::Collected);
        let has_tests = self.output_only || self.tests.iter().any(is_test);
        let has_makers = self.makers().next().is_some() || !self.validators.is_empty();
        ensure!(has_tests || has_makers, "{}", self.without_inputs);
        Ok(())
    }
}
