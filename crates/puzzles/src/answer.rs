//! What a solution prints.

use std::fmt::{self, Display};

use twincheck_text::join;

/// One number a line. They are signed because a wrong solution's may be negative.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer(pub Vec<i64>);

impl From<u32> for Answer {
    fn from(value: u32) -> Self {
        Answer(vec![i64::from(value)])
    }
}

impl Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join(&self.0, "\n"))
    }
}
