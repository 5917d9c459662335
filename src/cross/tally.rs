//! How many cases of which kind ran.

use twincheck_oracle::Comparison;

use super::Drawn;
use crate::puzzles::Puzzle;
use crate::puzzles::sharp::Origin;

const KINDS: [&str; 3] = ["answers", "scripts", "trees"];
/// Room for the longest list that a puzzle has. Fixed arrays keep counting free of allocation.
const SLOTS: usize = 32;

/// Names, each with how many cases it had.
pub type Counts = Vec<(String, u64)>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    kinds: [u64; SLOTS],
    engines: [u64; SLOTS],
    families: [u64; SLOTS],
    /// Only cases that compared answers.
    classes: [u64; SLOTS],
}

impl Tally {
    pub(super) fn count<P: Puzzle>(&mut self, drawn: &Drawn<P::Input>) {
        let kind = match drawn.case.comparison {
            Comparison::Answers => 0,
            Comparison::Tree(_) => 2,
            _ => 1,
        };
        self.kinds[kind] += 1;
        self.engines[drawn.subject] += 1;
        if let Origin::Family(family) = drawn.origin {
            self.families[family] += 1;
        }
        if kind == 0 {
            self.classes[P::class(&drawn.case.input)] += 1;
        }
    }

    #[must_use]
    pub fn merged(self, other: Tally) -> Tally {
        let sum = |one: [u64; SLOTS], other: [u64; SLOTS]| {
            std::array::from_fn(|slot| one[slot] + other[slot])
        };
        Tally {
            kinds: sum(self.kinds, other.kinds),
            engines: sum(self.engines, other.engines),
            families: sum(self.families, other.families),
            classes: sum(self.classes, other.classes),
        }
    }

    pub fn kinds(&self) -> Counts {
        named(KINDS, &self.kinds)
    }

    pub fn engines<P: Puzzle>(&self) -> Counts {
        named(P::engines().iter().map(|engine| engine.name), &self.engines)
    }

    pub fn families<P: Puzzle>(&self) -> Counts {
        named(P::FAMILIES.iter().map(|family| family.name), &self.families)
    }

    pub fn answers_by_class<P: Puzzle>(&self) -> Counts {
        named(P::classes(), &self.classes)
    }
}

fn named(names: impl IntoIterator<Item = impl Into<String>>, counts: &[u64]) -> Counts {
    names
        .into_iter()
        .map(Into::into)
        .zip(counts.iter().copied())
        .collect()
}
