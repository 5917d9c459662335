//! Problems made of the user's programs: generators, a trusted solution, a validator, a checker.

pub mod generate;
