//! Builds and runs small programs, good and bad, with the real toolchains.

#![cfg(unix)]

/// Ends the test early if one of the tools is missing.
macro_rules! require {
    ($($tool:expr),+) => {
        if !($($crate::toolchain::available($tool))&&+) {
            return;
        }
    };
}

mod building;
mod cache;
mod commands;
mod exceptions;
mod files;
mod fixture;
mod java;
mod languages;
#[cfg(target_os = "linux")]
mod leftovers;
mod recipes;
mod sanitizer;
mod text;
#[path = "../support/toolchain.rs"]
mod toolchain;
mod trouble;
mod verdicts;
mod warm;
mod warm_python;
