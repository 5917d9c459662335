//! Arguments that several commands take.

use std::ffi::OsStr;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Command, value_parser};
use twincheck_puzzles::Builtin;

const LONGEST_TIME: f64 = 365.0 * 24.0 * 3600.0;
pub const MOST_JOBS: i64 = 1024;

/// Takes a problem's name or number. Clap lists, completes and suggests the names.
#[derive(Clone)]
pub struct BuiltinParser;

impl BuiltinParser {
    fn values() -> impl Iterator<Item = PossibleValue> {
        let value = |problem: Builtin| {
            PossibleValue::new(problem.facts().name).alias(problem.facts().number)
        };
        Builtin::all().map(value)
    }
}

impl TypedValueParser for BuiltinParser {
    type Value = Builtin;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<Builtin, clap::Error> {
        let names = PossibleValuesParser::new(Self::values());
        names.try_map(|name| name.parse::<Builtin>()).parse_ref(
            command,
            arg,
            &value.to_ascii_lowercase(),
        )
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue>>> {
        Some(Box::new(Self::values()))
    }
}

/// How much to run, for `cross` and `check`.
#[derive(clap::Args)]
pub struct Effort {
    /// Stop after this many cases
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub cases: Option<u64>,
    /// Search for this long; on a built-in problem, `check` first reaches every limit
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time: Option<Duration>,
    /// The same seed gives the same cases [default: random, and printed]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Run this many cases at once [default: one a core]
    #[arg(long, value_name = "J", value_parser = value_parser!(u16).range(1..=MOST_JOBS))]
    pub jobs: Option<u16>,
    /// Print one JSON object a problem
    #[arg(long)]
    pub json: bool,
}

impl Effort {
    /// As the oracle counts them: 0 is one a core.
    pub fn threads(&self) -> usize {
        self.jobs.map_or(0, usize::from)
    }
}

/// How many programs run at once.
pub fn jobs(given: Option<u16>) -> usize {
    given.map_or_else(rayon::current_num_threads, usize::from)
}

/// Short enough to type, and exact in any reader of JSON.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text
        .parse::<f64>()
        .ok()
        .filter(|&seconds| seconds > 0.0 && seconds <= LONGEST_TIME);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| "give a number of seconds above 0, such as 10 or 0.5".to_owned())
}

/// `I/N`, counted from 1.
pub fn shard(text: &str) -> Result<(u64, u64), String> {
    let number = |text: &str| text.parse::<u32>().ok().map(u64::from);
    let numbers = text
        .split_once('/')
        .and_then(|(shard, shards)| number(shard).zip(number(shards)));
    let valid = numbers.filter(|&(shard, shards)| (1..=shards).contains(&shard));
    valid.ok_or_else(|| "give I/N with I from 1 to N, such as 1/4".to_owned())
}
