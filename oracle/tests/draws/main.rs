//! Shrinking by draws. The problems are those of the example `challenge`.

#[path = "../../examples/challenge/further.rs"]
mod further;
#[path = "../../examples/challenge/problem.rs"]
mod problem;
#[path = "../../examples/challenge/published.rs"]
mod published;
#[path = "../../examples/challenge/structures.rs"]
mod structures;

mod external;
mod numbers;
mod program;
mod quality;
mod scale;
