//! A role: one of a problem's programs, its arguments, and how it is spoken to.

use std::path::PathBuf;

use twincheck_judge::{Language, Recipe};

use crate::input::GroupName;
use crate::shell::shown;

/// In a generator's arguments, this stands for the seed.
pub const SEED: &str = "{seed}";

#[derive(Clone, Debug)]
pub struct Role {
    /// A source file, an executable, a `.ctd` script, or a folder with a `build` or `run` script.
    pub path: PathBuf,
    /// What reports call it. It is not the path if the program is built from a copy.
    pub name: String,
    /// What its build needs besides the source.
    pub recipe: Recipe,
    pub args: Vec<Argument>,
    pub protocol: Protocol,
    /// For a generator, the group of tests that its inputs belong to.
    pub group: GroupName,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    Text(String),
    /// The name of a file that holds this text.
    File(Stream),
    /// The name of a file in which an interactor writes what the checker is to grade.
    Result,
    /// The name of a folder in which it may leave its reason, as `judgemessage.txt`.
    Feedback,
}

impl Argument {
    /// As the manual writes it.
    pub fn name(&self) -> &str {
        match self {
            Argument::Text(word) => word,
            Argument::File(Stream::Input) => "INPUT",
            Argument::File(Stream::Output) => "OUTPUT",
            Argument::File(Stream::Answer) => "ANSWER",
            Argument::Result => "RESULT",
            Argument::Feedback => "FEEDBACK_DIR/",
        }
    }
}

/// One of the texts that belong to a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Input,
    /// What the program under test printed.
    Output,
    /// What it should have printed.
    Answer,
}

#[derive(Clone, Copy, Debug)]
pub struct Protocol {
    pub stdin: Stream,
    /// The exit statuses by which it accepts, or says that it has done its work.
    pub successes: &'static [i32],
    /// The exit statuses by which it rejects. Any other is its own failure.
    pub rejections: &'static [i32],
}

impl Protocol {
    pub const PLAIN: Protocol = Protocol {
        stdin: Stream::Input,
        successes: &[0],
        rejections: &[],
    };
    /// In testlib, 7 awards points, and the rejections are a wrong answer, a wrong format, surplus
    /// output and an output that ends early.
    const TESTLIB: Protocol = Protocol {
        stdin: Stream::Input,
        successes: &[0, 7],
        rejections: &[1, 2, 4, 8],
    };
}

impl Role {
    /// A program that reads the input on stdin and takes no arguments, as a solution does.
    pub fn new(path: PathBuf) -> Self {
        Role {
            name: shown(&path),
            path,
            recipe: Recipe::default(),
            args: Vec::new(),
            protocol: Protocol::PLAIN,
            group: GroupName::default(),
        }
    }

    /// A program that prints an input, given a seed.
    pub fn generator(path: PathBuf) -> Self {
        Role::new(path).with_words([SEED])
    }

    pub fn with_words(self, words: impl IntoIterator<Item: Into<String>>) -> Self {
        let args = words.into_iter().map(|word| Argument::Text(word.into()));
        Role {
            args: args.collect(),
            ..self
        }
    }

    /// As a checker by testlib's convention.
    pub fn into_checker(self) -> Self {
        let files = [Stream::Input, Stream::Output, Stream::Answer];
        Role {
            args: files.map(Argument::File).into(),
            protocol: Protocol::TESTLIB,
            ..self
        }
    }

    /// As an interactor by testlib's convention, without the answer that it may take last.
    pub fn into_interactor(self) -> Self {
        Role {
            args: vec![Argument::File(Stream::Input), Argument::Result],
            protocol: Protocol::TESTLIB,
            ..self
        }
    }

    /// Its arguments that are text.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.args.iter().filter_map(|argument| match argument {
            Argument::Text(word) => Some(word.as_str()),
            _ => None,
        })
    }

    pub fn takes_seed(&self) -> bool {
        self.words().any(|word| word.contains(SEED))
    }

    /// Follows a tag such as `cpp14`, for a file whose extension does not say enough.
    pub fn set_dialect(&mut self, tag: &str) {
        let year = |prefix: &str| {
            tag.strip_prefix(prefix)
                .filter(|year| year.parse::<u8>().is_ok())
        };
        (self.recipe.language, self.recipe.dialect) = match (year("cpp"), year("c")) {
            (Some(year), _) => (Some(Language::Cpp), Some(format!("gnu++{year}"))),
            (_, Some(year)) => (Some(Language::C), Some(format!("gnu{year}"))),
            _ if tag == "pypy3" && which::which(tag).is_ok() => (Some(Language::PyPy), None),
            _ => (None, None),
        };
    }

    /// Its recipe, with what all roles of the problem share.
    pub fn recipe_with(&self, shared: &Recipe) -> Recipe {
        Recipe {
            cache: shared.cache.clone(),
            quick: shared.quick,
            include_last: [&self.recipe.include_last[..], &shared.include_last].concat(),
            ..self.recipe.clone()
        }
    }
}
