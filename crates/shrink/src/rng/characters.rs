//! Characters, each of which is one draw.

use std::ops::Range;

use rand::{RngExt, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::Rng;
use super::ranges::DrawRange;
use super::steering::{Aim, Steering};

/// Codes that are no characters.
const SURROGATES: Range<i128> = 0xd800..0xe000;
const ASCII: i128 = 0x80;
/// Nearly all characters take four bytes, so a draw first picks the last that it may reach: that
/// of the letters, of ASCII, or of each greater length in UTF-8.
pub(super) const REACHES: [char; 6] = ['z', '\x7f', '\x7f', '\u{7ff}', '\u{ffff}', char::MAX];
/// Characters that code often treats apart, or should: separators, quotes, the edges of each length
/// in UTF-8, letters whose other case has another length, and marks that take no space.
const NOTABLE: &str = "\0\t\n\r \"'\\/,.-_09AZ\x7f\u{80}\u{a0}éßİ\u{301}\u{7ff}\u{800}\u{200d}\u{2028}\
    €\u{d7ff}\u{e000}\u{feff}\u{fffd}\u{ffff}\u{10000}😀\u{10ffff}";

impl Rng {
    /// A character in `range`, or any with `..`. It shrinks towards `a` if the range has that, and
    /// else towards the first. Panics if the range is empty.
    #[track_caller]
    pub fn char(&mut self, range: impl DrawRange<char>) -> char {
        self.char_within(&Alphabet::new(range), &REACHES)
    }

    #[track_caller]
    pub(super) fn char_within(&mut self, alphabet: &Alphabet, reaches: &[char]) -> char {
        let chosen = self.choose(|steering, stream| alphabet.choose(steering, stream, reaches));
        alphabet.at(self.keep(1, 0, alphabet.last - alphabet.first, chosen))
    }
}

/// A range of characters, in the order in which they shrink. That is the order of their codes,
/// except that those before `a` come after the rest of ASCII.
pub(super) struct Alphabet {
    first: i128,
    last: i128,
}

impl Alphabet {
    #[track_caller]
    pub(super) fn new(range: impl DrawRange<char>) -> Self {
        let (low, high, end) = range.bounds();
        let first = number_of(low);
        let last = end.last(first, number_of(high));
        Alphabet { first, last }
    }

    /// Rotates the indexes of ASCII characters, forwards (1) to give offsets or backwards (-1).
    fn rotate(&self, index: i128, direction: i128) -> i128 {
        let (count, a) = (ASCII.min(self.last + 1) - self.first, number_of('a'));
        if index >= count || !(self.first..=self.last).contains(&a) {
            return index;
        }
        (index + direction * (a - self.first)).rem_euclid(count)
    }

    fn at(&self, index: i128) -> char {
        let mut code = self.first + self.rotate(index, 1);
        if code >= SURROGATES.start {
            code += SURROGATES.end - SURROGATES.start;
        }
        char::from_u32(code as u32).expect("it is in the range, and no surrogate")
    }

    fn index_of(&self, character: char) -> Option<i128> {
        let number = number_of(character);
        let is_within = (self.first..=self.last).contains(&number);
        is_within.then(|| self.rotate(number - self.first, -1))
    }

    /// The index of a new character.
    fn choose(&self, steering: &mut Steering, stream: &mut ChaCha8Rng, reaches: &[char]) -> i128 {
        let reach = *reaches.choose(stream).expect("there are some");
        if matches!(steering.aim(stream), Aim::Special | Aim::Power)
            && let Some(notable) = NOTABLE.chars().nth(stream.random_range(0..NOTABLE.len()))
            && let Some(index) = self.index_of(notable).filter(|_| notable <= reach)
        {
            return index;
        }
        let last = match reach {
            'z' => self.index_of(reach),
            _ => self.index_of(reach).map(|_| number_of(reach) - self.first),
        };
        steering.draw(stream, 0, last.unwrap_or(self.last - self.first))
    }
}

/// How many characters come before this one.
fn number_of(character: char) -> i128 {
    match u32::from(character).into() {
        code if code < SURROGATES.start => code,
        code => code - (SURROGATES.end - SURROGATES.start),
    }
}
