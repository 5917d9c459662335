//! Words and paths as a terminal shows them and a shell reads them.

use std::ffi::OsStr;
use std::path::Path;

use twincheck_text::printable;

/// A word as it must be typed into a shell, and safe to print.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    let bytes = word.as_ref().as_encoded_bytes();
    let text = printable(bytes);
    if text.as_bytes() == bytes && !text.contains(['\n', '\t']) {
        return shlex::try_quote(&text).map_or_else(|_| text.clone(), String::from);
    }
    // Bash, zsh and the POSIX shell of 2024 read escapes in this form.
    let escaped = |&byte: &u8| match byte {
        b' '..=b'~' if !b"'\\".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("$'{}'", bytes.iter().map(escaped).collect::<String>())
}

/// As [`quoted`], and never mistaken for a flag.
pub fn quoted_path(path: impl AsRef<Path>) -> String {
    match path.as_ref() {
        path if path.as_os_str().as_encoded_bytes().starts_with(b"-") && path != "-" => {
            quoted(Path::new(".").join(path))
        }
        path => quoted(path),
    }
}

/// The words of a command line, or `None` if a quote is left open.
pub fn split(line: &str) -> Option<Vec<String>> {
    shlex::split(line)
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
