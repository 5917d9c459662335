//! A shrunk failing case.

use std::fmt::{self, Display};

use crate::case::{Case, Comparison};
use crate::divergence::Divergence;

/// The smallest failing case that shrinking found. Its `Display` is the report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counterexample<I> {
    /// The case. A walk has become a script. So has a tree, unless it fails only after thousands
    /// of other lines.
    pub case: Case<I>,
    /// How the sides differ on it.
    pub divergence: Divergence,
    /// How many candidates shrinking ran.
    pub tries: u64,
    /// False if the budget ran out, so that a smaller case may be within reach.
    pub finished: bool,
}

impl<I: Display> Display for Counterexample<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = if self.finished {
            "finished"
        } else {
            "ran out of budget"
        };
        writeln!(
            f,
            "{} (shrinking {end} after {} tries)",
            self.divergence.kind, self.tries
        )?;
        write!(f, "\ninput:\n{}\n\n{}", self.case.input, self.divergence)?;
        if let Comparison::Tree(depth) = self.case.comparison {
            write!(
                f,
                "\n\nThese steps fail only after the earlier lines of a tree of depth {depth}."
            )?;
        }
        Ok(())
    }
}
