//! The command line, end to end, each test in a folder of its own.

mod check;
mod check_bad_programs;
mod check_line;
mod check_loop;
mod check_trust;
mod check_workflow;
mod cross;
mod folder;
mod generate;
mod readme;
mod review;
mod solve;
#[path = "../support/toolchain.rs"]
mod toolchain;
mod usage;
