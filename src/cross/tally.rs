//! How many cases of which kind ran.

use twincheck_oracle::Comparison;

use super::Drawn;

const KINDS: [&str; 3] = ["answers", "scripts", "trees"];

/// Names, each with how many cases it had.
pub type Counts = Vec<(String, u64)>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally([u64; KINDS.len()]);

impl Tally {
    pub(super) fn count<I>(&mut self, drawn: &Drawn<I>) {
        self.0[match drawn.case.comparison {
            Comparison::Answers => 0,
            Comparison::Tree(_) => 2,
            _ => 1,
        }] += 1;
    }

    #[must_use]
    pub fn merged(self, other: Tally) -> Tally {
        Tally(std::array::from_fn(|kind| self.0[kind] + other.0[kind]))
    }

    pub fn kinds(&self) -> Counts {
        KINDS.map(str::to_owned).into_iter().zip(self.0).collect()
    }
}
