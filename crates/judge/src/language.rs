//! The supported languages, one row each: their files, and what the judge allows them.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

/// One mebibyte, which is what judges mean by "MB".
pub const MIB: u64 = 1 << 20;

/// What one run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// User and system time, of all threads and child processes together.
    pub cpu: Duration,
    /// Peak resident memory, in bytes.
    pub memory: u64,
}

/// A language that can be built from source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Go,
    Java,
    JavaScript,
    Kotlin,
    Python,
    /// Python 2, which is never steered or run warm.
    Python2,
    /// Python, run by PyPy.
    PyPy,
    Rust,
}

type Words = &'static [&'static str];

struct LanguageRow {
    language: Language,
    name: &'static str,
    /// The usual one comes first.
    extensions: Words,
    /// Commands that run it, without a version at their end.
    interpreters: Words,
    /// The time limit is multiplied by the first number, and the second is added in seconds.
    time: (u32, u64),
    /// The same for the memory limit, in mebibytes.
    memory: (u64, u64),
}

#[rustfmt::skip]
const TABLE: [LanguageRow; 10] = {
    use Language::*;
    const fn row(language: Language, name: &'static str, extensions: Words, interpreters: Words,
                 time: (u32, u64), memory: (u64, u64)) -> LanguageRow {
        LanguageRow { language, name, extensions, interpreters, time, memory }
    }
    [
        row(C,          "C",          &["c"],                             &[],                 (1, 0), (1, 0)),
        row(Cpp,        "C++",        &["cpp", "cc", "cxx", "c++", "cp"], &[],                 (1, 0), (1, 0)),
        row(Go,         "Go",         &["go"],                            &["go"],             (1, 2), (1, 512)),
        row(Java,       "Java",       &["java"],                          &["java"],           (2, 1), (2, 16)),
        row(JavaScript, "JavaScript", &["js", "cjs", "mjs"],              &["node", "nodejs"], (3, 2), (2, 0)),
        row(Kotlin,     "Kotlin",     &["kt"],                            &["kotlin"],         (2, 1), (2, 16)),
        row(Python,     "Python",     &["py", "py3", "pyw"],              &["python", "py"],   (3, 2), (2, 32)),
        row(Python2,    "Python 2",   &["py2"],                           &[],                 (3, 2), (2, 128)),
        row(PyPy,       "PyPy",       &["pypy", "pypy3"],                 &["pypy"],           (3, 2), (2, 128)),
        row(Rust,       "Rust",       &["rs"],                            &[],                 (1, 0), (1, 16)),
    ]
};

impl Language {
    fn row(self) -> &'static LanguageRow {
        let row = TABLE.iter().find(|row| row.language == self);
        row.expect("every language has a row")
    }

    /// The name that people write, such as `C++`.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// The usual extension of its files, without the dot.
    pub fn extension(self) -> &'static str {
        self.row().extensions[0]
    }

    /// Every language, by name.
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|row| row.language)
    }

    /// Whether it is Python 3, whichever interpreter runs it.
    pub fn is_python(self) -> bool {
        matches!(self, Self::Python | Self::PyPy)
    }

    /// The limits for this language on a problem whose statement gives `base`.
    ///
    /// Some problems grant no `extra_time`; the extra memory applies even then.
    pub fn allowance(self, base: Limits, extra_time: bool) -> Limits {
        let (factor, seconds) = self.row().time;
        let longer = base
            .cpu
            .saturating_mul(factor)
            .saturating_add(Duration::from_secs(seconds));
        let cpu = if extra_time { longer } else { base.cpu };
        let (factor, mebibytes) = self.row().memory;
        let memory = base
            .memory
            .saturating_mul(factor)
            .saturating_add(mebibytes * MIB);
        Limits { cpu, memory }
    }

    /// The language that a file's extension names.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = match path.extension()?.to_str()? {
            "C" => "cpp".to_owned(),
            other => other.to_ascii_lowercase(),
        };
        let row = TABLE
            .iter()
            .find(|row| row.extensions.contains(&&*extension));
        row.map(|row| row.language)
    }

    /// The language whose interpreter a command starts, as in `env A=1 python3.12 a.py`.
    pub fn of_command(argv: &[OsString]) -> Option<Self> {
        let mut words = argv.iter().map(|word| word.to_string_lossy());
        let mut behind_env = false;
        loop {
            let word = words.next()?;
            if behind_env && ["-u", "--unset", "-C", "--chdir"].contains(&&*word) {
                words.next();
            } else if !(behind_env && (word.starts_with('-') || word.contains('='))) {
                let name = Path::new(&*word).file_name()?.to_str()?;
                // The version may go on in any way, as in `python3.13t` and `pypy3-c`.
                let name = name
                    .split(|c: char| !c.is_ascii_alphabetic() && c != '_')
                    .next()?;
                if name != "env" {
                    let row = TABLE.iter().find(|row| row.interpreters.contains(&name));
                    return row.map(|row| row.language);
                }
                behind_env = true;
            }
        }
    }
}
