//! The supported languages, and what the judge allows each of them.

use std::path::Path;
use std::time::Duration;

use super::MIB;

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
    /// C, built with `gcc` or `clang`.
    C,
    /// C++17, built with `g++` or `clang++`.
    Cpp,
    /// Java, built with `javac`.
    Java,
    /// Python 3.
    Python,
    /// Rust 2021, built with `rustc`.
    Rust,
}

impl Language {
    /// The name that people write, such as `C++`.
    pub fn name(self) -> &'static str {
        match self {
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Java => "Java",
            Self::Python => "Python",
            Self::Rust => "Rust",
        }
    }

    /// The limits for this language on a problem whose statement gives `base`.
    ///
    /// Some problems grant no `extra_time`; the extra memory applies even then.
    pub fn allowance(self, base: Limits, extra_time: bool) -> Limits {
        let (time_factor, seconds, memory_factor, mebibytes) = match self {
            Self::C | Self::Cpp => (1, 0, 1, 0),
            Self::Java => (2, 1, 2, 16),
            Self::Python => (3, 2, 2, 32),
            Self::Rust => (1, 0, 1, 16),
        };
        let (time_factor, seconds) = if extra_time {
            (time_factor, seconds)
        } else {
            (1, 0)
        };
        let cpu = base.cpu.saturating_mul(time_factor);
        let memory = base.memory.saturating_mul(memory_factor);
        Limits {
            cpu: cpu.saturating_add(Duration::from_secs(seconds)),
            memory: memory.saturating_add(mebibytes * MIB),
        }
    }

    /// The language that a file's extension names.
    pub(super) fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        if extension == "C" {
            return Some(Self::Cpp);
        }
        match extension.to_ascii_lowercase().as_str() {
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" | "c++" | "cp" => Some(Self::Cpp),
            "java" => Some(Self::Java),
            "py" | "py3" | "pyw" => Some(Self::Python),
            "rs" => Some(Self::Rust),
            _ => None,
        }
    }
}
