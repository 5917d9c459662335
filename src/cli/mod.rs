//! The command line: one file a command, and the few things that they share.

mod check;
mod cross;
mod explain;
mod files;
mod generate;
mod json;
mod list;
mod options;
mod page;
mod progress;
mod replay;
mod review;
mod solve;
mod target;
mod terminal;
mod verify;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

const EXAMPLES: &str = "\
Examples:
  twincheck check 2048 Main.java              find a small input that your solution gets wrong
  twincheck stress sol.cpp                    the same for any problem, with brute.* and gen.* beside it
  twincheck verify contest                    judge every solution of each package in a folder
  twincheck explain shark sea.txt             draw the best play on an input
  twincheck cross                             compare the two engines on every problem
  twincheck cross 2048 --fault merges-twice   watch a planted bug being caught and shrunk

Exit status: 0 no difference, 1 a counterexample, 2 could not run, 130 interrupted.";

/// Differential testing for backtracking puzzles, and an offline judge that shrinks what fails.
#[derive(Parser)]
#[command(name = "twincheck", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Judge your program, and shrink an input that it fails on
    Check(check::CheckArgs),
    /// The same for any problem, with your own brute force and generator
    Stress(check::StressArgs),
    /// Judge every solution of contest packages, and hunt for what their tests miss
    Verify(verify::Args),
    /// Draw the best play on an input, step by step
    Explain(explain::Args),
    /// Print the answer to an input
    Solve(solve::Args),
    /// Write test inputs, with or without their answers
    Gen(generate::Args),
    /// Compare the reference with the optimized engine, or with a planted fault
    Cross(cross::Args),
    /// Run saved counterexamples, and show both sides where they part
    Replay(replay::Args),
    /// List saved counterexamples, and on a terminal keep, name or drop each
    Review(review::Args),
    /// Show the problems, their limits and their planted faults
    List(list::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(twincheck completions bash)")]
    Completions { shell: Shell },
}

/// How a command that could run ended.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    NoDifference = 0,
    Counterexample = 1,
    Interrupted = 130,
}

impl Status {
    fn of(found_counterexample: bool) -> Self {
        if found_counterexample {
            Status::Counterexample
        } else {
            Status::NoDifference
        }
    }
}

const COULD_NOT_RUN: u8 = 2;

pub fn main() -> ExitCode {
    let status = match Cli::parse().command {
        Command::Check(args) => check::check(&args),
        Command::Stress(args) => check::stress(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Gen(args) => generate::run(&args),
        Command::Cross(args) => cross::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Review(args) => review::run(&args),
        Command::List(args) => list::run(&args),
        Command::Completions { shell } => completions(shell),
    };
    ExitCode::from(match status {
        Ok(status) => status as u8,
        Err(error) => {
            terminal::error(&error);
            COULD_NOT_RUN
        }
    })
}

fn completions(shell: Shell) -> Result<Status> {
    let mut script: Vec<u8> = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "twincheck", &mut script);
    terminal::print(String::from_utf8_lossy(&script).trim_end())?;
    Ok(Status::NoDifference)
}
