//! What a test has compared.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use twincheck_support::{counted, grouped, join};

/// What a test has compared. Its `Display` is a line for people, which a passing test prints.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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

impl Counts {
    pub(crate) fn count_class(&mut self, name: &str, count: u64) {
        // `entry` would copy the name for every case.
        match self.classes.get_mut(name) {
            Some(sum) => *sum += count,
            None => drop(self.classes.insert(name.to_owned(), count)),
        }
    }

    pub(crate) fn add(&mut self, other: &Counts) {
        self.cases += other.cases;
        self.saved += other.saved;
        self.foreign += other.foreign;
        self.answers += other.answers;
        self.scripts += other.scripts;
        self.trees += other.trees;
        self.moves += other.moves;
        self.undos += other.undos;
        self.refusals += other.refusals;
        self.stalls += other.stalls;
        for (name, &count) in &other.classes {
            self.count_class(name, count);
        }
    }
}

impl Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counted(self.cases, "case"))?;
        if self.saved > 0 {
            write!(f, " and {}", counted(self.saved, "saved case"))?;
        }
        // What the test is mainly about is shown even when there is none of it.
        let main = if self.scripts + self.trees > 0 {
            "move"
        } else {
            "answer"
        };
        let parts = [
            (self.answers, "answer"),
            (self.scripts, "script"),
            (self.trees, "tree"),
            (self.moves, "move"),
            (self.undos, "undo"),
            (self.refusals, "refusal"),
        ];
        let shown = parts
            .into_iter()
            .filter(|&(count, noun)| count > 0 || noun == main);
        let shown = shown.map(|(count, noun)| counted(count, noun));
        write!(f, ": {}", join(shown, ", "))?;
        if self.foreign > 0 {
            let cases = counted(self.foreign, "saved case");
            write!(f, "; passed over {cases} of other tests")?;
        }
        if self.stalls > 0 {
            let cases = counted(self.stalls, "case");
            write!(f, "; {cases} ran out of time once, but not again")?;
        }
        let mut classes = self.classes.iter();
        classes.try_for_each(|(name, &count)| write!(f, "\n  {name}: {}", grouped(count)))
    }
}
