//! `twincheck explain`

use std::path::PathBuf;

use anyhow::Result;

use super::options::BuiltinParser;
use super::{Status, files, terminal};
use crate::each_puzzle;
use crate::puzzles::{Builtin, Puzzle};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  twincheck explain shark sea.txt\n  twincheck gen 2048 | twincheck explain 2048"
)]
pub struct Args {
    /// The problem's name or number
    #[arg(value_parser = BuiltinParser)]
    problem: Builtin,
    /// The input, in the judge's format, or a saved case [default: stdin]
    file: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status> {
    args.problem.of(each_puzzle!(explain))(args)
}

fn explain<P: Puzzle>(args: &Args) -> Result<Status> {
    terminal::print(P::explain(&files::read_input::<P>(args.file.as_deref())?))?;
    Ok(Status::NoDifference)
}
