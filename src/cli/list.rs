//! `twincheck list`

use anyhow::Result;
use serde::Serialize;

use super::options::ProblemParser;
use super::{Status, json, terminal};
use crate::each_puzzle;
use crate::layout::{STRONG, paint};
use crate::puzzles::{Facts, Problem, Puzzle, Role};
use crate::text::join;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  twincheck list\n  twincheck list shark --json")]
pub struct Args {
    /// The problem's name or number [default: all]
    #[arg(value_parser = ProblemParser)]
    problem: Option<Problem>,
    /// Print one JSON object a problem
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listing {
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
        Problem::all().filter(|&problem| args.problem.is_none_or(|chosen| chosen == problem));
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

fn listing<P: Puzzle>() -> Listing {
    let (
        faults,
        Facts {
            name,
            number,
            title,
            limits,
            seconds,
            megabytes,
            ..
        },
    ) = (P::faults(), P::FACTS);
    Listing {
        problem: name,
        faults: faults.iter().map(|fault| fault.name).collect(),
        held_out: faults
            .iter()
            .filter(|fault| fault.role == Role::HeldOut)
            .map(|fault| fault.name)
            .collect(),
        number,
        title,
        limits,
        time_limit_seconds: seconds,
        memory_limit_mb: megabytes,
    }
}

fn text<P: Puzzle>() -> String {
    let (
        faults,
        Facts {
            name,
            number,
            title,
            limits,
            seconds,
            megabytes,
            ..
        },
    ) = (P::faults(), P::FACTS);
    let width = faults
        .iter()
        .map(|fault| fault.name.len())
        .max()
        .unwrap_or(0);
    let faults = join(
        faults
            .iter()
            .map(|fault| format!("    {:width$}  {}", fault.name, fault.description)),
        "\n",
    );
    let name = paint(STRONG, name);
    format!(
        "{name} ({number}): {title}\n  Limits: {limits}; {seconds} s; {megabytes} MB\n  Planted faults:\n{faults}"
    )
}
