//! `twincheck list`

use anyhow::Result;
use serde::Serialize;
use twincheck_puzzles::each_puzzle;
use twincheck_puzzles::{Builtin, Puzzle, SubjectKind};
use twincheck_text::join;
use twincheck_text::layout::{STRONG, paint};

use super::options::BuiltinParser;
use super::{Status, json, terminal};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  twincheck list\n  twincheck list shark --json")]
pub struct Args {
    /// The problem's name or number [default: all]
    #[arg(value_parser = BuiltinParser)]
    problem: Option<Builtin>,
    /// Print one JSON object a problem
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct PuzzleFields {
    problem: &'static str,
    faults: Vec<&'static str>,
    held_out: Vec<&'static str>,
    number: &'static str,
    title: &'static str,
    limits: &'static str,
    time_limit_seconds: u64,
    memory_limit_mb: u64,
}

pub fn run(args: &Args) -> Result<Status> {
    let problems =
        Builtin::all().filter(|&problem| args.problem.is_none_or(|chosen| chosen == problem));
    if args.json {
        for problem in problems {
            json::print(&problem.of(each_puzzle!(listing))())?;
        }
    } else {
        let texts = join(
            problems.map(|problem| problem.of(each_puzzle!(text))()),
            "\n\n",
        );
        terminal::print(format!(
            "{texts}\n\nTo hunt a fault: twincheck cross PROBLEM --fault NAME"
        ))?;
    }
    Ok(Status::NoDifference)
}

fn listing<P: Puzzle>() -> PuzzleFields {
    let (faults, facts) = (P::faults(), P::FACTS);
    let held_out = faults
        .iter()
        .filter(|fault| fault.kind == SubjectKind::HeldOut);
    PuzzleFields {
        problem: facts.name,
        faults: faults.iter().map(|fault| fault.name).collect(),
        held_out: held_out.map(|fault| fault.name).collect(),
        number: facts.number,
        title: facts.title,
        limits: facts.limits,
        time_limit_seconds: facts.seconds,
        memory_limit_mb: facts.megabytes,
    }
}

fn text<P: Puzzle>() -> String {
    let (faults, facts) = (P::faults(), P::FACTS);
    let width = faults
        .iter()
        .map(|fault| fault.name.len())
        .max()
        .unwrap_or(0);
    let heading = [
        format!(
            "{} ({}): {}",
            paint(STRONG, facts.name),
            facts.number,
            facts.title
        ),
        format!(
            "  Limits: {}; {} s; {} MB",
            facts.limits, facts.seconds, facts.megabytes
        ),
        "  Planted faults:".to_owned(),
    ];
    let faults = faults
        .iter()
        .map(|fault| format!("    {:width$}  {}", fault.name, fault.description));
    join(heading.into_iter().chain(faults), "\n")
}
