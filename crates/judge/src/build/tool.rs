//! Finds compilers and interpreters, and tells one from another without starting it if it can.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::cache::Key;
use super::dependency::stamp;
use super::workshop::Workshop;
use crate::os::Invocation;
use crate::{Error, text};

/// The first of `names` that is on PATH.
pub fn find(names: &[&'static str], package: &'static str) -> Result<PathBuf, Error> {
    let found = names.iter().find_map(|name| on_path(name.as_ref()));
    found.ok_or(Error::MissingTool {
        tool: names[0],
        package,
    })
}

fn on_path(name: &Path) -> Option<PathBuf> {
    std::path::absolute(which::which(name).ok()?).ok()
}

/// The command in a variable such as `CXX`, which may have arguments, if that is set.
pub fn chosen(variable: &'static str) -> Result<Option<Invocation>, Error> {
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
pub fn words_of(variable: &'static str) -> Result<Vec<String>, Error> {
    let value = std::env::var_os(variable).unwrap_or_default();
    let words = value.to_str().and_then(shlex::split);
    words.ok_or_else(|| bad_variable(variable, "cannot be split into words"))
}

fn bad_variable(name: &'static str, fault: &'static str) -> Error {
    let value = text::path(std::env::var_os(name).unwrap_or_default().as_ref());
    Error::Variable { name, value, fault }
}

/// The file behind `program`, if that is the tool itself and does not hand over to another, as
/// scripts, version managers, compiler caches and Apple's stubs do.
pub fn itself(program: &Path) -> Option<PathBuf> {
    const TOOLS: [&str; 8] = [
        "gcc", "g++", "clang", "go", "java", "node", "python", "pypy",
    ];
    let real = fs::canonicalize(program).ok()?;
    let mut start = [0; 2];
    File::open(&real).ok()?.read_exact(&mut start).ok()?;
    let name = real.file_name()?.to_str()?;
    let is_tool = |part: &str| TOOLS.iter().any(|tool| part.starts_with(tool));
    let hands_over = start == *b"#!"
        || !name.split('-').any(is_tool)
        || real.parent()?.ends_with("shims")
        || (cfg!(target_os = "macos") && real.starts_with("/usr/bin"));
    (!hands_over).then_some(real)
}

/// A key that differs between tools and between their versions.
pub fn identify(workshop: &Workshop, tool: &Invocation, ask_version: &str) -> Result<Key, Error> {
    let key = Key::new()
        .with_words([&tool.program])
        .with_words(&tool.args);
    Ok(match itself(tool.program.as_ref()) {
        Some(real) => with_file(key, &real),
        None => {
            let version = workshop.ask(tool.clone().arg(ask_version))?;
            with_file(key.with(version), tool.program.as_ref())
        }
    })
}

/// Adds the place and the present state of a file.
pub fn with_file(key: Key, path: &Path) -> Key {
    key.with_words([path]).with(stamp(path).unwrap_or_default())
}

/// The file that a tool has named on a line of its `answer`.
pub fn path_in(answer: &str) -> Option<PathBuf> {
    let mut paths = answer.lines().map(PathBuf::from);
    paths.find(|path| path.is_absolute() && path.is_file())
}
