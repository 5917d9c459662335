//! Draws that favour what uniform ones almost never give: bounds, small numbers and repeats.

use rand::{Rng as _, RngExt};
use rand_chacha::ChaCha8Rng;

/// Later draws are uniform. A loop or a recursion that ends by luck then ends as it usually does.
const STEERED_DRAWS: usize = 256;
/// A range with fewer values needs no help, and often decides whether a recursion goes on.
const FEWEST_VALUES: i128 = 5;
const REMEMBERED: usize = 8;

/// How one value's draws lean. Each value gets a leaning of its own, since some bugs need every
/// draw to be small, and others need one odd draw among ordinary ones.
#[derive(Clone, Copy, Debug)]
enum Leaning {
    None,
    /// Most draws are within this distance of the simplest.
    Small(i128),
    /// This many draws in 16 are special.
    Special(u32),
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

    pub(crate) fn draw(&mut self, stream: &mut ChaCha8Rng, low: i128, high: i128) -> i128 {
        if self.steered == STEERED_DRAWS || high - low + 1 < FEWEST_VALUES {
            return uniform(stream, low, high);
        }
        let value = match self.leaning {
            Leaning::Small(reach) if stream.next_u32() % 16 < 14 => small(stream, reach, low, high),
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
        let (kind, dice) = (dice % 16, dice / 16);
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
            _ => earlier + [-1, 1, -2, 2][dice % 4],
        };
        if (low..=high).contains(&value) {
            value
        } else {
            uniform(stream, low, high)
        }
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
