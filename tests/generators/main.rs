//! Inputs from generators and validators. A predicate on the text stands in for a wrong solution.

#[macro_use]
extern crate twincheck_testing;

mod backwards;
#[cfg(unix)]
mod commands;
mod fixture;
mod hooks;
mod loops;
mod modes;
mod search;
mod trouble;

#[cfg(not(unix))]
left_out!("needs Unix, for its shell": commands);

use twincheck_testing::main;
