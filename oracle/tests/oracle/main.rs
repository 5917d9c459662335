//! The crate's public behaviour, on toy games. One binary, so that it links once.

mod child;
mod toys;

mod budgets;
mod comparisons;
mod coverage;
mod drops;
mod errors;
mod everyday;
mod functions;
mod hash_order;
mod hunts;
#[cfg(unix)]
mod isolation;
mod large_states;
mod manual;
mod nans;
mod operations;
mod panics;
mod passes;
mod rare_values;
mod released;
mod renamed;
mod reports;
mod runs;
mod saved;
mod scripts;
mod shrinkers;
mod sources;
mod texts;
mod threads;

#[cfg(not(unix))]
#[test]
#[ignore = "needs Unix, where a process can fork"]
fn isolation() {}
