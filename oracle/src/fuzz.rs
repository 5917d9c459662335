//! Cases from a fuzzer's bytes.

use std::fmt::Display;

use arbitrary::{Arbitrary, Unstructured};

use crate::case::{Case, Comparison};
use crate::test::Test;
use crate::text::Codec;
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
    /// report and the text of a [`Saved`](crate::Saved) case. For inputs without `Display`, see
    /// [`Test::check_case`]. Needs the feature `arbitrary`.
    #[track_caller]
    pub fn fuzz(&self, case: Case<I>) {
        let answers = Case {
            input: case.input.clone(),
            comparison: Comparison::Answers,
        };
        let codec = Codec {
            show: I::to_string,
            parse: None,
        };
        let cases = [case, answers];
        // Two functions have nothing to compare but their answers.
        for case in cases.into_iter().skip(usize::from(self.pair.is_none())) {
            if let Err(failure) = Test::new(self).run_one(case, &codec) {
                panic!("{failure}");
            }
        }
    }
}
