//! `twincheck gen`

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use twincheck_puzzles::selection::OPENING;
use twincheck_support::write_new;
use twincheck_text::counted;

use super::options::random_seed;
use super::target::{Located, Target};
use super::{Status, terminal};
use crate::check::Obstacle;
use crate::check::blame::{Blame, Evidence, Purpose, blame};
use crate::check::problem::{Offer, Problem, Steering};
use crate::external::Needs;
use crate::input::Input;

/// After this many numbers in a row without a usable input, there will be no more.
const MOST_SKIPS: u32 = 500;

const EXAMPLES: &str = "\
Examples:
  twincheck gen shark --seed 1
  twincheck gen 2048 --seed 1 --out tests && oj test -d tests -c ./a.out
  twincheck gen problems/1753 --count 20 --out tests";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    target: Target,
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
    let located = args.target.locate()?;
    if let Located::External(description) = &located {
        description.require_inputs()?;
    }
    let needs = if args.out.is_some() {
        Needs::Everything
    } else {
        Needs::Inputs
    };
    let problem = &*located.open(needs)?;
    let seed = args.seed.unwrap_or_else(random_seed);
    if args.seed.is_none() {
        terminal::note(format!("the seed is {seed}"));
    }
    let (first, wanted) = match (args.count, &args.out) {
        (Some(count), _) => (0, count),
        (None, Some(_)) => (0, OPENING),
        (None, None) => (OPENING, 1),
    };
    if let Some(folder) = &args.out {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    }
    let (mut index, mut count, mut skips) = (first, 0_u64, 0_u32);
    while count < wanted && skips < MOST_SKIPS {
        let offer = problem.input(seed, index, Steering::Full)?;
        (index, skips) = (index + 1, skips + 1);
        let input = match offer {
            Offer::Input(input) => input,
            // A problem with few inputs may have none under a high number.
            Offer::Exhausted if count == 0 && index > first && first > 0 => {
                index = 0;
                continue;
            }
            Offer::Exhausted => break,
            _ => continue,
        };
        match &args.out {
            Some(folder) => {
                // Names hold the problem and the seed, so that one folder can collect several runs.
                let name = format!("{}-{seed}-{:04}", problem.name(), count + 1);
                if !write_pair(problem, &input, folder, &name)? {
                    continue;
                }
            }
            None if terminal::write(&[&b"\n"[..count.min(1) as usize], &input.bytes].concat())? => {
            }
            None => return Ok(Status::NoDifference),
        }
        (count, skips) = (count + 1, 0);
    }
    problem.notes().iter().for_each(terminal::note);
    ensure!(
        count > 0,
        "no input could be made from {}",
        problem.coverage()
    );
    if let Some(folder) = &args.out {
        let pairs = counted(count, "pair");
        terminal::note(format!(
            "wrote {pairs} of .in and .out files to {}",
            folder.display()
        ));
    }
    if count < wanted {
        terminal::note(format!("the problem has only {}", counted(count, "input")));
    }
    Ok(Status::NoDifference)
}

/// Writes both files or neither. Returns false if the input has no answer.
fn write_pair(problem: &dyn Problem, input: &Input, folder: &Path, name: &str) -> Result<bool> {
    let answer = match Obstacle::split(problem.answer(input))? {
        Ok(answer) => answer,
        Err(obstacle) => {
            let evidence = Evidence::new(input.clone(), Purpose::Search, Err(obstacle));
            return match blame(&evidence) {
                Blame::Problem(obstacle) => Err(obstacle.clone().into()),
                _ => Ok(false),
            };
        }
    };
    let mut missing: Vec<(PathBuf, &[u8])> = Vec::new();
    for (extension, bytes) in [("out", &answer[..]), ("in", &input.bytes[..])] {
        let path = folder.join(format!("{name}.{extension}"));
        match fs::symlink_metadata(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => missing.push((path, bytes)),
            _ if path.is_file() && fs::read(&path).is_ok_and(|old| old == bytes) => {}
            _ => bail!(
                "{} exists with other content, or cannot be read; remove it or choose another folder",
                path.display()
            ),
        }
    }
    for (written, (path, bytes)) in missing.iter().enumerate() {
        if let Err(error) = write_new(path, bytes) {
            missing[..written]
                .iter()
                .for_each(|(half, _)| drop(fs::remove_file(half)));
            return Err(error).with_context(|| format!("cannot write {}", path.display()));
        }
    }
    Ok(true)
}
