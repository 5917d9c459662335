//! Shrinks a generated case by editing the numbers that its generator drew.
//!
//! A pass sees only draws. It may guess at their meaning, since a wrong guess costs a try and no
//! more: the generator makes every candidate, and only a smaller one is tested. `passes` lists them.

mod access;
mod branches;
mod compensation;
mod counts;
mod deletion;
mod edit;
mod gaps;
mod lists;
mod numbers;
mod ordering;
mod pairs;
mod passes;
mod replay;
mod shape;
mod shrinker;
mod trees;

pub use replay::shrink;
pub use shrinker::DrawShrinker;
