//! Builds and runs small programs, good and bad, with the real toolchains.

#[macro_use]
extern crate twincheck_testing;

#[cfg(target_os = "linux")]
mod beside;
#[cfg(unix)]
mod building;
#[cfg(unix)]
mod cache;
#[cfg(unix)]
mod commands;
#[cfg(unix)]
mod exceptions;
#[cfg(unix)]
mod exchange;
#[cfg(unix)]
mod files;
#[cfg_attr(not(unix), allow(dead_code))]
mod fixture;
mod java;
#[cfg(unix)]
mod languages;
#[cfg(target_os = "linux")]
mod leftovers;
#[cfg(unix)]
mod machine;
#[cfg(target_os = "linux")]
mod output_files;
#[cfg(unix)]
mod recipes;
#[cfg(unix)]
mod sanitizer;
mod text;
#[cfg(unix)]
mod verdicts;
#[cfg(unix)]
mod warm;
#[cfg(target_os = "linux")]
mod warm_native;
#[cfg(unix)]
mod warm_python;
#[cfg(windows)]
mod windows;

#[cfg(not(unix))]
left_out!("its programs are written for Unix":
    building, cache, commands, exceptions, exchange, files, languages,
    machine, recipes, sanitizer, verdicts, warm, warm_python,
);
#[cfg(not(target_os = "linux"))]
left_out!("needs Linux": beside, leftovers, output_files, warm_native);

use twincheck_testing::main;
