//! An input for a program, and where it came from.

mod origin;
pub mod plan;

use std::sync::Arc;

pub use origin::{Draws, Generated, Origin, Replay, Trust};

/// What a program is given on stdin.
#[derive(Clone, Debug)]
pub struct Input {
    pub bytes: Arc<[u8]>,
    pub origin: Origin,
    /// Whether it reaches a limit of the problem. It then runs in a fresh process, which alone
    /// shows the true time and memory, and in a sanitized build.
    pub at_limit: bool,
}

impl Input {
    pub fn new(bytes: impl Into<Arc<[u8]>>, origin: Origin) -> Self {
        Input {
            bytes: bytes.into(),
            origin,
            at_limit: false,
        }
    }
}
