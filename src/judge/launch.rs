//! How a built program is started, and what it finds in its folder.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use super::os::Invocation;
use super::scratch::Scratch;
use super::source::Files;
use super::{Error, Limits, MIB, text};

/// The name of each folder between `work/` and the program, which `../` climbs out of.
const LEVEL: &str = "_";

/// The name that a script runs under. Its own, such as `queue.py`, could hide a standard module.
pub const SCRIPT: &str = "Main.py";

#[derive(Debug)]
pub enum Launch {
    /// A command that runs in the user's own directory.
    Command {
        invocation: Invocation,
        directory: PathBuf,
    },
    Native(Invocation),
    /// A script is copied beside its input, where paths built from `__file__` lead.
    Script {
        invocation: Invocation,
        text: String,
        shown_name: String,
    },
    Java {
        java: Invocation,
        classes: PathBuf,
        main_class: String,
    },
}

impl Launch {
    /// How to start the program in a furnished `directory`, and the directory that it runs in.
    pub fn prepare(
        &self,
        mut directory: PathBuf,
        limits: Limits,
    ) -> Result<(Invocation, PathBuf), Error> {
        let script = directory.join(SCRIPT);
        let invocation = match self {
            Self::Command {
                invocation,
                directory: users,
            } => {
                directory.clone_from(users);
                invocation.clone()
            }
            Self::Native(invocation) => invocation.clone(),
            Self::Script {
                invocation, text, ..
            } => {
                fs::write(&script, text).map_err(Error::temporary(&script))?;
                invocation.clone().arg(&script)
            }
            Self::Java {
                java,
                classes,
                main_class,
            } => {
                let heap = heap_flags(limits.memory / 4, limits.memory);
                java.clone()
                    .args(heap)
                    .args(["-Xss512m", "-cp"])
                    .arg(classes)
                    .arg(main_class)
            }
        };
        Ok((invocation, directory))
    }

    /// The stderr of a run in `directory`, with the user's name for the source in place of ours.
    pub fn as_shown(&self, stderr: Vec<u8>, directory: &Path) -> Vec<u8> {
        match self {
            Self::Script { shown_name, .. } => text::replace(
                &stderr,
                directory.join(SCRIPT).as_os_str().as_encoded_bytes(),
                shown_name.as_bytes(),
            ),
            _ => stderr,
        }
    }
}

/// The JVM's first and largest heap sizes, kept within what it can start with.
/// Its defaults would follow the machine's memory, and so would the verdict.
pub fn heap_flags(first: u64, largest: u64) -> [String; 2] {
    [
        format!("-Xms{}m", (first / MIB).clamp(8, 1024)),
        format!("-Xmx{}m", (largest / MIB).clamp(8, 16384)),
    ]
}

/// Clears away the last run's files and lays out `input` under every name that the program needs.
/// Returns the directory to run in, which is deep enough for each `..` to stay inside.
pub fn furnish(scratch: &Scratch, files: &Files, input: &[u8]) -> Result<PathBuf, Error> {
    let names = || files.read.iter().chain(&files.written);
    let climbs = |name| {
        Path::new(name)
            .components()
            .filter(|part| *part == Component::ParentDir)
            .count()
    };
    let mut directory = scratch.work();
    for _ in 0..names().map(climbs).max().unwrap_or(0) {
        empty(&directory, Some(LEVEL)).map_err(Error::temporary(&directory))?;
        directory.push(LEVEL);
    }
    empty(&directory, None).map_err(Error::temporary(&directory))?;

    for name in files.supplied().chain(&files.written) {
        let path = directory.join(name);
        allow_clash(path.parent().map_or(Ok(()), fs::create_dir_all))
            .map_err(Error::temporary(&path))?;
    }
    for name in files.supplied() {
        let path = directory.join(name);
        allow_clash(fs::write(&path, input)).map_err(Error::temporary(&path))?;
    }
    Ok(directory)
}

/// Makes sure that `folder` exists and holds nothing, but for a subfolder to `spare`.
/// The folders themselves stay, because a warm JVM cannot change its directory.
fn empty(folder: &Path, spare: Option<&str>) -> io::Result<()> {
    let entries = match fs::read_dir(folder) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return fs::create_dir_all(folder),
        entries => entries?,
    };
    for entry in entries {
        let entry = entry?;
        if !entry.file_type()?.is_dir() {
            fs::remove_file(entry.path())?;
        } else if spare.is_none_or(|name| entry.file_name() != name) {
            fs::remove_dir_all(entry.path())?;
        }
    }
    Ok(())
}

/// Names are guessed from the source, so one may turn out to be the folder of another.
fn allow_clash(result: io::Result<()>) -> io::Result<()> {
    match result {
        Err(cause) if cause.kind() == ErrorKind::IsADirectory => Ok(()),
        result => result,
    }
}
