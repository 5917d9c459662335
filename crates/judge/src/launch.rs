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

/// Runs a prelude and then a script, which sees what it would have seen if it had been run alone.
const AFTER_PRELUDE: &str = "\
def start():
    import os, sys
    del globals()['start']
    prelude = compile(sys.argv[1], '<prelude>', 'exec')
    del sys.argv[:2]
    globals()['__file__'] = path = sys.argv[0]
    sys.path[0] = os.path.dirname(path)
    exec(prelude, {'__name__': 'prelude'})
    with open(path, 'rb') as file:
        return compile(file.read(), path, 'exec')
exec(start())
";

/// A source that an interpreter runs. It is copied beside its input, where paths built from its
/// own lead.
#[derive(Clone, Debug)]
pub struct Script {
    /// The interpreter and its options.
    pub invocation: Invocation,
    /// The name of the copy.
    pub name: &'static str,
    pub text: String,
    pub shown_name: String,
}

impl Script {
    fn copy_into(&self, directory: &Path) -> Result<PathBuf, Error> {
        let path = directory.join(self.name);
        fs::write(&path, &self.text).map_err(Error::temporary(&path))?;
        Ok(path)
    }
}

#[derive(Debug)]
pub enum Launch {
    /// A command that runs in the user's own directory.
    Command {
        invocation: Invocation,
        directory: PathBuf,
    },
    Native(Invocation),
    Python {
        script: Script,
        /// Code to run before the script, with globals of its own.
        prelude: Option<String>,
    },
    Node(Script),
    Java {
        java: Invocation,
        /// The class path.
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
        let invocation = match self {
            Self::Command {
                invocation,
                directory: users,
            } => {
                directory.clone_from(users);
                invocation.clone()
            }
            Self::Native(invocation) => invocation.clone(),
            Self::Python { script, prelude } => {
                let prelude = prelude.iter().flat_map(|text| ["-c", AFTER_PRELUDE, text]);
                (script.invocation.clone().args(prelude)).arg(script.copy_into(&directory)?)
            }
            Self::Node(script) => (script.invocation.clone())
                // Node's own bounds are a stack of 1 MiB, and a heap that follows the machine.
                .arg(format!(
                    "--stack-size={}",
                    (limits.memory / 2).clamp(MIB, 512 * MIB) >> 10
                ))
                .arg(format!(
                    "--max-old-space-size={}",
                    (limits.memory / MIB).clamp(32, 8192) * 2
                ))
                .arg(script.copy_into(&directory)?),
            Self::Java {
                java,
                classes,
                main_class,
            } => {
                // Resident memory is to decide, so no array fails for the size of a generation.
                // A small young one and slow growth keep garbage from counting for much.
                let young = (limits.memory / 16 / MIB).clamp(2, 64);
                java.clone()
                    .args(heap_flags(
                        limits.memory / 4,
                        limits.memory.saturating_mul(2),
                    ))
                    .args([
                        format!("-Xmn{young}m"),
                        "-XX:MinHeapFreeRatio=15".to_owned(),
                    ])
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
            Self::Python { script, .. } | Self::Node(script) => text::replace(
                &stderr,
                directory.join(script.name).as_os_str().as_encoded_bytes(),
                script.shown_name.as_bytes(),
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
