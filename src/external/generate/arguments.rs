//! The arguments of a generator's run, which follow from the run's seed alone.
//!
//! A package's generators get their sizes as arguments, as in `tree 200000 7`. To have small inputs
//! from them, those numbers are lowered, and the validator says whether the result is legal.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use twincheck_shrink::Rng;

use crate::external::role::{Role, SEED};

/// What the numbers are lowered to, by the seed's remainder. The survey's seeds get the first few.
const CEILINGS: [u64; 16] = [3, 5, 8, 4, 6, 12, 5, 8, 3, 10, 20, 6, 30, 12, 100, 1000];
/// One run in so many keeps its numbers.
const FULL_SIZE_PERIOD: u64 = 101;
/// A number this large bounds values and not sizes, so it costs nothing to keep now and then.
const VALUE_BOUND: u64 = 10_000_000;

/// Each word of an argument, such as the `n` and the `500` of `n=500`. A decimal is one word.
static WORD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\w+(?:\.\d+)?").expect("the pattern is valid"));

/// How far the command lines that a generator comes with may be changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Latitude {
    /// They are the user's, so a plain run that fails is an error.
    #[default]
    None,
    /// They are those of a package's tests, with seeds that the setter never tried.
    Seeds,
    /// The same, and their numbers may be lowered too.
    Numbers,
}

/// The command lines of one program.
#[derive(Clone, Debug)]
pub struct CommandLines {
    /// There is at least one.
    pub roles: Vec<Role>,
    pub latitude: Latitude,
}

impl CommandLines {
    pub fn role(&self, seed: u64) -> &Role {
        Rng::new(seed, 0).pick(&self.roles)
    }

    /// Whether twincheck has changed them, so that the generator is not at fault if a run fails.
    pub fn are_changed(&self) -> bool {
        self.latitude != Latitude::None
    }

    pub fn words(&self, seed: u64) -> Vec<String> {
        let mut words = Vec::from_iter(self.role(seed).words().map(str::to_owned));
        if self.latitude == Latitude::Numbers && !seed.is_multiple_of(FULL_SIZE_PERIOD) {
            words = lowered(&words, seed);
        }
        let seeded = |word: &String| word.replace(SEED, &seed.to_string());
        words.iter().map(seeded).collect()
    }
}

/// The numbers keep their order, since one is often bounded by another.
fn lowered(words: &[String], seed: u64) -> Vec<String> {
    let rng = &mut Rng::new(seed, 1);
    let ceiling = CEILINGS[seed as usize % CEILINGS.len()];
    let kept_from = *rng.pick(&[VALUE_BOUND, u64::MAX]);
    let found = words.iter().flat_map(|word| WORD.find_iter(word));
    let (mut large, small): (Vec<u64>, Vec<u64>) = found
        .filter_map(|word| word.as_str().parse::<u64>().ok())
        .partition(|&number| number > ceiling);
    large.retain(|&number| number < kept_from);
    large.sort_unstable();
    large.dedup();
    let least = small.into_iter().fold(1 + ceiling / 3, u64::max);
    let draw = |_| rng.range(least as usize..=ceiling as usize);
    let mut new = Vec::from_iter(large.iter().map(draw));
    new.sort_unstable();
    let lower = |found: &Captures| {
        let place = found[0]
            .parse()
            .ok()
            .and_then(|old| large.binary_search(&old).ok());
        place.map_or(found[0].to_owned(), |place| new[place].to_string())
    };
    words
        .iter()
        .map(|word| WORD.replace_all(word, lower).into_owned())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_numbers_are_lowered_in_order_and_all_else_stays() {
        let words = ["n=5000", "100..200000", "2", "0.25", "tree3", "1e9", SEED].map(String::from);
        for seed in 0..200 {
            let lowered = lowered(&words, seed);
            let n: u64 = lowered[0]["n=".len()..].parse().unwrap();
            let (low, high) = lowered[1].split_once("..").unwrap();
            let (low, high): (u64, u64) = (low.parse().unwrap(), high.parse().unwrap());
            assert!(
                2 <= low && low <= n && n <= high && high <= 1000,
                "{lowered:?}"
            );
            assert_eq!(lowered[2..], words[2..]);
        }
    }
}
