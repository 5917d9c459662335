//! Inputs from generators and validators. A predicate on the text stands in for a wrong solution.

mod backwards;
mod fixture;
mod hooks;
mod search;
#[path = "../support/toolchain.rs"]
mod toolchain;
mod trouble;
