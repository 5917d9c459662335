//! `twincheck solve`

use std::path::PathBuf;

use anyhow::Result;

use super::options::BuiltinParser;
use super::{Status, files, terminal};
use crate::each_puzzle;
use crate::puzzles::{Builtin, Puzzle};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  twincheck solve 2048 board.txt\n  echo 1 4 1 2 5 2 | twincheck solve cards --engine reference"
)]
pub struct Args {
    /// The problem's name or number
    #[arg(value_parser = BuiltinParser)]
    problem: Builtin,
    /// The input, in the judge's format [default: stdin]
    file: Option<PathBuf>,
    /// Which of the two implementations answers
    #[arg(long, value_enum, default_value_t = Engine::Optimized)]
    engine: Engine,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Engine {
    Reference,
    Optimized,
}

pub fn run(args: &Args) -> Result<Status> {
    args.problem.of(each_puzzle!(solve))(args)
}

fn solve<P: Puzzle>(args: &Args) -> Result<Status> {
    let input = files::read_input::<P>(args.file.as_deref())?;
    terminal::print(match args.engine {
        Engine::Reference => P::reference(&input),
        Engine::Optimized => P::optimized(&input),
    })?;
    Ok(Status::NoDifference)
}
