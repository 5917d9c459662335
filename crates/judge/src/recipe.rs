//! How a source file is to be built.

use std::path::PathBuf;

use crate::language::Language;

/// The default builds a file as a judge would. Whatever changes a build also changes its place in
/// the cache, and a field that does not apply to the source's language is ignored.
#[derive(Clone, Debug, Default)]
pub struct Recipe {
    /// Where builds are kept. It is created if need be, and may be shared by builds that run at
    /// the same time. By default it is `TWINCHECK_CACHE`, or else the user's own cache.
    pub cache: Option<PathBuf>,
    /// The source itself. The path then only names it, and need not exist.
    pub text: Option<String>,
    /// The language, if it is not to follow from the file's extension.
    pub language: Option<Language>,
    /// The dialect of C or C++ to try first, such as `gnu++23` or `gnu99`.
    pub dialect: Option<String>,
    /// The program's other source files, in C, C++, Go, Java or Kotlin. They are built without the
    /// prelude. Files of another language, such as headers, are ignored.
    pub more_sources: Vec<PathBuf>,
    /// Headers by name and text, found as `"name"` and as `<name>` before any other.
    pub headers: Vec<(String, String)>,
    /// Folders searched for `"x.h"` and `<x.h>` before the source's own.
    pub include_first: Vec<PathBuf>,
    /// Folders searched for `"x.h"` after the source's own, and for `<x.h>` after the system's.
    pub include_last: Vec<PathBuf>,
    /// Code that comes before the source, whose line numbers it leaves alone. C and C++ include it.
    /// Python runs it before each case, in the same process and with globals of its own.
    pub prelude: Option<String>,
    /// More words for the C or C++ compiler, such as `-DNAME=1` or `-Wl,--wrap=rand`.
    pub flags: Vec<String>,
    /// Build C and C++ soon, at the cost of their speed: for programs that do little in a run.
    pub quick: bool,
}
