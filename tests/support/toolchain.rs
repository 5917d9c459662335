//! Lets a test step aside on a machine that lacks a compiler.

use std::collections::BTreeMap;
use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};

/// Whether `tool` is on PATH and works. If not, says that the calling test is skipped.
///
/// # Panics
///
/// If the tool is missing and `TWINCHECK_REQUIRE_TOOLCHAINS` is set.
pub fn available(tool: &str) -> bool {
    static KNOWN: Mutex<BTreeMap<String, bool>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if *known.entry(tool.to_owned()).or_insert_with(|| works(tool)) {
        return true;
    }
    assert!(
        std::env::var_os("TWINCHECK_REQUIRE_TOOLCHAINS").is_none(),
        "{tool} is missing, and TWINCHECK_REQUIRE_TOOLCHAINS forbids skipping"
    );
    let thread = std::thread::current();
    let line = format!(
        "skipped: {} needs {tool}\n",
        thread.name().unwrap_or("a test")
    );
    // Unlike `eprintln!`, this is not captured by the test harness.
    let _ = std::io::stderr().write_all(line.as_bytes());
    false
}

/// Being on PATH is not enough: macOS ships stubs that only offer to install the real thing.
fn works(tool: &str) -> bool {
    let args: &[&str] = match tool {
        // It takes seconds even to give its version.
        "kotlinc" => return which::which(tool).is_ok(),
        "go" => &["version"],
        "java" | "javac" => &["-version"],
        "sh" => &["-c", ":"],
        _ => &["--version"],
    };
    let mut command = Command::new(tool);
    command.args(args).stdin(Stdio::null());
    command.output().is_ok_and(|output| output.status.success())
}
