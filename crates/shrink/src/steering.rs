//! Draws that favour what uniform ones almost never give: bounds, small numbers, powers of two
//! and repeats.

use rand::{Rng as _, RngExt};
use rand_chacha::ChaCha8Rng;

/// After this many draws, draw number `n` is steered with a chance of this number in `n`. So a rare
/// value can come anywhere, but the bias fades, and a loop or a recursion that ends by luck still ends.
const FULLY_STEERED: usize = 256;
/// A range with fewer values needs no help, and often decides whether a recursion goes on.
const FEWEST_VALUES: i128 = 5;
/// In a range with fewer values, uniform draws find the powers of two soon enough.
const FEWEST_FOR_POWERS: i128 = 128;
const REMEMBERED: usize = 8;
/// The exponents at which an integer type overflows, which get more than their share.
const TYPE_WIDTHS: [u32; 8] = [7, 8, 15, 16, 31, 32, 63, 64];

/// How one value's draws lean. Each value gets a leaning of its own, since some bugs need every
/// draw to be small, and others need one odd draw among ordinary ones.
#[derive(Clone, Copy, Debug)]
enum Leaning {
    None,
    /// Most draws are within this distance of the simplest.
    Small(i128),
    /// This many draws in 16 are special.
    Special(u32),
    /// Most draws are at or next to a power of two.
    Powers,
}

#[derive(Clone, Debug)]
pub(crate) struct Steering {
    leaning: Leaning,
    steered: usize,
    earlier: [i128; REMEMBERED],
}

impl Steering {
    pub(crate) fn new(stream: &mut ChaCha8Rng) -> Self {
        let dice = stream.next_u32();
        let leaning = match dice % 4 {
            _ if (dice >> 16).is_multiple_of(5) => Leaning::Powers,
            0 => Leaning::None,
            1 => Leaning::Small(2 << (dice / 4 % 4)),
            2 => Leaning::Special(2),
            _ => Leaning::Special(8),
        };
        Steering {
            leaning,
            steered: 0,
            earlier: [0; REMEMBERED],
        }
    }

    /// From here on, most draws are uniform and a few are special.
    pub(crate) fn lean_lightly(&mut self) {
        self.leaning = Leaning::Special(2);
    }

    pub(crate) fn draw(&mut self, stream: &mut ChaCha8Rng, low: i128, high: i128) -> i128 {
        if high - low + 1 < FEWEST_VALUES {
            return uniform(stream, low, high);
        }
        let is_early = self.steered < FULLY_STEERED;
        let value = match self.leaning {
            _ if !is_early && stream.random_range(0..self.steered) >= FULLY_STEERED => {
                uniform(stream, low, high)
            }
            // Late small draws would find nothing new, and would prolong a recursion the most.
            Leaning::Small(reach) if is_early && stream.next_u32() % 16 < 14 => {
                small(stream, reach, low, high)
            }
            Leaning::Powers if stream.next_u32() % 16 < 14 => near_power(stream, low, high),
            Leaning::Special(share) if stream.next_u32() % 16 < share => {
                self.special(stream, low, high)
            }
            _ => uniform(stream, low, high),
        };
        self.earlier[self.steered % REMEMBERED] = value;
        self.steered += 1;
        value
    }

    fn special(&self, stream: &mut ChaCha8Rng, low: i128, high: i128) -> i128 {
        let dice = stream.next_u32() as usize;
        let (kind, dice) = (dice % 18, dice / 18);
        let earlier = self.earlier[dice / 4 % self.steered.clamp(1, REMEMBERED)];
        let value = match kind {
            0 => low,
            1 => 0.clamp(low, high),
            2..=4 => high,
            5 => [low + 1, low + 2, high - 1, high - 2][dice % 4],
            // Every number of digits is as likely as any other.
            6..=8 => small(
                stream,
                1 << (dice % (high - low).ilog2() as usize),
                low,
                high,
            ),
            9..=13 => earlier,
            14..=15 => earlier + [-1, 1, -2, 2][dice % 4],
            _ => near_power(stream, low, high),
        };
        if (low..=high).contains(&value) {
            value
        } else {
            uniform(stream, low, high)
        }
    }
}

/// A power of two, one of its two neighbours, or the negative of one of these. It is a uniform
/// number if the range is narrow, or the one chosen is out of bounds.
fn near_power(stream: &mut ChaCha8Rng, low: i128, high: i128) -> i128 {
    if high - low + 1 < FEWEST_FOR_POWERS {
        return uniform(stream, low, high);
    }
    let is_negative = low < 0 && (high <= 0 || stream.random());
    let (sign, least, most) = if is_negative {
        (-1, -high, -low)
    } else {
        (1, low, high)
    };
    let exponents = least.max(1).ilog2()..=(most + 1).ilog2();
    let width = TYPE_WIDTHS[stream.random_range(0..TYPE_WIDTHS.len())];
    let exponent = if exponents.contains(&width) && stream.random_ratio(1, 4) {
        width
    } else {
        stream.random_range(exponents)
    };
    let value = sign * ((1 << exponent) + uniform(stream, -1, 1));
    if (low..=high).contains(&value) {
        value
    } else {
        uniform(stream, low, high)
    }
}

fn small(stream: &mut ChaCha8Rng, reach: i128, low: i128, high: i128) -> i128 {
    let simplest = 0.clamp(low, high);
    uniform(
        stream,
        low.max(simplest - reach),
        high.min(simplest + reach),
    )
}

/// The bounds must be less than 2⁶⁴ apart.
pub(crate) fn uniform(stream: &mut ChaCha8Rng, low: i128, high: i128) -> i128 {
    low + i128::from(stream.random_range(0..=(high - low) as u64))
}
