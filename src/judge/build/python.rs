//! Python: finds the real interpreter and checks the syntax. There is nothing to cache.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::workshop::{Workshop, find_tool};
use crate::judge::Error;
use crate::judge::launch::{Launch, SCRIPT};
use crate::judge::os::Invocation;
use crate::judge::scratch::Scratch;
use crate::judge::source::Source;

const CHECK_SYNTAX: &str = "\
import sys, traceback
try:
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
except Exception as error:
    sys.exit(''.join(traceback.format_exception_only(type(error), error)))
";

pub fn build(source: &Source, workshop: &Workshop) -> Result<Launch, Error> {
    let found = find_tool(&["python3", "python", "pypy3"], "Python 3")?;
    let invocation = Invocation::new(real_interpreter(&found, workshop)?)
        .args(["-W", "ignore", "-B"])
        .env("PYTHONUTF8", "1")
        .env("PYTHONIOENCODING", "utf-8")
        // The order of a set of strings, and so a failure, must repeat.
        .env("PYTHONHASHSEED", "0")
        .without_env(&[
            "PYTHONINSPECT",
            "PYTHONOPTIMIZE",
            "PYTHONUNBUFFERED",
            "FORCE_COLOR",
            "PYTHON_COLORS",
        ]);
    let text = without_encoding_line(&source.text);
    let copy = workshop.write(SCRIPT, &text)?;
    // Isolated, so that a `token.py` in the user's directory is not imported by `traceback`.
    let check = invocation
        .clone()
        .args(["-I", "-X", "utf8", "-c", CHECK_SYNTAX])
        .arg(&copy);
    workshop.compile(check, source, &copy)?;
    Ok(Launch::Script {
        invocation,
        text,
        shown_name: source.shown_name.clone(),
    })
}

/// The interpreter behind `program`, if that is a version manager's script standing in for Python.
/// Such a shim costs several times as much as the run itself.
pub fn behind_shim(program: &Path) -> Option<PathBuf> {
    let name = program
        .file_name()?
        .to_str()?
        .trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    if !["python", "pypy"].contains(&name) || !program.parent()?.ends_with("shims") {
        return None;
    }
    let mut start = [0; 2];
    File::open(program).ok()?.read_exact(&mut start).ok()?;
    if start != *b"#!" {
        return None;
    }
    let (home, stop) = (Scratch::new().ok()?, AtomicBool::new(false));
    real_interpreter(program, &Workshop::new(&home, None, &stop)).ok()
}

fn real_interpreter(found: &Path, workshop: &Workshop) -> Result<PathBuf, Error> {
    let answer =
        workshop.ask(Invocation::new(found).args(["-c", "import sys; print(sys.executable)"]))?;
    let answer = String::from_utf8_lossy(&answer);
    let real = answer
        .lines()
        .last()
        .map(Path::new)
        .filter(|path| path.is_absolute() && path.is_file());
    Ok(real.unwrap_or(found).to_owned())
}

/// Disarms a declaration such as `# coding: cp949`, since the text is now UTF-8.
fn without_encoding_line(text: &str) -> String {
    let lines = text.split_inclusive('\n').enumerate();
    lines
        .map(|(number, line)| {
            let declares =
                number < 2 && line.trim_start().starts_with('#') && line.contains("coding");
            if declares { "#\n" } else { line }
        })
        .collect()
}
