//! Integers that do not fit in one draw.
//!
//! Two halves of 64 bits would shrink badly: from 2⁶⁴, lowering either half alone gives 0 or
//! nothing new. So the first draw holds the sign, the length and the leading bits, as a float
//! does, and rises with the number. Two more hold the bits that it has no room for.

use rand::{RngExt, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::Rng;
use super::steering::{Aim, Steering, uniform};

/// Numbers of up to this many bits are held whole by the first draw.
const LEADING_BITS: u32 = 56;
/// The bits in each of the other two.
const PART_BITS: u32 = (u128::BITS - LEADING_BITS) / 2;
const PART_MASK: u128 = (1 << PART_BITS) - 1;

impl Rng {
    /// A number from `-below` to `above`, in two's complement.
    #[track_caller]
    pub(super) fn wide(&mut self, below: u128, above: u128) -> u128 {
        let chosen = self.choose(|steering, stream| choose(steering, stream, below, above));
        let (sign, size) = if chosen <= above {
            (1, chosen)
        } else {
            (-1, chosen.wrapping_neg())
        };
        let leading = self.keep(0, -lead(below), lead(above), sign * lead(size));
        let mut rest = 0;
        for (part, shift) in [(1, PART_BITS), (2, 0)] {
            let bits = (size >> shift & PART_MASK) as i128;
            rest |= (self.keep(part, 0, PART_MASK as i128, bits) as u128) << shift;
        }
        let size = complete(leading.unsigned_abs(), rest);
        if leading < 0 {
            size.min(below).wrapping_neg()
        } else {
            size.min(above)
        }
    }
}

/// How many bits of `size` are left over, followed by its leading bits.
fn lead(size: u128) -> i128 {
    let left_over = (u128::BITS - size.leading_zeros()).saturating_sub(LEADING_BITS);
    (i128::from(left_over) << (LEADING_BITS - 1)) + (size >> left_over) as i128
}

/// Undoes [`lead`], and takes the bits that were left over from `rest`.
fn complete(lead: u128, rest: u128) -> u128 {
    let left_over = (lead >> (LEADING_BITS - 1)).saturating_sub(1);
    let leading = lead - (left_over << (LEADING_BITS - 1));
    leading << left_over | rest & ((1 << left_over) - 1)
}

fn choose(steering: &mut Steering, stream: &mut ChaCha8Rng, below: u128, above: u128) -> u128 {
    let any = stream.random_range(0..=below + above).wrapping_sub(below);
    let nudge = uniform(stream, -1, 1);
    let exponent = stream.random_range(0..=below.max(above).max(1).ilog2());
    let mut power = (1_u128 << exponent).wrapping_add_signed(nudge);
    if below > 0 && stream.random() {
        power = power.wrapping_neg();
    }
    let aimed = match steering.aim(stream) {
        Aim::Uniform => any,
        Aim::Small(reach) => uniform(stream, if below > 0 { -reach } else { 0 }, reach) as u128,
        Aim::Power => power,
        Aim::Special => {
            let earlier = steering.earlier(stream.random_range(0..usize::MAX)) as u128;
            let marks = [0, above, below.wrapping_neg(), earlier];
            let near = marks.map(|mark| mark.wrapping_add_signed(nudge));
            let all = [marks, near, [earlier, above, power, any >> exponent]];
            *all.as_flattened().choose(stream).expect("there are some")
        }
    };
    let is_within = aimed.wrapping_add(below) <= below + above;
    let value = if is_within { aimed } else { any };
    steering.remember(value as i128);
    value
}
