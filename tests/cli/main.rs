//! The command line, end to end, each test in a folder of its own.

#[macro_use]
extern crate twincheck_testing;

mod check;
mod check_bad_programs;
mod check_line;
mod check_loop;
mod check_trust;
mod check_workflow;
mod cross;
mod folder;
mod generate;
mod page;
mod readme;
mod review;
mod solve;
mod usage;

use twincheck_testing::main;
