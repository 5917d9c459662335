//! Cases from a fuzzer's bytes.

use std::fmt::Display;

use arbitrary::{Arbitrary, Unstructured};

use crate::budget::Budget;
use crate::case::{Case, Comparison};
use crate::saved::Saved;
use crate::test::SHRINK_TRIES;
use crate::twins::Twins;

/// The input comes from the first bytes; the rest are a [`Comparison::Walk`].
/// Needs the feature `arbitrary`.
impl<'a, I: Arbitrary<'a>> Arbitrary<'a> for Case<I> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let input = I::arbitrary(bytes)?;
        let choices = (0..bytes.len() / 2).map(|_| bytes.arbitrary());
        Ok(Case {
            input,
            comparison: Comparison::Walk(choices.collect::<Result<_, _>>()?),
        })
    }
}

impl<I: Clone + Display + 'static> Twins<I> {
    /// The body of a fuzz target: `fuzz_target!(|case: Case<Input>| twins().fuzz(case))`.
    /// Runs the case, and the answers on its input. On a difference it panics with the shrunk
    /// report and the text of a [`Saved`] case. Needs the feature `arbitrary`.
    #[track_caller]
    pub fn fuzz(&self, case: Case<I>) {
        let answers = Case {
            input: case.input.clone(),
            comparison: Comparison::Answers,
        };
        for case in [case, answers] {
            if let Some(found) = self.shrink(case, &mut Budget::new(SHRINK_TRIES)) {
                panic!(
                    "{found}\n\nTo keep it, save this as a .case file:\n{}",
                    Saved::new(&found.case)
                );
            }
        }
    }
}
