//! Seeded random numbers.

mod characters;
mod floats;
mod lists;
mod ranges;
mod steering;
mod wide;

use std::mem;
use std::panic::Location;

use castaway::cast;
use rand::seq::SliceRandom;
use rand::{Rng as _, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::ranges::{DrawRange, End};
pub use self::steering::Style;
use self::steering::{Steering, uniform};
use crate::draw::{Draw, Drawn};

/// A longer slice is shuffled by swaps, which shrink less well but take linear time.
const LONGEST_ROTATION: usize = 1024;

/// The source of all that a generator draws. A range is `low..high`, `low..=high`, or `..` for
/// every value of the type.
///
/// The one that a test hands to a generator sometimes favours bounds, small numbers, powers of two
/// and earlier numbers, and what is drawn from it shrinks: numbers towards zero, picks towards the
/// first item, coins to `false`, shuffles to the order given. One made by [`new`](Self::new) gives
/// uniform numbers.
///
/// It is one ChaCha8 stream, and a type of its own so that users are tied to no version of `rand`.
#[derive(Clone, Debug)]
pub struct Rng {
    stream: ChaCha8Rng,
    mode: RngMode,
    style: Style,
}

/// Where the numbers come from. Without `repr(u8)`, Rust would hide the variant in a field's spare
/// values, and the test for `Plain` before each draw would be slower.
#[derive(Clone, Debug)]
#[repr(u8)]
enum RngMode {
    /// Uniform numbers.
    Plain,
    /// Numbers that favour bounds, small values and repeats.
    Steered(Steering),
    /// Steered numbers, which are kept.
    Recording(Steering, Vec<Draw>),
    /// These wanted numbers and then uniform ones, which are kept.
    Replaying(Vec<i128>, Vec<Draw>),
}

impl Rng {
    /// The numbers that case `index` of a run with this `seed` is made from.
    pub fn new(seed: u64, index: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut stream = ChaCha8Rng::from_seed(key);
        stream.set_stream(index);
        Rng {
            stream,
            mode: RngMode::Plain,
            style: Style::Usual,
        }
    }

    /// 64 random bits.
    #[inline]
    #[track_caller]
    pub fn bits(&mut self) -> u64 {
        match self.mode {
            RngMode::Plain => self.stream.next_u64(),
            _ => self.draw(0, u64::MAX.into(), false) as u64,
        }
    }

    /// A number in `range`. Panics if the range is empty.
    #[inline]
    #[track_caller]
    pub fn range(&mut self, range: impl DrawRange<usize>) -> usize {
        let (low, high, end) = range.bounds();
        let last = end.last(low as i128, high as i128) as usize;
        match self.mode {
            RngMode::Plain => self.stream.random_range(low..=last),
            _ => self.index(low, last),
        }
    }

    /// A number in `range`, of any integer type, signed or not. Panics if the range is empty.
    ///
    /// ```
    /// # use twincheck_shrink as twincheck_oracle;
    /// # let rng = &mut twincheck_oracle::Rng::new(0, 0);
    /// let step: i32 = rng.int(-5..=5);
    /// let key: u128 = rng.int(..);
    /// assert!(step.abs() <= 5);
    /// ```
    #[inline]
    #[track_caller]
    pub fn int<T: TryFrom<i128> + TryInto<i128>>(&mut self, range: impl DrawRange<T>) -> T {
        let (mut low, high, end) = range.bounds();
        // A bound for `u128` on `T` would break callers that are generic over the bounds above.
        if let (Ok(number), Ok(&high)) = (cast!(&mut low, &mut u128), cast!(&high, &u128))
            && i128::try_from(high).is_err()
        {
            let above = (high - u128::from(end == End::Excluded)).checked_sub(*number);
            *number += self.wide(0, above.expect("cannot draw from an empty range"));
            return low;
        }
        let [low, high] = [low, high].map(|bound| bound.try_into().unwrap_or(i128::MAX));
        let high = end.last(low, high);
        let top: i128 = if low < 0 {
            i64::MAX.into()
        } else {
            u64::MAX.into()
        };
        let value = if low >= i64::MIN.into() && high <= top {
            self.draw(low, high, true)
        } else {
            let simplest = 0.clamp(low, high);
            let offset = self.wide(simplest.abs_diff(low), simplest.abs_diff(high));
            simplest.wrapping_add_unsigned(offset)
        };
        T::try_from(value).unwrap_or_else(|_| panic!("the type has a gap in {low}..={high}"))
    }

    /// `true` or `false`.
    #[inline]
    #[track_caller]
    pub fn coin(&mut self) -> bool {
        self.range(0..=1) == 1
    }

    /// One of `items`. Panics if there is none.
    #[inline]
    #[track_caller]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        assert!(
            !items.is_empty(),
            "cannot pick from an empty range of items"
        );
        &items[match self.mode {
            RngMode::Plain => self.stream.random_range(0..items.len()),
            _ => self.index(0, items.len() - 1),
        }]
    }

    /// Puts `items` in a random order.
    #[inline]
    #[track_caller]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        if matches!(self.mode, RngMode::Plain) {
            return items.shuffle(&mut self.stream);
        }
        for next in 0..items.len() {
            let rest = &mut items[next..];
            let taken = self.draw(0, rest.len() as i128 - 1, false) as usize;
            // A rotation keeps the order of the others, so that deleting a draw deletes one item.
            if rest.len() <= LONGEST_ROTATION {
                rest[..=taken].rotate_right(1);
            } else {
                rest.swap(0, taken);
            }
        }
    }

    /// Runs `generate` in another mode, and returns the draws that this mode has kept.
    fn run_in<T>(&mut self, mode: RngMode, generate: impl FnOnce(&mut Rng) -> T) -> Drawn<T> {
        let outer = mem::replace(&mut self.mode, mode);
        let value = generate(self);
        let draws = match mem::replace(&mut self.mode, outer) {
            RngMode::Recording(_, draws) | RngMode::Replaying(_, draws) => draws,
            RngMode::Plain | RngMode::Steered(_) => Vec::new(),
        };
        Drawn { value, draws }
    }

    /// A draw that is kept out of line, so that its callers stay small and fast in plain mode.
    #[cold]
    #[inline(never)]
    #[track_caller]
    fn index(&mut self, low: usize, high: usize) -> usize {
        self.draw(low as i128, high as i128, true) as usize
    }

    /// `steer` is false where a number's size means nothing, and a repeat may do harm: in a hash
    /// key or a seed.
    #[inline]
    #[track_caller]
    fn draw(&mut self, low: i128, high: i128, steer: bool) -> i128 {
        let stream = &mut self.stream;
        let value = match &mut self.mode {
            RngMode::Steered(steering) | RngMode::Recording(steering, _) if steer => {
                steering.draw(stream, low, high)
            }
            RngMode::Replaying(wanted, draws) if draws.len() < wanted.len() => {
                wanted[draws.len()].clamp(low, high)
            }
            _ => uniform(stream, low, high),
        };
        self.note(0, low, high, value);
        value
    }

    /// Chooses a value that is not one plain number. It is not a draw until it is [kept](Self::keep).
    fn choose<T>(&mut self, choose: impl FnOnce(&mut Steering, &mut ChaCha8Rng) -> T) -> T {
        match &mut self.mode {
            RngMode::Steered(steering) | RngMode::Recording(steering, _) => {
                choose(steering, &mut self.stream)
            }
            RngMode::Plain | RngMode::Replaying(..) => {
                choose(&mut Steering::default(), &mut self.stream)
            }
        }
    }

    /// A draw of the number `chosen`, unless a replay wants another. `part` tells apart the draws
    /// of one call.
    #[track_caller]
    fn keep(&mut self, part: u64, low: i128, high: i128, chosen: i128) -> i128 {
        let wanted = match &self.mode {
            RngMode::Replaying(wanted, draws) => wanted.get(draws.len()),
            _ => None,
        };
        let value = wanted.map_or(chosen, |&wanted| wanted.clamp(low, high));
        self.note(part, low, high, value);
        value
    }

    /// Adds a draw to those that this mode keeps, if it keeps any.
    #[inline]
    #[track_caller]
    fn note(&mut self, part: u64, low: i128, high: i128, value: i128) {
        if let RngMode::Recording(_, draws) | RngMode::Replaying(_, draws) = &mut self.mode {
            // A file is told by the length of its name, which is quicker than hashing it. If two
            // sites get one number, the shrinker loses a hint and nothing else.
            let caller = Location::caller();
            let place = u64::from(caller.line()) << 16 | u64::from(caller.column());
            let site = (caller.file().len() as u64) << 48 | part << 40 | place;
            draws.push(Draw {
                value,
                low,
                high,
                site,
            });
        }
    }
}

