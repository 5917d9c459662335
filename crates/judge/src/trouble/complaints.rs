//! What loaders, shells and runtimes say when the trouble is not in the program.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::{Incident, limits, quote};
use crate::{End, Run, os, text};

pub const FULL_DISK: [&str; 3] = ["o space left on device", "isk quota exceeded", "EDQUOT"];

/// What is said when the system refuses something, whenever that happens, and the remedy.
const SHORTAGES: [(&[&str], &str); 3] = [
    (
        &[
            "can't start new thread",
            "unable to create native thread",
            "unable to create new native thread",
            "failed to create new OS thread",
            "failed to spawn thread",
            "pthread_create failed",
            "esource temporarily unavailable",
            "Cannot fork",
            "Out of system resources",
        ],
        "raise `ulimit -u`, lower --jobs, or have it ask for a smaller stack",
    ),
    (
        &[
            "insufficient memory for the Java Runtime",
            "failed to reserve page summary memory",
            "Failed to reserve virtual memory",
            "Could not reserve enough space",
            "virtual memory exhausted",
            "failed to map segment from shared object",
        ],
        "free some memory, or lower --jobs",
    ),
    (
        &["oo many open files in system"],
        "close other programs, or lower --jobs",
    ),
];

/// What is said by a program that never reached its first line, and the remedy.
static FALSE_STARTS: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    [
        (
            "error while loading shared libraries|Error loading shared library|symbol lookup error\
             |version `[^']*' not found|Library not loaded",
            "install the library, add its folder to LD_LIBRARY_PATH, or build the program here",
        ),
        (
            "can't open file '|can't find '__main__' module|: No module named [^']\
             |Could not find or load main class|Unable to access jarfile|Invalid or corrupt jarfile\
             |no main manifest attribute|Main method not found|Could not open input file",
            "check the names in the command, and the folder that you are in",
        ),
        (
            "UnsupportedClassVersionError",
            "run it with the JDK that compiled it",
        ),
        (
            "Error occurred during initialization of|Could not create the Java Virtual Machine\
             |Fatal Python error: (?:init|config|Py_Init|Failed to import)|: bad option: |^Unknown option",
            "repair the runtime, or correct its options",
        ),
        (
            "error: compilation failed|^# command-line-arguments|^error: could not compile\
             |\\A  File .*\n(?: .*\n)*(?:Syntax|Indentation|Tab)Error\
             |^SyntaxError: .*\n +at (?:wrapSafe|.*[cC]ompile)",
            "mend the error in its source",
        ),
    ]
    .into_iter()
    .map(|(pattern, remedy)| (regex(pattern), remedy))
    .collect()
});

/// An import may come after the input has been read.
static MISSING_MODULE: LazyLock<Regex> = LazyLock::new(|| {
    regex("^ModuleNotFoundError: No module named|^Error(?: .*)?: Cannot find (?:module|package)")
});

static NO_SUCH_FILE: LazyLock<Regex> =
    LazyLock::new(|| regex("(?i)no such file|not found|cannot open|can't open|does not exist"));

fn regex(pattern: &str) -> Regex {
    Regex::new(&format!("(?m){pattern}")).expect("the pattern is valid")
}

/// The system refused the run a process, a thread, a file or memory for the runtime itself.
pub fn shortage(run: &Run) -> Option<String> {
    let caps = os::caps();
    // The JVM swallows the error, and goes on.
    if [&run.stdout, &run.transcript]
        .iter()
        .any(|bytes| bytes.len() as u64 == caps.file_size)
    {
        return Some(limits::file_size(caps.file_size));
    }
    if run.end == End::Finished {
        text::find(&run.stderr, b"Exception in thread")?;
    }
    refusal(&said(run))
}

/// The remedy, if what a program or a compiler `said` shows that the system refused it something.
pub fn refusal(said: &str) -> Option<String> {
    let caps = os::caps();
    let files =
        (caps.open_files < 1024).then_some((&["oo many open files"][..], "raise `ulimit -n`"));
    let mut shortages = SHORTAGES.into_iter().chain(files);
    shortages.find_map(|(signs, remedy)| {
        let line = said
            .lines()
            .find(|line| signs.iter().any(|sign| line.contains(sign)))?;
        let remedy = limits::remedy(remedy);
        Some(format!(
            "the system is short of a resource; {remedy}\n{}",
            quote(line.as_bytes())
        ))
    })
}

/// A part of the program or its runtime is missing, so that no input could have worked.
pub fn never_started(
    Incident {
        run,
        invocation,
        source,
        ..
    }: &Incident,
) -> Option<String> {
    let End::Crashed(_) = run.end else {
        return None;
    };
    let said = said(run);
    if let Some(found) = MISSING_MODULE.find(&said) {
        let line = said[found.start()..].lines().next()?;
        return Some(format!(
            "{line}; check the name, or install it for this interpreter"
        ));
    }
    if run.read_stdin == Some(true) {
        return None;
    }
    let names_a_missing_file = |line: &str| {
        let mut args = invocation.args.iter().filter_map(|arg| arg.to_str());
        NO_SUCH_FILE.is_match(line)
            && args.any(|arg| {
                arg.contains(['.', '/']) && line.contains(arg) && !Path::new(arg).exists()
            })
    };
    // A shell's statuses for a command that it cannot run, and one that it cannot find.
    let shell_gave_up = matches!(run.status, os::Termination::Code(126 | 127)) && !said.is_empty();
    let remedy = match FALSE_STARTS.iter().find(|(signs, _)| signs.is_match(&said)) {
        Some((_, remedy)) => remedy,
        None if source.is_none() && (shell_gave_up || said.lines().any(names_a_missing_file)) => {
            FALSE_STARTS[1].1
        }
        None => return None,
    };
    Some(format!(
        "it never started; {}\n{}",
        limits::remedy(remedy),
        quote(said.as_bytes())
    ))
}

/// A JVM that cannot start says so on stdout.
fn said(run: &Run) -> String {
    text::printable(&[&run.stderr[..], &run.stdout[..run.stdout.len().min(1024)]].concat())
}
