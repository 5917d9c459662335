//! Why a program could not be built or run.

use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::language::Language;
use crate::{os, text};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure to judge. A program that runs and misbehaves is an [`End`](crate::End) instead.
///
/// Every message is complete in itself and safe to print on a terminal.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The caller's `stop` flag turned true.
    #[error("interrupted")]
    Interrupted,

    /// The source file cannot be read.
    #[error("cannot read {file}: {cause}")]
    Read {
        /// The path as it was given.
        file: String,
        /// What is wrong with it.
        cause: io::Error,
    },

    /// The file's extension names no supported language.
    #[error(
        "cannot tell the language of {file}: end its name in one of {}, or put the command that runs it \
         in its place:\n  -- {}",
        extensions(),
        command.join(" ")
    )]
    UnknownLanguage {
        /// The path as it was given.
        file: String,
        /// A command that may run it, each word quoted for a shell.
        command: Vec<String>,
    },

    /// A compiler or interpreter is not installed.
    #[error("cannot find {tool} on PATH: install {package}, or add its folder to PATH")]
    MissingTool {
        /// The command that was looked for.
        tool: &'static str,
        /// What provides it.
        package: &'static str,
    },

    /// A compiler or interpreter is installed but fails when asked about itself.
    #[error("{tool} does not work; repair it, or put another first on PATH:\n{message}")]
    BrokenTool {
        /// Where it was found.
        tool: String,
        /// What it said.
        message: String,
    },

    /// A variable that chooses a tool or its flags cannot be used.
    #[error("{name} is set to `{value}`, which {fault}: correct it, or unset it")]
    Variable {
        /// Such as `CXX`.
        name: &'static str,
        /// What it holds.
        value: String,
        /// What is wrong with that.
        fault: &'static str,
    },

    /// The compiler rejected the source.
    #[error("{file} does not compile:\n{message}")]
    Compile {
        /// The path as it was given.
        file: String,
        /// The start of what the compiler said.
        message: String,
    },

    /// A C or C++ source includes a file that the compiler cannot find.
    #[error(
        "{file} includes {header}, which cannot be found: put it in the same folder, \
         or name its folder in CPATH"
    )]
    MissingHeader {
        /// The path as it was given.
        file: String,
        /// As it stands in the `#include`, such as `testlib.h`.
        header: String,
    },

    /// The compiler works, but cannot make a sanitized program that runs here.
    #[error("{file} is not checked for undefined behaviour: {reason}")]
    NoSanitizer {
        /// The path as it was given.
        file: String,
        /// The cause, and what to do about it.
        reason: String,
    },

    /// A Java or Kotlin source compiles, but has nowhere to start.
    #[error("{file} has no main method: add {wanted}")]
    NoMain {
        /// The path as it was given.
        file: String,
        /// What the language needs.
        wanted: &'static str,
    },

    /// The command has no words.
    #[error("the command is empty: name a program to run")]
    EmptyCommand,

    /// An executable cannot be started.
    #[error("cannot start {program}: {reason}")]
    Start {
        /// Its name or path.
        program: String,
        /// The cause, and what to do about it.
        reason: String,
    },

    /// A run failed through no fault of the program's.
    #[error("cannot run {program}: {reason}")]
    Machine {
        /// Its name or path.
        program: String,
        /// The cause, and what to do about it.
        reason: String,
    },

    /// It cannot be told which of a program's files is its input or its output.
    #[error("cannot judge {program}: {reason}")]
    UnclearFiles {
        /// Its path as it was given.
        program: String,
        /// What it does, and what to change.
        reason: String,
    },

    /// The machine refused a temporary file or a process.
    #[error("cannot {action}: {cause}")]
    System {
        /// What was being attempted, and where.
        action: String,
        /// What the system answered.
        cause: io::Error,
    },
}

impl Error {
    /// Whether the language is unknown, or its toolchain is not installed or does not work. Such an
    /// error says nothing about the source, unlike one of compiling.
    pub fn is_missing_toolchain(&self) -> bool {
        matches!(
            self,
            Self::UnknownLanguage { .. } | Self::MissingTool { .. } | Self::BrokenTool { .. }
        )
    }

    /// Fails if the caller has asked us to stop.
    pub(crate) fn if_stopped(stop: &AtomicBool) -> Result<(), Self> {
        if stop.load(Ordering::Relaxed) {
            Err(Self::Interrupted)
        } else {
            Ok(())
        }
    }

    /// For `map_err`: a failure to work with the temporary file or folder at `path`.
    pub(crate) fn temporary(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| match os::remedy_for(&cause) {
            Some(_) => Self::system("keep the program's files", cause),
            None => {
                let action = format!("use {} (TMPDIR chooses another place)", text::path(path));
                Self::System { action, cause }
            }
        }
    }

    /// For `map_err`: a failure to start or reach the process that looks after the program.
    pub(crate) fn supervision(cause: io::Error) -> Self {
        Self::system("supervise the program", cause)
    }

    /// A failure of `action`, with the remedy if the system is short of a resource.
    pub(crate) fn system(action: &str, mut cause: io::Error) -> Self {
        if let Some(remedy) = os::remedy_for(&cause) {
            cause = io::Error::new(cause.kind(), format!("{cause}; {remedy}"));
        }
        let action = action.to_owned();
        Self::System { action, cause }
    }
}

fn extensions() -> String {
    let all = Language::all().map(|language| format!(".{}", language.extension()));
    all.collect::<Vec<_>>().join(" ")
}
