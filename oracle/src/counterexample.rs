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

impl<I> Counterexample<I> {
    pub(crate) fn unshrunk(case: Case<I>, divergence: Divergence) -> Self {
        Counterexample {
            case,
            divergence,
            tries: 0,
            finished: false,
        }
    }

    /// The report, given the input's text.
    pub(crate) fn report(&self, input: &str) -> String {
        let end = if self.finished {
            "finished"
        } else {
            "ran out of budget"
        };
        let tries = if self.tries == 1 { "try" } else { "tries" };
        let mut report = format!(
            "{} (shrinking {end} after {} {tries})\n\n{}",
            self.divergence.headline(),
            self.tries,
            self.divergence.with_input(input)
        );
        if let Comparison::Tree(depth) = self.case.comparison {
            report += &format!(
                "\n\nThese steps fail only after the earlier lines of a tree of depth {depth}."
            );
        }
        report
    }
}

impl<I: Display> Display for Counterexample<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report(&self.case.input.to_string()))
    }
}