// These are not methods, because the oracle exports `Rng` and would have to keep them for good.

/// Runs `generate` on numbers that favour bounds, small sizes and earlier values.
pub fn steered<T>(rng: &mut Rng, generate: impl FnOnce(&mut Rng) -> T) -> T {
    let mode = RngMode::Steered(Steering::new(&mut rng.stream, rng.style));
    rng.run_in(mode, generate).value
}

/// As [`steered`], with the same numbers, and keeps them.
pub fn record<T>(rng: &mut Rng, generate: impl FnOnce(&mut Rng) -> T) -> Drawn<T> {
    let mode = RngMode::Recording(Steering::new(&mut rng.stream, rng.style), Vec::new());
    rng.run_in(mode, generate)
}

/// Runs `generate` on the `wanted` numbers, each clamped to its bounds. After them come random
/// ones, always the same, since a loop that waits for a new number would never end on zeros.
pub fn replay<T>(wanted: &[i128], generate: impl FnOnce(&mut Rng) -> T) -> Drawn<T> {
    let mode = RngMode::Replaying(wanted.to_vec(), Vec::with_capacity(wanted.len()));
    Rng::new(0, 0).run_in(mode, generate)
}

/// Sets how later runs of [`steered`] and [`record`] steer.
pub fn set_style(rng: &mut Rng, style: Style) {
    rng.style = style;
}

/// How many draws have been recorded or replayed so far.
pub fn drawn(rng: &Rng) -> usize {
    match &rng.mode {
        RngMode::Recording(_, draws) | RngMode::Replaying(_, draws) => draws.len(),
        RngMode::Plain | RngMode::Steered(_) => 0,
    }
}
