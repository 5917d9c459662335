//! A model and a system, driven by operations with generated arguments.

mod builder;
mod call;
mod errors;
mod growth;
mod model_run;
mod plan;
mod walk;

pub use builder::Operations;
pub(crate) use model_run::{compare, first_illegal};
pub(crate) use plan::{DrawnScript, Planned, Planner};
