mod answer;
pub mod cards;
pub mod game2048;
pub mod shark;
mod subject;
pub use answer::Answer;
pub use subject::{Role, Solver, Subject};
