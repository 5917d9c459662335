//! Floats, which shrink to few decimals and towards zero.
//!
//! A float is two draws: how many decimals it keeps, and its *position* in the order of all floats
//! of its type. A new float keeps all its decimals, so only shrinking rounds one.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use rand::{RngExt, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::Rng;
use super::ranges::{DrawRange, End};
use super::steering::{Aim, Steering, near_power, small, uniform};

/// This many decimals stands for all of them.
const EXACT: i128 = 10;

/// `f32` or `f64`.
pub trait Float: Copy + Debug + PartialOrd + Into<f64> {
    /// Values at which arithmetic changes its behaviour. Their negatives are as notable.
    const NOTABLE: [Self; 8];

    fn nearest(value: f64) -> Self;
    /// 0.0 is at 0, -0.0 at -1, and NaN comes right after infinity.
    fn position(self) -> i128;
    fn at(position: i128) -> Self;
}

macro_rules! floats {
    ($($type:ident)*) => {$(
        impl Float for $type {
            const NOTABLE: [Self; 8] = [
                0.0, 1.0, 0.1, $type::EPSILON, $type::MIN_POSITIVE, $type::MAX, $type::INFINITY,
                $type::NAN,
            ];

            fn nearest(value: f64) -> Self {
                value as Self
            }

            fn position(self) -> i128 {
                let size = i128::from(self.abs().to_bits());
                match self {
                    _ if self.is_nan() => Self::INFINITY.position() + 1,
                    _ if self.is_sign_negative() => !size,
                    _ => size,
                }
            }

            fn at(position: i128) -> Self {
                match position {
                    ..0 => -Self::at(!position),
                    _ if position > Self::INFINITY.position() => Self::NAN,
                    _ => Self::from_bits(position as _),
                }
            }
        }
    )*};
}

floats!(f32 f64);

impl Rng {
    /// An `f32` or an `f64` in `range`. With `..` it may be any, even an infinity or NaN. It shrinks
    /// to few decimals, and towards zero. Panics if the range is empty.
    ///
    /// ```
    /// # use twincheck_shrink as twincheck_oracle;
    /// let share = twincheck_oracle::Rng::new(0, 0).float(0.0..1.0);
    /// assert!((0.0..1.0).contains(&share));
    /// ```
    #[track_caller]
    pub fn float<T: Float>(&mut self, range: impl DrawRange<T>) -> T {
        let positions = positions(range);
        let chosen = self.choose(|steering, stream| choose::<T>(steering, stream, &positions));
        let decimals = self.keep(0, 0, EXACT, EXACT);
        let exact = T::at(self.keep(1, *positions.start(), *positions.end(), chosen));
        (decimals..EXACT)
            .filter_map(|decimals| rounded(exact.into(), decimals).map(T::nearest))
            .find(|rounded| positions.contains(&rounded.position()))
            .unwrap_or(exact)
    }
}

#[track_caller]
fn positions<T: Float>(range: impl DrawRange<T>) -> RangeInclusive<i128> {
    let (low, high, end) = range.bounds();
    let (has_values, last) = match end {
        End::Included => (low <= high, high.position().max(low.position())),
        // -0.0 comes before 0.0, but is not less.
        End::Excluded if high.into() == 0.0 => (low < high, T::nearest(-0.0).position() - 1),
        End::Excluded => (low < high, high.position() - 1),
        End::Unbounded => (true, T::nearest(f64::NAN).position()),
    };
    assert!(
        has_values,
        "cannot draw from the empty range from {low:?} to {high:?}"
    );
    low.position()..=last
}

/// Rounds away from zero, so that a number which fails by being too large still fails.
fn rounded(value: f64, decimals: i128) -> Option<f64> {
    let scale = 10_f64.powi(decimals as i32);
    let rounded = ((value.abs() * scale).ceil() / scale).copysign(value);
    rounded.is_finite().then_some(rounded)
}

/// The position of a new float.
fn choose<T: Float>(
    steering: &mut Steering,
    stream: &mut ChaCha8Rng,
    positions: &RangeInclusive<i128>,
) -> i128 {
    let (first, last) = (*positions.start(), *positions.end());
    let (low, high): (f64, f64) = (T::at(first).into(), T::at(last).into());
    let position = |value: f64| T::nearest(value).position();
    let within = |position: i128| Some(position).filter(|position| positions.contains(position));
    // Casts saturate, and `min` passes over NaN.
    let whole = [low.ceil(), high.min(f64::MAX).floor()].map(|bound| i128::from(bound as i64));
    let sign = if stream.random() { 1.0 } else { -1.0 };
    let moderate = sign * stream.random::<f64>() * 10_f64.powi(stream.random_range(0..=6));
    let aimed = match steering.aim(stream) {
        Aim::Uniform => None,
        _ if whole[0] > whole[1] => Some(steering.special(stream, first, last)),
        Aim::Small(reach) => {
            let fraction = [0.0, 0.0, 0.25, 0.5][stream.random_range(0..4)];
            let whole = small(stream, reach, whole[0], whole[1]) as f64;
            within(position(whole + sign * fraction)).or(Some(position(whole)))
        }
        Aim::Power => Some(position(near_power(stream, whole[0], whole[1]) as f64)),
        Aim::Special => Some(match stream.random_range(0..4) {
            0 => position(sign * (*T::NOTABLE.choose(stream).expect("there are some")).into()),
            1 => position(moderate),
            _ => steering.special(stream, first, last),
        }),
    };
    let chosen = aimed.and_then(within).unwrap_or_else(|| {
        if low.is_finite() && high.is_finite() {
            let share: f64 = stream.random();
            return position(low * (1.0 - share) + high * share).clamp(first, last);
        }
        // Nothing is uniform up to infinity. Any position gives every magnitude, but mostly absurd ones.
        let moderate = within(position(moderate)).filter(|_| stream.random_ratio(7, 8));
        moderate.unwrap_or_else(|| uniform(stream, first, last))
    });
    steering.remember(chosen);
    chosen
}
