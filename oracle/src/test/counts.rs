//! What a test has compared.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use twincheck_support::{counted, grouped, join};

/// What a test has compared. Its `Display` is a line for people, which a passing test prints.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Generated cases that ran to their end.
    pub cases: u64,
    /// Saved cases that were replayed. They count towards what follows too.
    pub saved: u64,
    /// Saved cases that were passed over, because their labels name another test.
    pub foreign: u64,
    /// Pairs of answers, or of two functions' results.
    pub answers: u64,
    /// Scripts, random or saved.
    pub scripts: u64,
    /// Whole trees.
    pub trees: u64,
    /// Moves or operations, in scripts and trees together.
    pub moves: u64,
    /// Undos and rollbacks.
    pub undos: u64,
    /// Operations that both sides refused.
    pub refusals: u64,
    /// Isolated cases that ran out of time once, but passed when run again.
    pub stalls: u64,
    /// The names counted by [`Test::classify`](crate::Test::classify).
    pub classes: BTreeMap<String, u64>,
}

/// Counts on their way from one process to another.
pub(super) type Packed = (Vec<u64>, Vec<(String, u64)>);

impl Counts {
    fn numbers(&mut self) -> [&mut u64; 10] {
        [
            &mut self.cases,
            &mut self.saved,
            &mut self.foreign,
            &mut self.answers,
            &mut self.scripts,
            &mut self.trees,
            &mut self.moves,
            &mut self.undos,
            &mut self.refusals,
            &mut self.stalls,
        ]
    }

    pub(super) fn count_class(&mut self, name: &str, count: u64) {
        match self.classes.get_mut(name) {
            Some(sum) => *sum += count,
            None => drop(self.classes.insert(name.to_owned(), count)),
        }
    }

    pub(super) fn pack(mut self) -> Packed {
        (
            self.numbers().map(|number| *number).into(),
            self.classes.into_iter().collect(),
        )
    }

    pub(super) fn add(&mut self, (numbers, classes): Packed) {
        for (sum, number) in self.numbers().into_iter().zip(numbers) {
            *sum += number;
        }
        for (name, count) in classes {
            self.count_class(&name, count);
        }
    }
}

impl Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counted(self.cases, "case"))?;
        if self.saved > 0 {
            write!(f, " and {}", counted(self.saved, "saved case"))?;
        }
        let plays = self.scripts + self.trees > 0;
        let parts = [
            (self.answers, "answer", !plays),
            (self.scripts, "script", false),
            (self.trees, "tree", false),
            (self.moves, "move", plays),
            (self.undos, "undo", false),
            (self.refusals, "refusal", false),
        ];
        let shown = parts
            .iter()
            .filter(|&&(count, _, always)| always || count > 0);
        write!(
            f,
            ": {}",
            join(shown.map(|&(count, noun, _)| counted(count, noun)), ", ")
        )?;
        if self.foreign > 0 {
            write!(
                f,
                "; passed over {} of other tests",
                counted(self.foreign, "saved case")
            )?;
        }
        if self.stalls > 0 {
            write!(
                f,
                "; {} ran out of time once, but not again",
                counted(self.stalls, "case")
            )?;
        }
        let mut classes = self.classes.iter();
        classes.try_for_each(|(name, &count)| write!(f, "\n  {name}: {}", grouped(count)))
    }
}
