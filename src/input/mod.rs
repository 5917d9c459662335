//! An input for a program, and where it came from.

mod origin;
pub mod plan;

use std::sync::Arc;

pub use origin::{Draws, Generated, Origin, Preamble, Replay, Trust};

/// The name of a group of tests. It is empty for an input that is in none.
pub type GroupName = Arc<str>;

/// What a program is given on stdin.
#[derive(Clone, Debug)]
pub struct Input {
    pub bytes: Arc<[u8]>,
    pub origin: Origin,
    /// Whether it reaches a limit of the problem. It then runs in a fresh process, which alone
    /// shows the true time and memory, and in a sanitized build.
    pub at_limit: bool,
    /// Its group decides the flags with which it is validated and graded.
    pub group: GroupName,
}

impl Input {
    pub fn new(bytes: impl Into<Arc<[u8]>>, origin: Origin) -> Self {
        Input {
            bytes: bytes.into(),
            origin,
            at_limit: false,
            group: GroupName::default(),
        }
    }

    pub fn in_group(self, group: &GroupName) -> Self {
        Input {
            group: Arc::clone(group),
            ..self
        }
    }
}
