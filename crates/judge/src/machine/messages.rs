//! What loaders, shells and runtimes say when the fault is not in the program.

use std::path::Path;

use bstr::ByteSlice;
use twincheck_text::printable;

use super::fresh::FreshRun;
use super::limits;
use crate::job::shortage::{self, quote, remedy};
use crate::os::{self, Termination};
use crate::run::{End, Run};
use crate::text::{Pattern, regex};

const CHECK_NAMES: &str = "check the names in the command, and the folder that you are in";

/// What is said by a program that never reached its first line, and the remedy.
#[rustfmt::skip]
static FALSE_STARTS: [(Pattern, &str); 5] = [
    (Pattern::new("error while loading shared libraries|Error loading shared library\
        |symbol lookup error|version `[^']*' not found|Library not loaded"),
     "install the library, add its folder to LD_LIBRARY_PATH, or build the program here"),
    (Pattern::new("can't open file '|can't find '__main__' module|: No module named [^']\
        |Could not find or load main class|Unable to access jarfile|Invalid or corrupt jarfile\
        |no main manifest attribute|Main method not found|Could not open input file"),
     CHECK_NAMES),
    (Pattern::new("UnsupportedClassVersionError"),
     "run it with the JDK that compiled it"),
    (Pattern::new("(?m)Error occurred during initialization of\
        |Could not create the Java Virtual Machine|: bad option: |^Unknown option\
        |Fatal Python error: (?:init|config|Py_Init|Failed to import)"),
     "repair the runtime, or correct its options"),
    (Pattern::new("(?m)error: compilation failed|^# command-line-arguments\
        |^error: could not compile|\\A  File .*\n(?: .*\n)*(?:Syntax|Indentation|Tab)Error\
        |^SyntaxError: .*\n +at (?:wrapSafe|.*[cC]ompile)"),
     "mend the error in its source"),
];

static MISSING_MODULE: Pattern = Pattern::new(
    "(?m)^ModuleNotFoundError: No module named|^Error(?: .*)?: Cannot find (?:module|package)",
);

/// The system refused the run a process, a thread, a file or memory for the runtime itself.
pub fn shortage(run: &Run) -> Option<String> {
    let largest = os::hard_limits().file_size;
    // The JVM swallows the error and goes on, so the only sign is a stream of just that length.
    if run.stdout.len() as u64 == largest || run.long_stderr.len() as u64 == largest {
        return Some(limits::file_size(largest));
    }
    if run.end == End::Finished {
        run.stderr.find("Exception in thread")?;
    }
    shortage::find(&said(run))
}

/// A part of the program or its runtime is missing, so that no input could have worked.
pub fn never_started(fresh: &FreshRun) -> Option<String> {
    let (run, is_command) = (&fresh.run, fresh.request.source.is_none());
    let End::Crashed(_) = run.end else {
        return None;
    };
    let said = said(run);
    // An import may come after the input has been read.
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
        let mut args = fresh.invocation.args.iter().filter_map(|arg| arg.to_str());
        regex!("(?i)no such file|not found|cannot open|can't open|does not exist").is_match(line)
            && args.any(|arg| {
                arg.contains(['.', '/']) && line.contains(arg) && !Path::new(arg).exists()
            })
    };
    // These are the statuses of shells for a command that they cannot run, or cannot find.
    let shell_gave_up =
        matches!(run.status, Termination::Code(126 | 127 | 9009)) && !said.is_empty();
    let usual = match FALSE_STARTS.iter().find(|(signs, _)| signs.is_match(&said)) {
        Some((_, usual)) => usual,
        None if is_command && (shell_gave_up || said.lines().any(names_a_missing_file)) => {
            CHECK_NAMES
        }
        None => return None,
    };
    let (remedy, said) = (remedy(usual), quote(said));
    Some(format!("it never started; {remedy}\n{said}"))
}

/// Stderr and the start of stdout, which is where a JVM says that it cannot start.
fn said(run: &Run) -> String {
    printable(&[&run.stderr[..], &run.stdout[..run.stdout.len().min(1024)]].concat())
}
