//! Judges a user's program on a [`Problem`](problem::Problem): finds a failure, shrinks it, and
//! says what it is like. Start reading at [`check`].

pub mod blame;
pub mod diagnosis;
mod examiner;
pub mod excerpt;
mod failure;
mod first_inputs;
mod memo;
mod options;
mod pipeline;
pub mod problem;
pub mod report;
mod sanitized;
mod saved;
mod search;
mod searched;
mod shrink;
pub mod shrink_terms;
pub mod tests;
mod verdict;

pub use failure::{ProgramFailure, Reduction};
pub use options::{Event, Mode, Options, Scope, Solution};
pub use pipeline::check;
pub use verdict::{Obstacle, Trial, Verdict};
