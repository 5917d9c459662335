//! The differential suite. Its name sorts first, so that a broken engine is reported here, shrunk
//! and saved, before other tests trip over it.

#[macro_use]
extern crate twincheck_testing;

mod bulk;
mod common;
mod corpus;
mod deep;
mod faults;
mod inputs;
mod kept_cases;
mod laws;
mod lines;
mod numbers;
mod properties;
mod reader;
mod samples;
mod soundness;
mod sweeps;

use twincheck_testing::main;
