//! The arguments of `cross`, and what follows from them alone.

use anyhow::{Result, ensure};
use twincheck_puzzles::each_puzzle;
use twincheck_puzzles::{Builtin, Puzzle};

use crate::cli::options::{BuiltinParser, Effort, shard};

const EXAMPLES: &str = "\
--cases counts for each problem; --time is for all together.

Examples:
  twincheck cross
  twincheck cross 2048 --fault merges-twice
  twincheck cross shark --cases 100000000 --seed 1 --shard 2/8 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem's name or number [default: all]
    #[arg(value_parser = BuiltinParser)]
    problem: Option<Builtin>,
    /// Hunt this planted fault; `twincheck list` names them
    #[arg(long, value_name = "NAME")]
    pub fault: Option<String>,
    /// Run only the I-th of N equal shares of the cases, from 1/N to N/N
    #[arg(long, value_name = "I/N", value_parser = shard)]
    pub shard: Option<(u64, u64)>,
    #[command(flatten)]
    pub effort: Effort,
}

impl Args {
    /// The one that was named; else those that have the fault; else all.
    pub fn problems(&self) -> Result<Vec<Builtin>> {
        fn has<P: Puzzle>(name: &str) -> bool {
            P::faults().iter().any(|fault| fault.name == name)
        }
        let fault = self.fault.as_deref();
        let has_fault = |problem: &Builtin| fault.is_none_or(problem.of(each_puzzle!(has)));
        let problems: Vec<Builtin> = match self.problem {
            Some(problem) => vec![problem],
            None => Builtin::all().filter(has_fault).collect(),
        };
        let fault = fault.unwrap_or_default();
        ensure!(
            !problems.is_empty(),
            "there is no fault {fault:?}; `twincheck list` shows all"
        );
        Ok(problems)
    }

    /// The command line that runs this shard's first `cases` again.
    pub fn again<P: Puzzle>(&self, seed: u64, cases: u64) -> String {
        let whole = cases.saturating_mul(self.shard.map_or(1, |(_, shards)| shards));
        let mut words: Vec<String> =
            vec![format!("twincheck cross {} --seed {seed}", P::FACTS.name)];
        words.extend(self.fault.iter().map(|fault| format!("--fault {fault}")));
        words.extend((whole > P::MIX.cases).then(|| format!("--cases {whole}")));
        words.extend(
            self.shard
                .map(|(shard, shards)| format!("--shard {shard}/{shards}")),
        );
        words.join(" ")
    }
}
