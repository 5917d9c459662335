//! The order in which inputs are tried.

use twincheck_oracle::Rng;
use twincheck_text::Format;

use crate::Puzzle;

/// The first inputs of every run: mined ones from small to large, the limits, and some by seed.
pub const OPENING: u64 = 200;
/// One input in this many of the opening depends on the seed.
const SEEDED_EVERY: usize = 8;
/// How many mined inputs come before the limits.
const BEFORE_LIMITS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Mined,
    Limit,
    /// An index into the puzzle's families.
    Family(usize),
}

pub struct Stream<P: Puzzle> {
    fixed: Vec<(Origin, P::Input)>,
    /// Of up to this many inputs from the families, the sharpest is taken.
    selection: usize,
}

impl<P: Puzzle> Default for Stream<P> {
    fn default() -> Self {
        let mut mined = P::mined()
            .sharp
            .iter()
            .map(|input| (Origin::Mined, input.clone()));
        let mut fixed: Vec<(Origin, P::Input)> = mined.by_ref().take(BEFORE_LIMITS).collect();
        fixed.extend(P::limits().into_iter().map(|input| (Origin::Limit, input)));
        fixed.extend(mined);
        Stream {
            fixed,
            selection: P::SELECTION,
        }
    }
}

impl<P: Puzzle> Stream<P> {
    /// For testing the engines themselves: sharpness is their guess, so this stream never asks it.
    pub fn unselected() -> Self {
        Stream {
            selection: 1,
            ..Self::default()
        }
    }

    /// Input number `index` for a subject that is costly to run.
    pub fn sharp(&self, index: u64, rng: &mut Rng) -> (Origin, P::Input) {
        let index = usize::try_from(index).unwrap_or(usize::MAX);
        match self.fixed.get(index - index.div_ceil(SEEDED_EVERY)) {
            Some(fixed) if !index.is_multiple_of(SEEDED_EVERY) => fixed.clone(),
            Some((_, next)) => selected::<P>(self.selection, P::tier(next), rng),
            None => selected::<P>(self.selection, usize::MAX, rng),
        }
    }

    /// After this many inputs, every limit has been reached.
    pub fn limits_end(&self) -> u64 {
        let fixed = self
            .fixed
            .iter()
            .rposition(|(origin, _)| *origin == Origin::Limit)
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
pub fn from_families<P: Puzzle>(rng: &mut Rng) -> (Origin, P::Input) {
    let family = weighted(P::FAMILIES.iter().map(|family| family.weight), rng);
    (Origin::Family(family), (P::FAMILIES[family].make)(rng))
}

/// The sharpest of at most `most` inputs up to `top_tier`. How many varies, down to one, since any measure
/// of sharpness is blind to some bugs.
fn selected<P: Puzzle>(most: usize, top_tier: usize, rng: &mut Rng) -> (Origin, P::Input) {
    let count: usize = 1 << rng.range(0..=most.ilog2() as usize);
    let drawn = std::iter::repeat_with(|| from_families::<P>(rng));
    let drawn = drawn
        .filter(|(_, input)| P::tier(input) <= top_tier)
        .take(count);
    drawn
        .max_by_key(|(_, input)| if count > 1 { P::sharpness(input) } else { 0 })
        .expect("at least one is drawn")
}
