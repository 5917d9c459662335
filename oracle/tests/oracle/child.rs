//! Reruns a test in a process of its own, for what is global: the environment and the panic hook.

use std::process::Command;
use std::{env, thread};

const MARKER: &str = "ORACLE_TEST_CHILD";

pub fn is_child() -> bool {
    env::var_os(MARKER).is_some()
}

/// Runs the calling test again with these variables set, and returns its standard error.
pub fn rerun(variables: &[(&str, &str)]) -> String {
    rerun_with(&["--nocapture"], variables)
}

/// As [`rerun`], but returns only what a passing `cargo test` shows.
pub fn rerun_captured() -> String {
    rerun_with(&[], &[])
}

fn rerun_with(flags: &[&str], variables: &[(&str, &str)]) -> String {
    let output = Command::new(env::current_exe().unwrap())
        .args([thread::current().name().unwrap(), "--exact"])
        .args(flags)
        .env(MARKER, "1")
        .env("RUST_BACKTRACE", "0")
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{errors}");
    errors
}
