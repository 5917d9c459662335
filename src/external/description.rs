//! What a problem is made of, as plain data. Each reader in `formats` fills one in, and nothing
//! else knows which format it came from.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use twincheck_judge::{Language, Limits};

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
    pub limits: Limits,
    /// The first that builds is trusted. The others are asked before a program is blamed.
    pub solutions: Vec<KnownSolution>,
    pub generators: Vec<Role>,
    /// Programs that print one test each.
    pub singles: Vec<Role>,
    pub validator: Option<Role>,
    pub checker: Option<Role>,
    pub tests: Vec<FixedTest>,
    /// The error allowed in a decimal, absolute or relative. A checker overrides it.
    pub float: Option<f64>,
    pub blanks: Blanks,
    /// Whether a slower language gets more time and memory.
    pub has_allowances: bool,
    /// No program is held to less memory than this.
    pub least_memory: u64,
    /// The one input is empty.
    pub output_only: bool,
    /// An input may have several right outputs.
    pub many_answers: bool,
    /// What to tell the user if nothing here makes an input.
    pub without_inputs: String,
    /// What the reader took without being told to.
    pub notes: Vec<String>,
}

/// What the judge makes of the blanks in an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blanks {
    /// Only the tokens count, and a checker sees the output as it is.
    Any,
    /// Blanks at the ends of lines and of the output are removed, also for a checker. The others
    /// count, although a line break may stand for one.
    Trimmed,
}

/// A solution that is said to be right.
#[derive(Clone, Debug)]
pub struct KnownSolution {
    pub role: Role,
    /// Whether it is meant to keep to the problem's limits, as a brute force is not.
    pub is_fast: bool,
    /// Whether it is the very program that is being checked.
    pub is_under_test: bool,
}

/// A test that is the same every time.
#[derive(Clone, Debug)]
pub struct FixedTest {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

impl KnownSolution {
    pub fn new(role: Role, is_fast: bool) -> Self {
        KnownSolution {
            role,
            is_fast,
            is_under_test: false,
        }
    }
}

impl Description {
    /// A problem with the usual limits and no parts yet.
    pub fn new(name: String) -> Self {
        Description {
            name,
            limits: USUAL_LIMITS,
            solutions: Vec::new(),
            generators: Vec::new(),
            singles: Vec::new(),
            validator: None,
            checker: None,
            tests: Vec::new(),
            float: None,
            blanks: Blanks::Any,
            has_allowances: true,
            least_memory: 0,
            output_only: false,
            many_answers: false,
            without_inputs: String::new(),
            notes: Vec::new(),
        }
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
            .chain(&self.validator)
            .chain(&self.checker)
            .chain(solutions)
    }

    pub fn roles_mut(&mut self) -> impl Iterator<Item = &mut Role> {
        let solutions = self.solutions.iter_mut().map(|solution| &mut solution.role);
        let makers = self.generators.iter_mut().chain(&mut self.singles);
        makers
            .chain(&mut self.validator)
            .chain(&mut self.checker)
            .chain(solutions)
    }

    /// Every file that belongs to the problem.
    pub fn files(&self) -> Vec<PathBuf> {
        let tests =
            (self.tests.iter()).flat_map(|test| [&test.input].into_iter().chain(&test.answer));
        self.roles()
            .map(|role| &role.path)
            .chain(tests)
            .cloned()
            .collect()
    }

    /// Fails if nothing here can make an input, which matters unless the user brings one.
    pub fn require_inputs(&self) -> Result<()> {
        let has_tests = self.output_only || !self.tests.is_empty();
        let has_makers = self.makers().next().is_some() || self.validator.is_some();
        ensure!(has_tests || has_makers, "{}", self.without_inputs);
        Ok(())
    }
}
