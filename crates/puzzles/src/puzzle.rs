//! All that the commands and the generic tests know about a puzzle.

use std::fmt::Debug;
use std::str::FromStr;
use std::time::Duration;

use arbitrary::Unstructured;
use twincheck_oracle::{Rng, Shrinker, Twins};
use twincheck_text::{Format, InputError};

use super::selection::Mined;
use super::{Answer, Picture, Play, Subject};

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
    /// Whether the reference is too slow to answer more than a few inputs above the small tiers.
    pub slow_reference: bool,
    /// A side has hung if one call takes this long. The slowest correct call takes a fiftieth of it.
    pub hang_after: Duration,
    pub script_steps: usize,
    pub tree_depth: u32,
    /// Once the answers differ, the depth of the tree in which it looks for a state that differs.
    pub diagnosis_depth: u32,
}

/// A named way to make inputs, drawn in proportion to its weight.
pub struct Family<I> {
    pub name: &'static str,
    pub weight: usize,
    pub make: fn(&mut Rng) -> I,
}

/// A built-in puzzle. Each of its parts has one job.
pub trait Puzzle: Rules + Sides + Planting + Drawing + Generating + Reducing {}

impl<P: Rules + Sides + Planting + Drawing + Generating + Reducing> Puzzle for P {}

/// The statement, and what the reference makes of it.
pub trait Rules: Sized + 'static {
    type Input: Format + FromStr<Err = InputError> + Clone + Debug + Eq + Send + Sync + 'static;

    const FACTS: Facts;
    /// The judge's samples, each with its published answer.
    const SAMPLES: &'static [(&'static str, &'static str)];

    fn reference(input: &Self::Input) -> Answer;

    /// The same answer, sooner where the reference has a form that searches each state once.
    fn memoised(input: &Self::Input) -> Answer {
        Self::reference(input)
    }

    /// The same answer, with a line that reaches it.
    fn best_play(input: &Self::Input) -> Play;
}

/// What the reference is compared with, and how.
pub trait Sides: Rules {
    const MIX: Mix;

    /// The answer of the first engine, which is the fastest.
    fn optimized(input: &Self::Input) -> Answer;
    fn engines() -> Vec<Subject<Self::Input>>;
    /// Pairs the reference's states with those of all engines at once.
    fn all_states() -> Twins<Self::Input>;
}

/// The bugs that are planted to test the suite.
pub trait Planting: Rules {
    fn faults() -> Vec<Subject<Self::Input>>;
}

/// Inputs and play as a person sees them.
pub trait Drawing: Rules {
    /// A phrase such as "a board of 3×3 with 5 tiles".
    fn summary(input: &Self::Input) -> String;
    /// Plays the moves on the reference, as far as they are legal.
    fn draw(input: &Self::Input, moves: &[String]) -> Picture;
}

/// Where valid inputs come from.
pub trait Generating: Rules {
    /// The first family is uniform over the limits. All are cheap enough for millions of cases.
    const FAMILIES: &'static [Family<Self::Input>];
    /// A user's program is costly to run, so it gets the most difficult of up to this many inputs.
    const SELECTION: usize;

    /// Inputs that reach every limit exactly.
    fn limits() -> Vec<Self::Input>;
    fn mined() -> &'static Mined<Self::Input>;
    /// An input that differs a little.
    fn neighbour(input: &Self::Input, rng: &mut Rng) -> Self::Input;
    /// An input from a fuzzer's bytes, whatever they are.
    fn from_bytes(bytes: &mut Unstructured) -> arbitrary::Result<Self::Input>;
    /// A band of sizes, from 0 for the smallest.
    fn tier(input: &Self::Input) -> usize;
    /// A quick guess, from the best play, at how likely an input is to expose a bug.
    fn difficulty(input: &Self::Input) -> usize;
}

/// How a counterexample gets smaller.
pub trait Reducing: Rules {
    /// Two measures of size, of which the second only breaks ties in the first.
    fn size(input: &Self::Input) -> [usize; 2];
    /// Adds the puzzle's own stages. `patience` bounds each random search.
    fn shrink_stages(shrinker: Shrinker<Self::Input>, patience: u64) -> Shrinker<Self::Input>;
    /// Whether so few inputs are smaller than this one that a brief search among them is enough.
    fn is_tiny(_input: &Self::Input) -> bool {
        false
    }
}
