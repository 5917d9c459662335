//! What a test has compared.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use twincheck_support::{counted, grouped, join};

/// What a test has compared. Its `Display` is a summary for people, which a passing test prints.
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
    /// Each of a test's [`Operations`](crate::Operations), in the order in which they were added.
    #[serde(default)]
    pub operations: Vec<OperationCounts>,
}

/// How often one operation ran, and how it ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OperationCounts {
    /// Its name.
    pub name: String,
    /// How often it ran.
    pub calls: u64,
    /// How many of the calls returned an `Err` on both sides.
    pub errors: u64,
}

impl OperationCounts {
    pub(crate) fn new(name: &str) -> Self {
        OperationCounts {
            name: name.to_owned(),
            calls: 0,
            errors: 0,
        }
    }

    /// Why a pass says little about this operation, if it does.
    pub(crate) fn why_untested(&self) -> Option<String> {
        let name = &self.name;
        if self.calls == 0 {
            Some(format!(
                "the operation `{name}` never ran; check its conditions, or run more cases"
            ))
        } else if self.errors == self.calls {
            let calls = counted(self.calls, "call");
            Some(format!(
                "the operation `{name}` was always refused, in {calls}; check its arguments"
            ))
        } else {
            None
        }
    }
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
        // Counts of one test list the same operations, or none before their first script.
        for (own, other) in self.operations.iter_mut().zip(&other.operations) {
            own.calls += other.calls;
            own.errors += other.errors;
        }
        if self.operations.is_empty() {
            self.operations.clone_from(&other.operations);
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
        for operation in &self.operations {
            write!(
                f,
                "\n  {}: {}",
                operation.name,
                counted(operation.calls, "call")
            )?;
            if operation.errors > 0 {
                write!(f, ", {} refused", grouped(operation.errors))?;
            }
        }
        let mut classes = self.classes.iter();
        classes.try_for_each(|(name, &count)| write!(f, "\n  {name}: {}", grouped(count)))
    }
}
