//! Keeps the user's settings from changing what a program does.
//!
//! Variables are removed by name, and the rest pass, since a command may need any of its own.

use std::sync::LazyLock;

use crate::os::{self, Invocation};
use crate::text::lists;

/// The variables that runtimes, the C library and shells obey. A `*` at the end stands for anything.
const REMOVED: &str = "
    LANGUAGE LC_* LOCPATH TZDIR
    CLICOLOR* COLORTERM COLUMNS FORCE_COLOR LINES NO_COLOR TERM
    LD_* DYLD_INSERT_LIBRARIES DYLD_PRINT_* GLIBC_TUNABLES GLIBCXX_* MALLOC_* Malloc* _STDBUF_*
    ASAN_OPTIONS LSAN_OPTIONS MSAN_OPTIONS TSAN_OPTIONS UBSAN_OPTIONS OMP_*
    BASH_ENV BASHOPTS ENV GREP_OPTIONS POSIXLY_CORRECT SHELLOPTS
    PYTHON* PYPY* NODE_* NODEJS_* UV_THREADPOOL_SIZE RUST_*
    CLASSPATH JAVA_OPTS JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS KOTLIN_OPTS _JAVA_*
    GODEBUG GOGC GOMAXPROCS GOMEMLIMIT GORACE GOTRACEBACK
    PERL5OPT PERLIO PERL_UNICODE RUBYOPT";

/// Without these, an installed runtime may not find its own parts.
const NEEDED: &str = "LD_LIBRARY_PATH PYTHONHOME PYTHONPLATLIBDIR PYTHONUSERBASE NODE_ICU_DATA";

/// Kept for a command, which may be made of many files or go through a version manager.
const NEEDED_BY_COMMANDS: &str = "CLASSPATH NODE_PATH NODE_VERSION PYTHON PYTHONPATH";

const SET: [(&str, &str); 8] = [
    ("LANG", os::CONVENTIONS.utf8_locale),
    ("TZ", "UTC0"),
    ("PYTHONUTF8", "1"),
    ("PYTHONIOENCODING", "utf-8"),
    // The order of a set of strings, and so a failure, must repeat.
    ("PYTHONHASHSEED", "0"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    // Node would otherwise open some files by a way that cannot be intercepted.
    ("UV_USE_IO_URING", "0"),
    // Python then says where it was when a signal ends it.
    ("PYTHONFAULTHANDLER", "1"),
];

/// `invocation` in the same surroundings on every machine. Its own changes override these.
pub fn standard(mut invocation: Invocation, is_command: bool) -> Invocation {
    static CHANGES: LazyLock<[Invocation; 2]> = LazyLock::new(|| [false, true].map(changes));
    let changes = &CHANGES[usize::from(is_command)].env;
    invocation.env.splice(..0, changes.iter().cloned());
    invocation
}

fn changes(is_command: bool) -> Invocation {
    let names: Vec<_> = (std::env::vars_os())
        .filter_map(|(name, _)| name.into_string().ok())
        .filter(|name| lists(REMOVED, name) && !lists(NEEDED, name))
        .filter(|name| !(is_command && lists(NEEDED_BY_COMMANDS, name)))
        .collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let cleared = Invocation::default().without_env(&names);
    (SET.iter()).fold(cleared, |changes, (name, value)| changes.env(name, value))
}
