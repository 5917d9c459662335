//! Suggests a command for a file that cannot be built here.

use std::path::{Path, PathBuf};

use twincheck_text::shell;

/// By extension, what runs a file without a separate build.
const RUNNERS: [(&str, &str); 16] = [
    ("awk", "awk -f"),
    ("dart", "dart run"),
    ("exs", "elixir"),
    ("hs", "runghc"),
    ("jar", "java -jar"),
    ("jl", "julia"),
    ("lisp", "sbcl --script"),
    ("lua", "lua"),
    ("ml", "ocaml"),
    ("php", "php"),
    ("pl", "perl"),
    ("r", "Rscript"),
    ("rb", "ruby"),
    ("sh", "bash"),
    ("swift", "swift"),
    ("ts", "deno run --allow-read"),
];

/// The words of a command that may run `path`, quoted for a shell. For a language that has to be
/// compiled, it is the executable that a compiler would make.
pub fn command(path: &Path) -> Vec<String> {
    let extension = path.extension().unwrap_or_default();
    let runner = RUNNERS
        .iter()
        .find(|(known, _)| extension.eq_ignore_ascii_case(known));
    let file = match runner {
        Some(_) if !path.to_string_lossy().starts_with('-') => path.to_owned(),
        _ if runner.is_some() || which::which(Path::new(".").join(path)).is_ok() => explicit(path),
        _ => explicit(&path.with_extension("")),
    };
    let file = shell::quoted(&file);
    let runner = runner.into_iter().flat_map(|(_, words)| words.split(' '));
    runner.map(str::to_owned).chain([file]).collect()
}

/// A path that is taken neither for an option nor for a name to look up.
fn explicit(path: &Path) -> PathBuf {
    Path::new(".").join(path.strip_prefix(".").unwrap_or(path))
}
