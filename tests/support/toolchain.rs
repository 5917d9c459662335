//! Lets a test step aside on a machine that lacks a compiler.
//!
//! If `TWINCHECK_REQUIRE_TOOLCHAINS` is set, a missing tool fails the test instead.

use std::collections::BTreeMap;
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};

use crate::harness::{LEFT_OUT, fail, ignore};

/// Ends the calling test as ignored, unless `tool` is on PATH and works.
pub fn require(tool: &str) {
    if !available(tool) {
        ignore(&format!("needs {tool}"));
    }
}

/// Ends the calling test as ignored on Windows, for want of `what`.
pub fn require_unix(what: &str) {
    if !cfg!(unix) {
        ignore(&format!("needs Unix, for {what}"));
    }
}

/// Whether `tool` is on PATH and works, for a test that goes through several languages. If not,
/// the test can go on with the others and can still fail, but at best it is shown as ignored.
pub fn available(tool: &str) -> bool {
    if matches!(tool, "sh" | "bash") {
        require_unix("its shell");
    }
    static KNOWN: Mutex<BTreeMap<String, bool>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if *known.entry(tool.to_owned()).or_insert_with(|| works(tool)) {
        return true;
    }
    if std::env::var_os("TWINCHECK_REQUIRE_TOOLCHAINS").is_some() {
        fail(&format!(
            "{tool} is missing, and TWINCHECK_REQUIRE_TOOLCHAINS is set"
        ));
    }
    LEFT_OUT.set(Some(format!("a part of it needs {tool}")));
    false
}

/// Being on PATH is not enough: macOS ships stubs that only offer to install the real thing.
fn works(tool: &str) -> bool {
    let args: &[&str] = match tool {
        "python3" if cfg!(windows) => return works("python") || works("py"),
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
