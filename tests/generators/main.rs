//! Inputs from generators and validators. A predicate on the text stands in for a wrong solution.

#[macro_use]
extern crate twincheck_testing;

mod backwards;
mod commands;
mod fixture;
mod hooks;
mod loops;
mod modes;
mod search;
mod trouble;

use twincheck_testing::main;
