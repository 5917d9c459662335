//! Lists, strings and bytes: a length, and then that many items.

use rand::RngExt;

use super::Rng;
use super::characters::{Alphabet, REACHES};
use super::ranges::{DrawRange, End};

impl Rng {
    /// A list of what `item` draws, with one of these `lengths`. It shrinks by losing items, and by
    /// shrinking those that stay. Panics if `lengths` is empty or `..`.
    ///
    /// ```
    /// # use twincheck_shrink as twincheck_oracle;
    /// # let rng = &mut twincheck_oracle::Rng::new(0, 0);
    /// let points = rng.list(1..10, |rng| (rng.int(-9..=9), rng.int(-9..=9)));
    /// let word = String::from_iter(rng.list(3..=3, |rng| rng.char('a'..='z')));
    /// assert!(!points.is_empty() && word.len() == 3);
    /// ```
    #[track_caller]
    pub fn list<T>(
        &mut self,
        lengths: impl DrawRange<usize>,
        mut item: impl FnMut(&mut Rng) -> T,
    ) -> Vec<T> {
        (0..self.length(lengths)).map(|_| item(self)).collect()
    }

    /// Any characters, as many as one of these `lengths`. About half of all strings are ASCII.
    /// Panics if `lengths` is empty or `..`.
    #[track_caller]
    pub fn string(&mut self, lengths: impl DrawRange<usize>) -> String {
        let reaches = &REACHES[..=self.stream.random_range(0..REACHES.len())];
        let (alphabet, mut string) = (Alphabet::new(..), String::new());
        // A closure would hide the caller, by whose place the shrinker tells draws apart.
        for _ in 0..self.length(lengths) {
            string.push(self.char_within(&alphabet, reaches));
        }
        string
    }

    /// Any bytes, as many as one of these `lengths`. Panics if `lengths` is empty or `..`.
    #[track_caller]
    pub fn bytes(&mut self, lengths: impl DrawRange<usize>) -> Vec<u8> {
        let mut bytes = vec![0; self.length(lengths)];
        for byte in &mut bytes {
            let chosen = self.choose(|steering, stream| steering.draw(stream, 0, u8::MAX.into()));
            *byte = self.keep(1, 0, u8::MAX.into(), chosen) as u8;
        }
        bytes
    }

    #[track_caller]
    fn length(&mut self, lengths: impl DrawRange<usize>) -> usize {
        let (low, high, end) = lengths.bounds();
        assert!(
            end != End::Unbounded,
            "a length needs a limit, as in 0..100"
        );
        self.range(low..=end.last(low as i128, high as i128) as usize)
    }
}
