//! All that the commands and the generic tests know about a puzzle.

use std::fmt::Debug;
use std::str::FromStr;

use arbitrary::Unstructured;
use twincheck_oracle::{Rng, Shrinker};

use super::{Answer, Subject};
use crate::puzzles::sharp::Mined;
use crate::text::{Format, InputError};

#[derive(Clone, Copy, Debug)]
pub struct Facts {
    pub name: &'static str,
    /// The judge's number for it.
    pub number: &'static str,
    pub title: &'static str,
    /// The limits of an input, in words.
    pub limits: &'static str,
    pub seconds: u64,
    pub megabytes: u64,
    /// Whether the judge gave slower languages more time.
    pub extra_time: bool,
}

/// What `cross` compares.
#[derive(Clone, Copy, Debug)]
pub struct Mix {
    /// How many cases it runs unless told otherwise.
    pub cases: u64,
    /// How often it compares answers, scripts and trees, in proportion.
    pub weights: [usize; 3],
    /// Whether the reference is too slow to answer all of the opening inputs in every run.
    pub slow_reference: bool,
    pub script_steps: usize,
    pub tree_depth: u32,
    /// How deep it looks for the step at which the states part, once the answers differ.
    pub parting_depth: u32,
}

/// A named way to make inputs, drawn in proportion to its weight.
pub struct Family<I> {
    pub name: &'static str,
    pub weight: usize,
    pub make: fn(&mut Rng) -> I,
}

/// A band of input sizes. Mining covers every feature anew in each.
#[derive(Clone, Copy, Debug)]
pub struct Tier {
    /// How many of its inputs join the opening.
    pub quota: usize,
    /// How many candidates mining studies in each round.
    pub candidates: u64,
}

pub trait Puzzle: 'static {
    type Input: Format + FromStr<Err = InputError> + Clone + Debug + Eq + Send + Sync + 'static;

    const FACTS: Facts;
    const MIX: Mix;
    /// The judge's samples, each with its published answer.
    const SAMPLES: &'static [(&'static str, &'static str)];
    /// The first is uniform over the limits. All are cheap enough for millions of cases.
    const FAMILIES: &'static [Family<Self::Input>];
    /// From small to large.
    const TIERS: &'static [Tier];
    /// Of up to this many inputs, the sharpest is worth one run of a user's program.
    const SELECTION: usize;

    fn reference(input: &Self::Input) -> Answer;
    fn optimized(input: &Self::Input) -> Answer;
    /// The real engines; the first is the one that `solve` uses.
    fn engines() -> Vec<Subject<Self::Input>>;
    fn faults() -> Vec<Subject<Self::Input>>;

    /// The best play, drawn.
    fn explain(input: &Self::Input) -> String;
    /// A phrase such as "a 3×3 board with 5 tiles".
    fn summary(input: &Self::Input) -> String;

    /// What makes a counterexample small, the weightier measure first.
    fn size(input: &Self::Input) -> [usize; 2];
    /// Adds the puzzle's own stages. `patience` bounds each random search.
    fn shrink_stages(shrinker: Shrinker<Self::Input>, patience: u64) -> Shrinker<Self::Input>;
    /// A valid input that differs a little.
    fn neighbour(input: &Self::Input, rng: &mut Rng) -> Self::Input;

    /// Inputs that reach every limit exactly.
    fn limits() -> Vec<Self::Input>;
    fn mined() -> &'static Mined<Self::Input>;
    /// An index into `TIERS`.
    fn tier(input: &Self::Input) -> usize;
    /// A quick guess, from the best play, at how likely an input is to expose a bug.
    fn sharpness(input: &Self::Input) -> usize;
    /// The things that a solution must get right to answer this input. Only mining asks.
    fn features(input: &Self::Input) -> Vec<String>;

    /// Names for sizes, each of which a full run must reach, and an input's index among them.
    fn classes() -> Vec<String>;
    fn class(input: &Self::Input) -> usize;

    /// A valid input from a fuzzer's bytes, whatever they are.
    fn from_bytes(bytes: &mut Unstructured) -> arbitrary::Result<Self::Input>;
}
