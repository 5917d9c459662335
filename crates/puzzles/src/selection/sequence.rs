//! The order in which inputs are tried.

use twincheck_oracle::Rng;
use twincheck_text::Format;

use crate::Puzzle;

/// How many inputs make the opening of every run. It has the mined inputs from small to large, the
/// inputs at the limits, and some that depend on the seed.
pub const OPENING: u64 = 200;
/// One input in this many of the opening depends on the seed.
const SEEDED_EVERY: usize = 8;
/// How many mined inputs come before the limits.
const BEFORE_LIMITS: usize = 20;

/// How an input was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputKind {
    Mined,
    Limit,
    /// An index into the puzzle's families.
    Family(usize),
}

pub struct InputSequence<P: Puzzle> {
    fixed: Vec<(InputKind, P::Input)>,
    /// Of up to this many inputs from the families, the most difficult is taken.
    selection: usize,
}

impl<P: Puzzle> Default for InputSequence<P> {
    fn default() -> Self {
        Self::new(P::SELECTION)
    }
}

impl<P: Puzzle> InputSequence<P> {
    /// With a `selection` of 1, it never asks how difficult an input is.
    pub fn new(selection: usize) -> Self {
        let mined = P::mined().covering.iter().cloned();
        let mut mined = mined.map(|input| (InputKind::Mined, input));
        let mut fixed: Vec<_> = mined.by_ref().take(BEFORE_LIMITS).collect();
        let limits = P::limits().into_iter();
        fixed.extend(limits.map(|input| (InputKind::Limit, input)).chain(mined));
        InputSequence { fixed, selection }
    }

    /// Input number `index` for a subject that is costly to run.
    pub fn input(&self, index: u64, rng: &mut Rng) -> (InputKind, P::Input) {
        let index = usize::try_from(index).unwrap_or(usize::MAX);
        match self.fixed.get(index - index.div_ceil(SEEDED_EVERY)) {
            Some(fixed) if !index.is_multiple_of(SEEDED_EVERY) => fixed.clone(),
            Some((_, next)) => selected::<P>(self.selection, P::tier(next), rng),
            None => selected::<P>(self.selection, usize::MAX, rng),
        }
    }

    /// After this many inputs, every limit has been reached.
    pub fn limits_end(&self) -> u64 {
        let is_limit = |(kind, _): &(InputKind, _)| *kind == InputKind::Limit;
        let fixed = self
            .fixed
            .iter()
            .rposition(is_limit)
            .map_or(0, |last| last + 1);
        (fixed + fixed.div_ceil(SEEDED_EVERY - 1)) as u64
    }
}

pub fn samples<P: Puzzle>() -> impl Iterator<Item = P::Input> {
    P::SAMPLES
        .iter()
        .map(|(input, _)| P::Input::parse(input).expect("a sample is valid"))
}

/// An index into `weights`, drawn in proportion to them.
pub fn weighted(weights: impl Iterator<Item = usize> + Clone, rng: &mut Rng) -> usize {
    let mut ticket = rng.range(1..=weights.clone().sum());
    let mut is_past = |weight: usize| {
        ticket = ticket.saturating_sub(weight);
        ticket > 0
    };
    weights.take_while(|&weight| is_past(weight)).count()
}

/// An input from any family, for a subject that is as cheap to run as the input is to make.
pub fn from_families<P: Puzzle>(rng: &mut Rng) -> (InputKind, P::Input) {
    let family = weighted(P::FAMILIES.iter().map(|family| family.weight), rng);
    (InputKind::Family(family), (P::FAMILIES[family].make)(rng))
}

/// The most difficult of at most `most` inputs whose tier is at most `top_tier`. How many are drawn
/// varies, down to one, since any measure of difficulty is blind to some bugs.
fn selected<P: Puzzle>(most: usize, top_tier: usize, rng: &mut Rng) -> (InputKind, P::Input) {
    let count: usize = 1 << rng.range(0..=most.ilog2() as usize);
    let drawn = std::iter::repeat_with(|| from_families::<P>(rng));
    let drawn = drawn
        .filter(|(_, input)| P::tier(input) <= top_tier)
        .take(count);
    drawn
        .max_by_key(|(_, input)| if count > 1 { P::difficulty(input) } else { 0 })
        .expect("at least one is drawn")
}
