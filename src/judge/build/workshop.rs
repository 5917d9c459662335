//! Runs compilers, under limits like any other job, and caches what they make.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::cache::{self, Key};
use crate::judge::os::{Invocation, Status};
use crate::judge::scratch::Scratch;
use crate::judge::source::Source;
use crate::judge::watch::{Bounds, Breach};
use crate::judge::{Error, Limits, MIB, text};

const BOUNDS: Bounds = Bounds {
    limits: Limits {
        cpu: Duration::from_secs(60),
        memory: 2048 * MIB,
    },
    sleep: Duration::from_secs(30),
    stdout: 16 * MIB,
    disk: 1024 * MIB,
    // Every thread of a linker would reserve as much as a larger limit.
    stack: None,
};

/// How much of a tool's complaint is read, and how much is shown.
const MESSAGE_BYTES: u64 = 64 << 10;
const MESSAGE_LINES: usize = 30;

/// What a tool printed if it succeeded, and its complaint if it failed.
pub type Said = Result<Vec<u8>, String>;

pub struct Workshop<'a> {
    home: &'a Scratch,
    cache: Option<&'a Path>,
    stop: &'a AtomicBool,
    pub notes: Vec<String>,
}

impl<'a> Workshop<'a> {
    pub fn new(home: &'a Scratch, cache: Option<&'a Path>, stop: &'a AtomicBool) -> Self {
        Self {
            home,
            cache,
            stop,
            notes: Vec::new(),
        }
    }

    /// Creates a folder that lasts as long as the program.
    pub fn folder(&self, name: &str) -> Result<PathBuf, Error> {
        let folder = self.home.path(name);
        fs::create_dir_all(&folder).map_err(Error::temporary(&folder))?;
        Ok(folder)
    }

    /// Writes a file for a compiler to read, and returns its path.
    pub fn write(&self, name: &str, text: &str) -> Result<PathBuf, Error> {
        let path = self.home.work().join(name);
        fs::write(&path, text).map_err(Error::temporary(&path))?;
        Ok(path)
    }

    /// Runs a tool in the user's directory, which is where version managers look for their choice.
    pub fn run(&self, invocation: Invocation) -> Result<Said, Error> {
        let directory = std::env::current_dir().unwrap_or_else(|_| self.home.work());
        self.home.reset_streams(b"")?;
        let account = self
            .home
            .execute(invocation, directory, BOUNDS, self.stop)?;
        let printed = [
            self.home.stdout(BOUNDS.stdout)?,
            self.home.stderr_start(MESSAGE_BYTES)?,
        ];
        let problem = match (account.breach, account.exit.status) {
            (None, Status::Code(0)) => {
                // Old versions of javac give their version on stderr.
                return Ok(Ok(printed
                    .into_iter()
                    .find(|bytes| !bytes.is_empty())
                    .unwrap_or_default()));
            }
            (Some(Breach::Cpu | Breach::Sleep), _) => {
                "the compiler took too long, and was stopped\n"
            }
            (Some(Breach::Memory), _) => {
                "the compiler needed over 2 GiB of memory, and was stopped\n"
            }
            (Some(Breach::Output), _) => "the compiler wrote too much, and was stopped\n",
            (None, _) if printed.iter().all(Vec::is_empty) => "it failed without a message",
            (None, _) => "",
        };
        Ok(Err(problem.to_owned() + &text::printable(&printed.concat())))
    }

    /// Asks a tool about itself.
    pub fn ask(&self, invocation: Invocation) -> Result<Vec<u8>, Error> {
        let tool = text::path(Path::new(&invocation.program));
        self.run(invocation)?.map_err(|message| Error::BrokenTool {
            tool,
            message: text::head(&message, MESSAGE_LINES),
        })
    }

    /// Runs a compiler on `copy`, and reports its errors as errors in the user's own file.
    pub fn compile(
        &self,
        invocation: Invocation,
        source: &Source,
        copy: &Path,
    ) -> Result<Vec<u8>, Error> {
        self.run(invocation)?.map_err(|message| {
            let message = without_warnings(&message)
                .replace(&text::path(copy), &source.shown_name)
                .replace(&text::path(&self.home.work().join("")), "");
            Error::Compile {
                file: source.shown_name.clone(),
                message: text::head(&message, MESSAGE_LINES),
            }
        })
    }

    /// Fills `folder` from the cache, or else by calling `make`, and then caches it.
    pub fn cached(
        &mut self,
        key: Key,
        folder: &Path,
        make: impl FnOnce(&Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Some(cache) = self.cache else {
            return make(self);
        };
        let entry = key.entry(cache);
        if cache::restore(&entry, folder).map_err(Error::temporary(folder))? {
            return Ok(());
        }
        make(self)?;
        if let Err(cause) = cache::store(&entry, folder) {
            self.notes.push(format!(
                "the build is not cached: cannot write to {}: {cause}",
                text::path(cache)
            ));
            self.cache = None;
        }
        Ok(())
    }
}

/// Drops each warning and the source quoted under it, lest they crowd out the errors.
fn without_warnings(message: &str) -> String {
    let mut in_warning = false;
    let is_kept = |line: &&str| {
        if !line.starts_with(' ') {
            in_warning = line.contains(": warning: ") || (in_warning && line.contains(": note: "));
        }
        !in_warning
    };
    message.split_inclusive('\n').filter(is_kept).collect()
}

/// The first of `names` that is on PATH.
pub fn find_tool(names: &[&'static str], package: &'static str) -> Result<PathBuf, Error> {
    let found = names
        .iter()
        .find_map(|name| std::path::absolute(which::which(name).ok()?).ok());
    found.ok_or(Error::MissingTool {
        tool: names[0],
        package,
    })
}
