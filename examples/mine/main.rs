//! Searches for the inputs that each puzzle embeds, and writes them over its `mined` file:
//! `cargo run --release --example mine [PROBLEM…]`.

mod cards;
mod game2048;
mod search;
mod shark;

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use twincheck_puzzles::each_puzzle;
use twincheck_puzzles::{Builtin, Puzzle};
use twincheck_support::write_over;

/// What the search must know of a puzzle.
trait Mining: Puzzle {
    /// Below `crates/puzzles/src`.
    const FILE: &'static str;
    /// One for each value of `tier`. Every feature is covered anew in each.
    const TIERS: &'static [Tier];

    /// The things that a solution must get right to answer this input.
    fn features(input: &Self::Input) -> Vec<String>;
}

struct Tier {
    /// How many of its inputs are kept.
    quota: usize,
    /// How many candidates are studied in each round.
    candidates: u64,
}

/// The events that are in every one of the sets.
fn in_all(sets: impl Iterator<Item = BTreeSet<String>>) -> Vec<String> {
    sets.reduce(|common, set| &common & &set)
        .into_iter()
        .flatten()
        .collect()
}

fn mine<P: Mining>() -> Result<()> {
    let mined = search::mine::<P>();
    let file = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/crates/puzzles/src")).join(P::FILE);
    write_over(&file, mined.to_string())
        .with_context(|| format!("cannot write {}", file.display()))?;
    println!(
        "{}: {} covering and {} smallest inputs",
        file.display(),
        mined.covering.len(),
        mined.smallest.len()
    );
    Ok(())
}

fn main() -> Result<()> {
    let named = std::env::args()
        .skip(1)
        .map(|name| name.parse().map_err(|error: String| anyhow!(error)));
    let mut problems: Vec<Builtin> = named.collect::<Result<_>>()?;
    if problems.is_empty() {
        problems.extend(Builtin::all());
    }
    problems
        .into_iter()
        .try_for_each(|problem| problem.of(each_puzzle!(mine))())
}
