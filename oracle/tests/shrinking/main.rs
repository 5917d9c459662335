//! The driver, and the passes on draws and on text. The problems for draws are those of the example
//! `challenge`. These tests are here because in `crates/shrink` they would be optimized, which takes
//! far longer than running them.

#[path = "../../examples/challenge/further.rs"]
mod further;
#[path = "../../examples/challenge/problem.rs"]
mod problem;
#[path = "../../examples/challenge/published.rs"]
mod published;
#[path = "../../examples/challenge/structures.rs"]
mod structures;

mod driver;
mod external;
mod numbers;
mod program;
mod quality;
mod scale;
mod text;
