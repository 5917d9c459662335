//! Python: finds the real interpreter and checks the syntax.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::builder::Builder;
use super::cache::{self, Cache, Key};
use super::tool::{self, Tools};
use crate::error::{Error, Result};
use crate::job::Scratch;
use crate::language::Language;
use crate::os::{self, Invocation};
use crate::run::{Launch, Script};
use crate::source::file_use;
use crate::text::Pattern;
use crate::warm::Warm;
use crate::warm::python::WarmPython;

/// The name that a script runs under. Its own, such as `queue.py`, could hide a standard module.
pub const NAME: &str = "Main.py";

const SITE_MODULE: &str = include_str!("sitecustomize.py");

pub const CHECK_SYNTAX: &str = "\
import sys
try:
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
except Exception as error:
    import traceback
    sys.exit(''.join(traceback.format_exception_only(type(error), error)))
";

/// This works in Python 2 too. On Windows, `print` would encode the path in an old code page.
const PRINT_EXECUTABLE: &str =
    "import os, sys; os.write(1, getattr(os, 'fsencode', str)(sys.executable + os.linesep))";

/// Matches a source that asks for PyPy, by its `#!` line or by a module that only PyPy has.
static WANTS_PYPY: Pattern =
    Pattern::new(r"\A#!.*pypy|(?m)^(?:import|from) +(?:pypyjit|__pypy__)\b");

/// Also sets the language to PyPy, if that is what runs it.
pub fn build(builder: &mut Builder) -> Result<Launch> {
    let source = builder.source;
    let wants_pypy = source.language == Language::PyPy || WANTS_PYPY.is_match(&source.text);
    let is_pypy = |program: &Path| Language::of_command(&[program.into()]) == Some(Language::PyPy);
    let pypy = || tool::find(&["pypy3"], "PyPy").ok().filter(|_| wants_pypy);
    let mut interpreter = match (tool::chosen("PYTHON")?, pypy()) {
        (Some(chosen), pypy) if pypy.is_none() || is_pypy(chosen.program.as_ref()) => chosen,
        (_, Some(pypy)) => Invocation::new(pypy),
        _ => Invocation::new(tool::find(os::CONVENTIONS.python_names, "Python 3")?),
    };
    let program = real_interpreter(&interpreter, builder.tools, builder.cache.as_ref())?;
    let real = fs::canonicalize(&program).unwrap_or_else(|_| program.clone());
    if is_pypy(&real) {
        builder.built.language = Some(Language::PyPy);
    } else if wants_pypy {
        let note = "the source is meant for PyPy, but pypy3 is not on PATH, so CPython runs it";
        builder.built.notes.push(note.to_owned());
    }
    // Words such as those of `uv run python` are for the wrapper, and options are for Python.
    let is_option = |word: &OsString| word.as_encoded_bytes().starts_with(b"-");
    if program != interpreter.program && !interpreter.args.first().is_some_and(is_option) {
        interpreter.args.clear();
    }
    interpreter.program = program.into();
    let key = Key::new().with_file(&real).with_words(&interpreter.args);
    let mut interpreter = interpreter.args(["-W", "ignore", "-B"]);
    let text = without_encoding_line(&source.text);
    builder.cached(key.with(&text), "checked", |builder, _| {
        let copy = builder.write(NAME, &text)?;
        // `-I` keeps `traceback` from importing a `token.py` that is in the user's directory.
        let check = (interpreter.clone()).args(["-I", "-S", "-X", "utf8", "-c", CHECK_SYNTAX]);
        builder.compile(check.arg(&copy), &copy)
    })?;
    if file_use::in_source(source) {
        let folder = source.folder().as_os_str().as_encoded_bytes();
        let module = format!("{SITE_MODULE}\n\nsearch_last(bytes({folder:?}))\n");
        let module = builder.write("sitecustomize.py", &module)?;
        interpreter = interpreter.env("PYTHONPATH", module.parent().unwrap_or(&module));
    }
    let script = Script {
        interpreter,
        name: NAME,
        text,
        prelude: builder.recipe.prelude.clone(),
    };
    builder.built.warm = (os::CONVENTIONS.can_fork).then(|| Warm::new(WarmPython(script.clone())));
    Ok(Launch::Python(script))
}

/// The interpreter behind `program`, if that is a version manager's script standing in for Python.
/// Such a shim costs several times as much as the run itself.
pub fn behind_shim(program: &Path) -> Option<PathBuf> {
    let is_python = Language::of_command(&[program.into()])?.is_python();
    if !is_python || !program.parent()?.ends_with("shims") {
        return None;
    }
    let (home, stop) = (&Scratch::new().ok()?, &AtomicBool::new(false));
    real_interpreter(&Invocation::new(program), Tools { home, stop }, None).ok()
}

/// The interpreter that `found` starts. What pyenv has chosen is kept in the `cache`.
pub fn real_interpreter(
    found: &Invocation,
    tools: Tools,
    cache: Option<&Cache>,
) -> Result<PathBuf> {
    let program = Path::new(&found.program);
    if tool::real_file(program).is_some() {
        return Ok(program.to_owned());
    }
    let choice = pyenv_choice(program).filter(|_| found.args.is_empty());
    let entry = (cache.zip(choice)).map(|(cache, key)| cache.path(&key, "shim"));
    let known = entry.as_deref().and_then(cache::load::<String>);
    if let Some(real) = known.and_then(|answer| tool::path_in(&answer)) {
        return Ok(real);
    }
    let answer = match tools.ask(found.clone().args(["-E", "-c", PRINT_EXECUTABLE])) {
        Err(Error::BrokenTool { .. }) if tool::may_be_installer(program) => {
            let (tool, package) = (os::CONVENTIONS.python_names[0], "Python 3");
            return Err(Error::MissingTool { tool, package });
        }
        answer => answer?,
    };
    if let Some(entry) = entry {
        let _ = cache::store(&entry, &answer);
    }
    Ok(tool::path_in(&answer).unwrap_or_else(|| program.to_owned()))
}

/// All that pyenv chooses an interpreter by, if `shim` is one of its own.
fn pyenv_choice(shim: &Path) -> Option<Key> {
    let root = shim.parent()?.parent()?;
    if !fs::read_to_string(shim).ok()?.contains("PYENV_ROOT") {
        return None;
    }
    let installed = fs::metadata(root.join("versions")).ok()?.modified().ok()?;
    let here = std::env::current_dir().ok()?;
    let start = std::env::var_os("PYENV_DIR").map_or(here.clone(), |folder| here.join(folder));
    // pyenv climbs the shell's idea of the directory, which may lead through links.
    let logical = PathBuf::from(std::env::var_os("PWD").unwrap_or_default());
    let folders = (start.ancestors().chain(here.ancestors())).chain(logical.ancestors());
    let files = folders.map(|folder| folder.join(".python-version"));
    let choices = files.chain([root.join("version")]).flat_map(fs::read);
    let key = Key::new()
        .with_file(shim)
        .with(format!("{installed:?}"))
        .with_variables(&["PYENV_VERSION", "PATH"]);
    Some(choices.fold(key, Key::with))
}

/// Disarms a declaration such as `# coding: cp949`, since the text is now UTF-8.
pub fn without_encoding_line(text: &str) -> String {
    let mut lines: Vec<_> = text.split_inclusive('\n').collect();
    for line in lines.iter_mut().take(2) {
        if line.trim_start().starts_with('#') && line.contains("coding") {
            *line = "#\n";
        }
    }
    lines.concat()
}
