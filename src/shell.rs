//! Words and paths as a terminal shows them and a shell reads them.

use std::path::Path;

use twincheck_text::printable;
pub use twincheck_text::shell::{quoted, split};

/// What stands between two commands. The PowerShell that comes with Windows has no `&&`.
pub const AND_THEN: &str = if cfg!(windows) { "; " } else { " && " };

/// The command for Python 3. On Windows, `python3` is mostly a stub that opens the Store.
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// As [`quoted`], and never mistaken for a flag.
pub fn quoted_path(path: impl AsRef<Path>) -> String {
    match path.as_ref() {
        path if path.as_os_str().as_encoded_bytes().starts_with(b"-") && path != "-" => {
            quoted(Path::new(".").join(path))
        }
        path => quoted(path),
    }
}

/// A path on one line, safe on a terminal.
pub fn shown(path: &Path) -> String {
    let path = path
        .strip_prefix(".")
        .ok()
        .filter(|rest| *rest != "")
        .unwrap_or(path);
    printable(path.as_os_str().as_encoded_bytes()).replace('\n', "\\n")
}

pub fn is_executable(path: &Path) -> bool {
    std::path::absolute(path).is_ok_and(|path| which::which(path).is_ok())
}
