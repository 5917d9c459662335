//! Where an input came from, which decides how far it is trusted.

use std::sync::Arc;

use super::plan::DrawPlan;

#[derive(Clone, Debug)]
pub enum Origin {
    /// A built-in puzzle made it, or read it and checked it against every rule.
    Puzzle,
    /// The user gave it with `--input`.
    User,
    /// It is the fixed test with this name.
    Test(String),
    Generator(Generated),
    /// Only the validator vouches for it, and no input of another origin is known to fail. It, or the
    /// failure that it was shrunk from, came from running the validator backwards or from editing a test.
    Validator,
    /// It is an edit of a failing input, which the validator has accepted.
    Edited,
}

/// The run of a generator that printed an input.
#[derive(Clone, Debug)]
pub struct Generated {
    /// The generator's file name.
    pub name: String,
    pub draws: Draws,
    /// A shell command for a plain run with the same seed.
    pub command: Option<String>,
    /// It is not saved, so a saved case has none.
    pub replay: Option<Arc<Replay>>,
}

/// Who chose a generator's random numbers, from the most trusted to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Draws {
    /// The generator itself.
    Plain,
    /// twincheck chose the sizes, or shrank such an input, but brought about no coincidence.
    Ordinary,
    /// twincheck, with no regard for what the generator would print by itself.
    Steered,
}

/// What vouches for an input. Users know it as the origin of a counterexample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trust {
    Given,
    Plain,
    Validated,
    /// Nothing does, so a failure on it is only a difference, which the user must judge.
    Steered,
}

impl Trust {
    /// As in reports, JSON and saved cases.
    pub fn name(self) -> &'static str {
        match self {
            Trust::Given => "given",
            Trust::Plain => "plain",
            Trust::Validated => "validated",
            Trust::Steered => "steered",
        }
    }
}

/// All that it takes to print an input again.
#[derive(Clone, Debug)]
pub struct Replay {
    /// The generator's place among those of the problem.
    pub generator: usize,
    pub plan: DrawPlan,
    pub preamble: Option<Arc<Preamble>>,
}

/// The start of a run that prints many tests in one input, when only the last few are wanted. It is
/// drawn before the plan's own values, and then cut from the output and from the recorded draws.
#[derive(Debug)]
pub struct Preamble {
    pub values: Vec<i128>,
    /// What those values print: the count of tests, and the tests that are cut.
    pub text: Vec<u8>,
    /// How many tests follow it.
    pub kept: usize,
}

impl Replay {
    pub fn new(generator: usize, plan: DrawPlan) -> Self {
        Replay {
            generator,
            plan,
            preamble: None,
        }
    }

    pub fn with_plan(&self, plan: DrawPlan) -> Self {
        Replay {
            plan,
            preamble: self.preamble.clone(),
            ..*self
        }
    }
}

impl Origin {
    /// How far the input is trusted in a problem that does, or does not, validate every input.
    pub fn trust(&self, is_validated: bool) -> Trust {
        match self {
            _ if self.is_given() => Trust::Given,
            _ if is_validated => Trust::Validated,
            Origin::Generator(run) if run.draws != Draws::Steered => Trust::Plain,
            _ => Trust::Steered,
        }
    }

    /// Whether a person chose this very input, which is then worth a long wait.
    pub fn is_given(&self) -> bool {
        matches!(self, Origin::User | Origin::Test(_))
    }

    /// Whether twincheck had a hand in the input, so that the problem's own programs may never
    /// have been meant for it.
    pub fn is_contrived(&self) -> bool {
        match self {
            Origin::Puzzle | Origin::User | Origin::Test(_) => false,
            Origin::Generator(run) => run.draws != Draws::Plain,
            Origin::Validator | Origin::Edited => true,
        }
    }

    pub fn replay(&self) -> Option<&Replay> {
        match self {
            Origin::Generator(run) => run.replay.as_deref(),
            _ => None,
        }
    }

    /// The file or the command that gives the input.
    pub fn source(&self) -> Option<&str> {
        match self {
            Origin::Test(name) => Some(name),
            Origin::Generator(run) => Some(run.command.as_ref().unwrap_or(&run.name)),
            _ => None,
        }
    }

    /// The labels that stand for it in a saved case.
    pub fn labels(&self) -> Vec<(&'static str, &str)> {
        match self {
            Origin::Puzzle => Vec::new(),
            Origin::User => vec![("made-by", "user")],
            Origin::Test(name) => vec![("test", name)],
            Origin::Validator => vec![("found-by", "validator")],
            Origin::Edited => vec![("made-by", "edits")],
            Origin::Generator(run) => {
                let draws = match run.draws {
                    Draws::Plain => "plain",
                    Draws::Ordinary => "ordinary",
                    Draws::Steered => "steered",
                };
                let mut labels = vec![("generator", run.name.as_str()), ("draws", draws)];
                labels.extend(
                    run.command
                        .as_deref()
                        .map(|line| ("generator-command", line)),
                );
                labels
            }
        }
    }

    /// The inverse of [`labels`](Self::labels), for a case of an outside problem.
    pub fn from_labels(label: impl Fn(&str) -> Option<String>) -> Origin {
        let generated = |draws: Draws| {
            Origin::Generator(Generated {
                name: label("generator").unwrap_or_default(),
                draws,
                command: label("generator-command"),
                replay: None,
            })
        };
        match (label("draws").as_deref(), label("made-by").as_deref()) {
            _ if label("found-by").is_some() => Origin::Validator,
            (Some("backwards"), _) | (_, Some("edits")) => Origin::Edited,
            (Some("plain"), _) => generated(Draws::Plain),
            (Some("ordinary"), _) => generated(Draws::Ordinary),
            (Some(_), _) => generated(Draws::Steered),
            (None, _) => label("test").map_or(Origin::User, Origin::Test),
        }
    }
}
