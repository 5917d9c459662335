//! Passes that propose shorter scripts. The oracle runs them, since only it can test a script.

mod deletion;
mod operations;

pub use deletion::deletions;
pub use operations::{OPERATION_PASSES, OperationPass, Planned};
