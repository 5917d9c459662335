//! Draws that favour what uniform ones almost never give: bounds, small numbers, powers of two
//! and repeats.

use rand::{Rng as _, RngExt, seq::IndexedRandom};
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
/// The exponents at which code usually splits a number in parts, such as a block and an offset.
const SPLITS: [u32; 3] = [8, 16, 32];

/// Which steering a run gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Usual,
    /// Most draws are uniform and a few are special, for a caller that needs many different numbers.
    Light,
    /// That of release 0.1.0, with no powers and no steering after the first draws. It must never
    /// change, because the arguments of saved walks are drawn with it.
    Frozen,
}

/// How one value's draws lean. Each value gets a leaning of its own, since some bugs need every
/// draw to be small, and others need one odd draw among ordinary ones.
#[derive(Clone, Copy, Debug, Default)]
enum Leaning {
    #[default]
    None,
    /// Most draws are within this distance of the simplest.
    Small(i128),
    /// This many draws in 16 are special.
    Special(u32),
    /// Most draws are at or next to a power of two.
    Powers,
    /// Most draws are at or next to zero or one power of two, the same for all. Some bugs need a
    /// start, a length and an index that all meet at one boundary.
    Boundary,
}

/// What one draw should be.
pub(super) enum Aim {
    Uniform,
    /// Within this distance of the simplest.
    Small(i128),
    Power,
    /// At a bound, of few digits, or like an earlier one.
    Special,
}

/// The default one steers nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Steering {
    style: Style,
    leaning: Leaning,
    steered: usize,
    earlier: [i128; REMEMBERED],
    /// The power of two for [`Leaning::Boundary`], which the first wide range decides.
    boundary: Option<i128>,
}

impl Steering {
    pub(super) fn new(stream: &mut ChaCha8Rng, style: Style) -> Self {
        let dice = stream.next_u32();
        let small = Leaning::Small(2 << (dice / 4 % 4));
        let (rare, frequent) = (Leaning::Special(2), Leaning::Special(8));
        let leaning = match style {
            Style::Usual => match (dice >> 16) % 12 {
                0 => Leaning::None,
                1..=2 => small,
                3..=4 => rare,
                5..=6 => frequent,
                7..=8 => Leaning::Powers,
                _ => Leaning::Boundary,
            },
            Style::Light => rare,
            Style::Frozen => [Leaning::None, small, rare, frequent][dice as usize % 4],
        };
        Steering {
            style,
            leaning,
            ..Steering::default()
        }
    }

    #[inline]
    pub(super) fn draw(&mut self, stream: &mut ChaCha8Rng, low: i128, high: i128) -> i128 {
        if high - low + 1 < FEWEST_VALUES {
            return uniform(stream, low, high);
        }
        let value = match self.aim(stream) {
            Aim::Uniform => uniform(stream, low, high),
            Aim::Small(reach) => small(stream, reach, low, high),
            Aim::Power if matches!(self.leaning, Leaning::Boundary) => {
                self.near_boundary(stream, low, high)
            }
            Aim::Power => near_power(stream, low, high),
            Aim::Special => self.special(stream, low, high),
        };
        self.remember(value);
        value
    }

    #[inline]
    pub(super) fn aim(&self, stream: &mut ChaCha8Rng) -> Aim {
        let is_early = self.steered < FULLY_STEERED;
        match self.leaning {
            _ if !is_early && self.style == Style::Frozen => Aim::Uniform,
            _ if !is_early && stream.random_range(0..self.steered) >= FULLY_STEERED => Aim::Uniform,
            // Late small draws would find nothing new, and would prolong a recursion the most.
            Leaning::Small(reach) if is_early && stream.next_u32() % 16 < 14 => Aim::Small(reach),
            Leaning::Powers | Leaning::Boundary if stream.next_u32() % 16 < 14 => Aim::Power,
            Leaning::Special(share) if stream.next_u32() % 16 < share => Aim::Special,
            _ => Aim::Uniform,
        }
    }

    pub(super) fn remember(&mut self, value: i128) {
        self.earlier[self.steered % REMEMBERED] = value;
        self.steered += 1;
    }

    /// The one of the latest values that `dice` picks.
    pub(super) fn earlier(&self, dice: usize) -> i128 {
        self.earlier[dice % self.steered.clamp(1, REMEMBERED)]
    }

    fn near_boundary(&mut self, stream: &mut ChaCha8Rng, low: i128, high: i128) -> i128 {
        if high - low + 1 < FEWEST_FOR_POWERS {
            return uniform(stream, low, high);
        }
        let boundary = *self.boundary.get_or_insert_with(|| {
            let largest = high.max(-low).ilog2();
            let splits = &SPLITS[..SPLITS.partition_point(|&split| split <= largest)];
            let split = splits.choose(stream).filter(|_| stream.random());
            1 << split
                .copied()
                .unwrap_or_else(|| stream.random_range(1..=largest))
        });
        let dice = stream.next_u32() as usize;
        let multiple = [-1, 0, 0, 1, 1, 1, 1, 2][dice % 8];
        let nudge = [-1, -1, 0, 0, 1][dice / 8 % 5];
        (multiple * boundary + nudge).clamp(low, high)
    }

    pub(super) fn special(&self, stream: &mut ChaCha8Rng, low: i128, high: i128) -> i128 {
        let dice = stream.next_u32() as usize;
        let kinds = if self.style == Style::Frozen { 16 } else { 18 };
        let (kind, dice) = (dice % kinds, dice / kinds);
        let earlier = self.earlier(dice / 4);
        let value = match kind {
            0 => low,
            1 => 0.clamp(low, high),
            2..=4 => high,
            5 => [low + 1, low + 2, high - 1, high - 2][dice % 4],
            // Every number of digits is as likely as any other.
            6..=8 => small(
                stream,
                1 << (dice % (high - low).max(2).ilog2() as usize),
                low,
                high,
            ),
            9..=13 => earlier,
            14..=15 => earlier.saturating_add([-1, 1, -2, 2][dice % 4]),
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
pub(super) fn near_power(stream: &mut ChaCha8Rng, low: i128, high: i128) -> i128 {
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

pub(super) fn small(stream: &mut ChaCha8Rng, reach: i128, low: i128, high: i128) -> i128 {
    let simplest = 0.clamp(low, high);
    uniform(
        stream,
        low.max(simplest - reach),
        high.min(simplest + reach),
    )
}

/// The bounds must be less than 2⁶⁴ apart.
#[inline]
pub(super) fn uniform(stream: &mut ChaCha8Rng, low: i128, high: i128) -> i128 {
    low + i128::from(stream.random_range(0..=(high - low) as u64))
}
