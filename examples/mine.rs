//! Mines the embedded inputs again: `cargo run --release --example mine [PROBLEM…]`.

use std::path::Path;

use anyhow::{Result, anyhow};
use twincheck::cli::write_atomically;
use twincheck::each_puzzle;
use twincheck::puzzles::sharp::mining;
use twincheck::puzzles::{Builtin, Puzzle};

fn mine<P: Puzzle>() -> Result<()> {
    let mined = mining::mine::<P>();
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("mined/{}.txt", P::FACTS.name));
    write_atomically(&file, mined.to_string())?;
    println!(
        "{}: {} sharp and {} smallest inputs",
        file.display(),
        mined.sharp.len(),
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
