//! `twincheck gen`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use twincheck_oracle::Rng;

use super::options::{BuiltinParser, random_seed};
use super::{Status, files, terminal};
use crate::each_puzzle;
use crate::puzzles::sharp::{OPENING, Stream};
use crate::puzzles::{Builtin, Puzzle};
use crate::text::{Format, counted};

const EXAMPLES: &str = "\
Examples:
  twincheck gen shark --seed 1
  twincheck gen 2048 --seed 1 --out tests && oj test -d tests -c ./a.out";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem's name or number
    #[arg(value_parser = BuiltinParser)]
    problem: Builtin,
    /// The same seed gives the same inputs [default: random, and printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The first N inputs that `check` generates [default: 200 with --out, else one of any size]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
    /// Write .in and .out pairs into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status> {
    args.problem.of(each_puzzle!(generate))(args)?;
    Ok(Status::NoDifference)
}

fn generate<P: Puzzle>(args: &Args) -> Result<()> {
    let seed = args.seed.unwrap_or_else(random_seed);
    if args.seed.is_none() {
        terminal::note(format!("the seed is {seed}"));
    }
    let indexes = match (args.count, &args.out) {
        (Some(count), _) => 0..count,
        (None, Some(_)) => 0..OPENING,
        (None, None) => OPENING..OPENING + 1,
    };
    let stream = Stream::<P>::default();
    let inputs = indexes.map(|index| stream.sharp(index, &mut Rng::new(seed, index)).1);
    if let Some(folder) = &args.out {
        return write_pairs::<P>(inputs, seed, folder);
    }
    for (index, input) in inputs.enumerate() {
        if !terminal::print(format!("{}{input}", if index == 0 { "" } else { "\n" }))? {
            break;
        }
    }
    Ok(())
}

/// Names hold the problem and the seed, so that one folder can collect several runs.
fn write_pairs<P: Puzzle>(
    inputs: impl Iterator<Item = P::Input>,
    seed: u64,
    folder: &Path,
) -> Result<()> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let mut count: u64 = 0;
    for input in inputs {
        count += 1;
        for (extension, text) in [
            ("out", format!("{}\n", P::optimized(&input))),
            ("in", input.to_file()),
        ] {
            let path = folder.join(format!("{}-{seed}-{count:04}.{extension}", P::FACTS.name));
            let differs = fs::read(&path).is_ok_and(|old| old != text.as_bytes());
            ensure!(
                !differs,
                "{} exists with other content; remove it or choose another folder",
                path.display()
            );
            files::write_atomically(&path, &text)?;
        }
    }
    terminal::note(format!(
        "wrote {} of .in and .out files to {}",
        counted(count, "pair"),
        folder.display()
    ));
    Ok(())
}
