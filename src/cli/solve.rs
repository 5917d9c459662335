//! `twincheck solve`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use twincheck_puzzles::each_puzzle;
use twincheck_puzzles::{Implementation, Puzzle};

use super::target::{Located, Target};
use super::{Status, files, terminal};
use crate::external::Needs;

const EXAMPLES: &str = "\
Examples:
  twincheck solve 2048 board.txt
  echo 1 4 1 2 5 2 | twincheck solve cards --engine reference
  twincheck solve problems/1753 graph.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    target: Target,
    /// The input, in the judge's format, or a saved case [default: stdin]
    file: Option<PathBuf>,
    /// Which implementation of a built-in problem answers [default: optimized]
    #[arg(long, value_enum)]
    engine: Option<Implementation>,
}

pub fn run(args: &Args) -> Result<Status> {
    let external = match args.target.locate()? {
        Located::Builtin(builtin) => return builtin.of(each_puzzle!(solve))(args),
        external => external,
    };
    ensure!(
        args.engine.is_none(),
        "--engine is for the built-in problems; this one is answered by its trusted solution"
    );
    let problem = external.open(Needs::Answers)?;
    let input = files::read(args.file.as_deref(), |bytes, notes| {
        problem.read(bytes, notes)
    })?;
    terminal::write(&problem.answer(&input)?)?;
    Ok(Status::NoDifference)
}

fn solve<P: Puzzle>(args: &Args) -> Result<Status> {
    let input = files::read_input::<P>(args.file.as_deref())?;
    let engine = args.engine.unwrap_or(Implementation::Optimized);
    terminal::print(engine.answer::<P>(&input))?;
    Ok(Status::NoDifference)
}
