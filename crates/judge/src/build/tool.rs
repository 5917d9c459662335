//! Finds and runs compilers and interpreters, and tells one version from another.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use twincheck_text::{printable, shell};

use super::cache::Key;
use super::diagnostics;
use crate::error::{Error, Result};
use crate::job::{Bounds, Breach, Scratch, execute};
use crate::language::{Limits, MIB};
use crate::os::{self, Invocation, Termination};
use crate::text::{self, regex};

const BOUNDS: Bounds = Bounds {
    limits: Limits {
        cpu: Duration::from_secs(120),
        memory: 2048 * MIB,
    },
    sleep: Duration::from_secs(30),
    stdout: 16 * MIB,
    disk: 1024 * MIB,
    // Every thread of a linker would reserve as much as a larger limit.
    stack: None,
};

/// How much of what a tool prints is read.
const MESSAGE_BYTES: u64 = 256 << 10;

/// Runs compilers and interpreters during a build, under bounds like any other job.
#[derive(Clone, Copy)]
pub struct Tools<'a> {
    pub home: &'a Scratch,
    pub stop: &'a AtomicBool,
}

impl Tools<'_> {
    /// What a tool printed if it succeeded, and its error message if it failed.
    ///
    /// It runs in the user's directory, which is where version managers look for their choice.
    pub fn run(self, invocation: Invocation) -> Result<Result<String, String>> {
        let directory = std::env::current_dir().unwrap_or_else(|_| self.home.work());
        self.home.reset_streams(b"")?;
        // Its messages are parsed, and its locale decides how it reads the names of files.
        let invocation = invocation
            .env("LC_ALL", os::CONVENTIONS.utf8_locale)
            .env("LANGUAGE", "C");
        let job = self.home.job(invocation, directory, BOUNDS);
        let end = execute(self.home, job, BOUNDS, self.stop)?;
        let printed = self.home.printed(MESSAGE_BYTES)?;
        let problem = match end.breach {
            None if end.exit.status == Termination::Code(0) => {
                return Ok(Ok(String::from_utf8_lossy(&printed).into()));
            }
            Some(Breach::Cpu | Breach::Sleep) => "the compiler took too long, and was stopped\n",
            Some(Breach::Memory) => "the compiler needed over 2 GiB of memory, and was stopped\n",
            Some(Breach::Output) => "the compiler wrote too much, and was stopped\n",
            None if printed.is_empty() => "it failed without a message",
            None => "",
        };
        Ok(Err(problem.to_owned() + &printable(&printed)))
    }

    /// Asks a tool about itself.
    pub fn ask(self, invocation: Invocation) -> Result<String> {
        let tool = text::path(&invocation.program);
        self.run(invocation)?.map_err(|message| Error::BrokenTool {
            tool,
            message: text::head(&message, diagnostics::LINES),
        })
    }

    /// A key that differs between tools and between their versions.
    pub fn identify(self, tool: &Invocation, ask_version: &str) -> Result<Key> {
        let key = Key::new()
            .with_words([&tool.program])
            .with_words(&tool.args);
        Ok(match real_file(tool.program.as_ref()) {
            Some(real) => key.with_file(&real),
            None => (key.with(self.ask(tool.clone().arg(ask_version))?))
                .with_file(tool.program.as_ref()),
        })
    }
}

/// The first of `names` that is on PATH. What may be only an offer to install it comes last.
pub fn find(names: &[&'static str], package: &'static str) -> Result<PathBuf> {
    let all = || (names.iter().flat_map(which::which_all).flatten()).flat_map(std::path::absolute);
    let found = all().find(|path| !may_be_installer(path));
    found.or_else(|| all().next()).ok_or(Error::MissingTool {
        tool: names[0],
        package,
    })
}

pub fn may_be_installer(program: &Path) -> bool {
    let folder = program.parent().zip(os::CONVENTIONS.installer_folder);
    folder.is_some_and(|(folder, name)| folder.ends_with(name))
}

fn on_path(name: &Path) -> Option<PathBuf> {
    std::path::absolute(which::which(name).ok()?).ok()
}

/// The command in a variable such as `CXX`, which may have arguments, if that is set.
pub fn chosen(variable: &'static str) -> Result<Option<Invocation>> {
    let whole = std::env::var_os(variable).unwrap_or_default();
    if let Some(program) = on_path(whole.as_ref()) {
        return Ok(Some(Invocation::new(program)));
    }
    let words = words_of(variable)?;
    let Some((name, args)) = words.split_first() else {
        return Ok(None);
    };
    let program = on_path(name.as_ref());
    let program = program.ok_or_else(|| bad_variable(variable, "names no program"))?;
    Ok(Some(Invocation::new(program).args(args)))
}

/// The words of a variable such as `CXXFLAGS`, split as a shell would.
pub fn words_of(variable: &'static str) -> Result<Vec<String>> {
    let value = std::env::var_os(variable).unwrap_or_default();
    let words = value.to_str().and_then(shell::split);
    words.ok_or_else(|| bad_variable(variable, "cannot be split into words"))
}

fn bad_variable(name: &'static str, fault: &'static str) -> Error {
    let value = text::path(std::env::var_os(name).unwrap_or_default());
    Error::Variable { name, value, fault }
}

/// The file behind `program`, if that is the tool itself and does not hand over to another, as
/// scripts, version managers, compiler caches and Apple's stubs do.
pub fn real_file(program: &Path) -> Option<PathBuf> {
    const TOOLS: [&str; 8] = [
        "gcc", "g++", "clang", "go", "java", "node", "python", "pypy",
    ];
    let real = dunce::canonicalize(program).ok()?;
    let mut start = [0; 2];
    File::open(&real).ok()?.read_exact(&mut start).ok()?;
    let name = real.file_name()?.to_str()?;
    let is_tool = |part: &str| TOOLS.iter().any(|tool| part.starts_with(tool));
    let hands_over = start == *b"#!"
        || regex!(r"(?i)\.(?:bat|cmd)$").is_match(name)
        || may_be_installer(program)
        || !name.split('-').any(is_tool)
        || real.parent()?.ends_with("shims")
        || (os::CONVENTIONS.stub_folder).is_some_and(|stubs| real.starts_with(stubs));
    (!hands_over).then_some(real)
}

/// The option that has a C compiler link a program with a judge's stack, where one is needed.
pub fn stack_option() -> Option<String> {
    (os::CONVENTIONS.linked_stack).map(|bytes| format!("-Wl,-stack_size,{bytes:#x}"))
}

/// The file that a tool has named on a line of its `answer`.
pub fn path_in(answer: &str) -> Option<PathBuf> {
    let mut paths = answer.lines().map(PathBuf::from);
    paths.find(|path| path.is_absolute() && path.is_file())
}
